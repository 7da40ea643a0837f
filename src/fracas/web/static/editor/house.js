// The house rules that an encounter keeps to.

/** @import { Game, HouseRules } from "api" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Spot } from "./spot.js" */
import { within } from "../forms/schema.js";
import { label } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { listed } from "./names.js";
import { isMap } from "./spot.js";

/**
 * The encounter's own rulings that would override these.
 * @type {(own: Spot, theirs: unknown) => Spot[]}
 */
const overriding = (own, theirs) =>
  isMap(theirs)
    ? Object.entries(theirs).flatMap(([name, inner]) => overriding(own.at(name), inner))
    : [own].filter(({ value }) => value !== undefined);

/** @type {(editor: Editor, set: HouseRules | undefined) => void} */
function use({ draft, root }, set) {
  draft.step(set ? `using the house rules ${set.name}` : "using no house rules", () => {
    const conditions = Object.keys(set?.conditions ?? {}).map((own) => root.at("conditions", own));
    const own = [...overriding(root.at("rulings"), set?.rulings ?? {}), ...conditions].filter(
      ({ value }) => value !== undefined,
    );
    root.at("house_rules").set(set?.name);
    for (const spot of own) spot.set(undefined);
    const names = listed(own.map(({ name }) => label(String(name))));
    notice(names && `The house rules take the place of this encounter's own ${names}.`);
  });
}

/** @type {(editor: Editor, game: Game) => Child} */
export function houseRulesView(editor, game) {
  const spot = editor.root.at("house_rules");
  return [
    h("h2", "House rules"),
    h("p.hint", "A set that many encounters share. What you give below overrides it."),
    editor.house.view(game.name, spot.text, (set) => use(editor, set)),
    editor.forms.slot(spot),
  ];
}

/** @type {(schema: Schema, values: Record<string, unknown>) => Schema} */
function withUsual(schema, values) {
  const properties = Object.entries(schema.properties ?? {}).map(([name, given]) => {
    const value = values[name];
    if (value === undefined) return [name, given];
    const own = within(schema, given);
    return [name, isMap(value) ? withUsual(own, value) : { ...own, default: value }];
  });
  return { ...schema, properties: Object.fromEntries(properties) };
}

/**
 * The form of the rulings, in which an empty field stands for what the house rules say.
 * @type {(editor: Editor, game: Game) => Schema}
 */
export const underHouseRules = ({ house, root }, game) =>
  withUsual(
    /** @type {Schema} */ (game.schemas.rulings),
    house.named(root.at("house_rules").text)?.rulings ?? {},
  );
