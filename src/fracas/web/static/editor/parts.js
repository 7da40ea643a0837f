// The panes for an encounter's rulings, tactics and catalog.

/** @import { Game } from "api" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
import { button, check, label } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { houseRulesView, underHouseRules } from "./house.js";
import { sideName } from "./sides.js";
import { isMap } from "./spot.js";

/** @type {Schema} */
export const TACTICS = {
  type: "string",
  picks: [{ list: "tactics" }],
  description: "How they play when nobody chooses for them.",
};

/** Forms in which one of the game's numbers has been set. Emptying it must not fold them away. */
const unfolded = new WeakSet();

/**
 * The open points, and under them, folded until one is set, the numbers that the game states.
 * @type {(forms: Editor["forms"], spot: Editor["root"], schema: Schema) => Child}
 */
export function rulingsForms(forms, spot, schema) {
  const all = Object.entries(schema.properties ?? {});
  const stated = Object.fromEntries(all.filter(([, own]) => own.stated));
  const open = Object.fromEntries(all.filter(([, own]) => !own.stated));
  const names = Object.keys(stated);
  if (names.some((name) => spot.at(name).value != null)) unfolded.add(forms);
  return [
    forms.model(spot, { ...schema, properties: open, beside: names }),
    names.length > 0 &&
      h(
        "details.more",
        { key: "stated", open: unfolded.has(forms) },
        h("summary", "The game's own numbers"),
        h("p.hint", "The game states these. Change one to play a house rule."),
        forms.model(spot, { ...schema, properties: stated, partial: true }),
      ),
  ];
}

/** @type {(editor: Editor, game: Game) => Child} */
export function rulingsPane(editor, game) {
  const { forms, root } = editor;
  const words = Object.entries(game.terms).map(([term, word]) => [
    term,
    { type: "string", default: word },
  ]);
  return [
    houseRulesView(editor, game),
    h("h2", "Rulings"),
    h("p.hint", "Points that tables play differently."),
    rulingsForms(forms, root.at("rulings"), underHouseRules(editor, game)),
    h("h2", "Words"),
    forms.model(root.at("terms"), { partial: true, properties: Object.fromEntries(words) }),
  ];
}

/** @param {Editor} editor */
export function tacticsPane({ draft, forms, root, sides }) {
  const spot = root.at("tactics");
  const schema = { ...TACTICS, default: "smart" };
  const forAll = Boolean(spot.value) && !isMap(spot.value);
  const split = () =>
    draft.step("tactics for each side", () =>
      spot.set(Object.fromEntries(sides.map(({ name }) => [name, structuredClone(spot.value)]))),
    );
  const properties = Object.fromEntries(
    sides.map((side) => [side.name, { ...schema, label: sideName(side) }]),
  );
  return [
    h("h2", "Tactics"),
    h(
      "p.hint",
      "How each side plays in the forecast, and when you hand it to the tactics. Smart plays " +
        "well, simple repeats its first attack, and random does anything.",
    ),
    forAll
      ? h(".row", forms.input(spot, schema, "Everyone"), button("Set each side's own", split))
      : [forms.slot(spot), forms.model(spot, { properties })],
  ];
}

/**
 * The catalog is a list of layers: those that ship, by name, and then one of the GM's own.
 * @type {(editor: Editor, game: Game) => Child}
 */
export function catalogPane({ draft, forms, root }, game) {
  const spot = root.at("catalog");
  const layers = spot.items;
  const own = layers.findLastIndex(isMap);
  const names = new Set([...game.catalogs, ...layers.filter((layer) => typeof layer === "string")]);
  /** @type {(name: string, on: boolean) => void} */
  const flip = (name, on) =>
    draft.step(`${on ? "adding" : "removing"} ${label(name)}`, () =>
      spot.set(on ? [name, ...layers] : layers.filter((layer) => layer !== name)),
    );
  return [
    h("h2", "Catalog"),
    forms.slot(spot),
    h(
      ".row",
      [...names].map((name) => check(label(name), layers.includes(name), (on) => flip(name, on))),
    ),
    h("h2", "Your own additions"),
    forms.model(
      isMap(spot.value) ? spot : spot.at(own < 0 ? layers.length : own),
      /** @type {Schema} */ (game.schemas.catalog ?? {}),
    ),
  ];
}
