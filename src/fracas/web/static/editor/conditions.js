// The encounter's own conditions: making them up, bringing kept ones in, and where each is used.

/** @import { Game, KeptCondition } from "api" */
/** @import { Forms } from "../forms/forms.js" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Use } from "./names.js" */
import { choiceFor, fieldsPicking } from "../forms/choices.js";
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { menu } from "../ui/menu.js";
import { notice } from "../ui/notices.js";
import { faultOf, listed, namesAt, renameKey, replaceName, same } from "./names.js";
import { memberName, membersOf } from "./sides.js";
import { Spot } from "./spot.js";

const LISTS = ["known_condition", "condition"];
/** What most conditions are made of, so it heads the form. */
const ROLLS = ["rolls", "against"];

/** @type {(spot: Spot, schema: unknown) => Use[]} */
const usesIn = (spot, schema) => fieldsPicking(spot, /** @type {Schema} */ (schema ?? {}), LISTS);

/** @type {(member: Spot, game: Game) => Use[]} */
const usesOn = (member, { schemas }) =>
  [schemas.common, schemas.sheet].flatMap((schema) => usesIn(member, schema));

/**
 * Every field that names a condition, and whose it is.
 * @type {(editor: Editor, game: Game) => (Use & {owner: string})[]}
 */
function allUses({ root, sides }, game) {
  /** @type {(owner: string, uses: Use[]) => (Use & {owner: string})[]} */
  const of = (owner, uses) => uses.map((use) => ({ ...use, owner: owner.trim() }));
  const [ground, own, catalog] = ["ground", "conditions", "catalog"].map((key) => root.at(key));
  const layers = Array.isArray(catalog.value)
    ? catalog.value.map((_, at) => catalog.at(at))
    : [catalog];
  return [
    ...sides.flatMap(membersOf).flatMap((member) => of(memberName(member), usesOn(member, game))),
    ...ground.names.flatMap((place) => of(place, [{ spot: ground.at(place), several: true }])),
    ...own.names.flatMap((name) => of(name, usesIn(own.at(name), game.schemas.condition))),
    ...layers.flatMap((layer) => of("the catalog", usesIn(layer, game.schemas.catalog))),
  ];
}

/** The game's own, and its catalog's. @param {Editor} editor */
const gamesOwn = ({ draft }) => draft.checked?.choices.game_condition ?? [];

/** @type {(editor: Editor, name: string) => boolean} */
const isOfHouse = ({ house, root }, name) =>
  Object.keys(house.named(root.at("house_rules").text)?.conditions ?? {}).some((own) =>
    same(own, name),
  );

/**
 * The conditions that these sheets name, and that neither the game nor the house rules have.
 * @type {(editor: Editor, game: Game, sheets: readonly unknown[]) => string[]}
 */
export const madeUpOn = (editor, game, sheets) =>
  sheets
    .flatMap((sheet) => usesOn(new Spot(sheet), game).flatMap(namesAt))
    .filter((name, at, all) => all.findIndex((own) => same(own, name)) === at)
    .filter((name) => !choiceFor(gamesOwn(editor), name) && !isOfHouse(editor, name));

/**
 * The kept conditions of these names, as an encounter has them.
 * @type {(kept: KeptCondition[], names: string[]) => Record<string, unknown>}
 */
export const keptAs = (kept, names) =>
  Object.fromEntries(
    kept
      .filter(({ name }) => names.some((own) => same(own, name)))
      .map(({ name, rules }) => [name, rules]),
  );

/**
 * The encounter's own of the same name stays as it is.
 * @type {(root: Spot, conditions: unknown) => void}
 */
export function bringConditions(root, conditions) {
  const brought = new Spot(structuredClone(conditions));
  for (const name of brought.names) {
    const own = root.at("conditions", name);
    if (own.value === undefined) own.set(brought.at(name).value);
  }
}

/** @type {(editor: Editor, game: Game, was: string, name: string) => void} */
function rename(editor, game, was, name) {
  for (const use of allUses(editor, game)) replaceName(use, was, name);
  renameKey(editor.root.at("conditions"), was, name);
}

/** @type {(editor: Editor, game: Game, name: string) => void} */
function remove(editor, game, name) {
  const table = editor.root.at("conditions");
  editor.draft.step(`removing ${name}`, () => {
    table.at(name).set(undefined);
    if (!table.names.length) table.set(undefined);
    if (isOfHouse(editor, name)) return notice(`The house rules' ${name} counts again.`);
    if (choiceFor(gamesOwn(editor), name)) return notice(`The game's own ${name} counts again.`);
    const owners = allUses(editor, game)
      .filter((use) => replaceName(use, name))
      .map(({ owner }) => owner);
    notice(owners.length ? `That also takes ${name} off ${listed(owners)}.` : "");
  });
}

/** @type {(editor: Editor, game: Game, names: string[], index: number) => Child} */
function conditionView(editor, game, names, index) {
  const { draft, forms, root, renaming, shelves } = editor;
  const name = names[index];
  const spot = root.at("conditions", name).called(name);
  const about = choiceFor(draft.checked?.choices.known_condition ?? [], name)?.about;
  const owners = allUses(editor, game)
    .filter((use) => namesAt(use).some((own) => same(own, name)))
    .map(({ owner }) => owner);
  const replaces = Boolean(choiceFor(gamesOwn(editor), name));
  const keep = () => shelves.keepConditions(editor, [name]);
  return h(
    ".entry.own",
    { key: index, role: "group", "aria-label": name },
    h(
      ".heading",
      renaming.box("condition", names, index, (was, now) => rename(editor, game, was, now)),
      !replaces &&
        button("Keep", keep, { class: "quiet", "aria-label": `Keep ${name} for other fights` }),
      button("✕", () => remove(editor, game, name), {
        class: "quiet icon",
        "aria-label": `Remove ${name}`,
      }),
    ),
    h(
      "p.does",
      editor.isFlawed(spot.path) ? "Mend what is marked." : about || "It does nothing yet.",
    ),
    h(
      "p.hint",
      replaces && `It takes the place of the game's own ${name}. `,
      owners.length
        ? `Used by ${listed(owners)}.`
        : "Pick it on a sheet, an item or a place, or give it during the fight.",
    ),
    conditionFields(forms, spot, game),
  );
}

/** @type {(forms: Forms, spot: Spot, game: Game) => Child} */
export function conditionFields(forms, spot, game) {
  const schema = /** @type {Schema} */ (game.schemas.condition);
  const fields = Object.entries(schema.properties ?? {});
  const [rolls, rest] = [true, false].map((wanted) =>
    Object.fromEntries(fields.filter(([key]) => ROLLS.includes(key) === wanted)),
  );
  return [
    forms.slot(spot),
    forms.model(spot, { ...schema, properties: rolls, partial: true }),
    forms.model(spot, { ...schema, properties: rest, beside: ROLLS }),
  ];
}

/** @type {(editor: Editor, game: Game, names: string[]) => Child} */
function keptPicker({ draft, root, shelves }, game, names) {
  const { previous: kept = [], refusal } = shelves.conditions(game);
  if (refusal)
    return h("small.warn", "The kept conditions cannot be read. ", worded(refusal.message));
  const options = kept
    .filter(({ name }) => !names.some((own) => same(own, name)))
    .map(({ name, about }) => /** @type {const} */ ([name, about ? `${name} — ${about}` : name]));
  /** @param {string} name */
  const bring = (name) =>
    draft.step(`bringing in ${name}`, () => bringConditions(root, keptAs(kept, [name])));
  const props = { id: "kept-conditions", "aria-label": "Bring in a kept condition" };
  return (
    options.length > 0 &&
    h(".row.adding", menu([["", "Bring in a kept one…"], ...options], "", bring, props))
  );
}

/** @type {(editor: Editor, game: Game) => Child} */
export function conditionsPane(editor, game) {
  const { draft, forms, root } = editor;
  const table = root.at("conditions");
  const names = table.names.map((name) => name.trim());
  /** @param {string} name */
  const add = (name) => {
    const fault = faultOf("condition", name, names);
    notice(fault);
    if (fault) return;
    draft.step(`adding ${name}`, () => table.at(name).set({}));
    forms.focus(table.at(name, ROLLS[0]));
  };
  const games = gamesOwn(editor).map(({ value, about }) => h("li", h("b", value), ": ", about));
  return [
    h("h2", "Conditions"),
    h(
      "p.hint",
      "Name one of your own, and say what it does. On a roll, a number with a minus sign takes " +
        "away. Unless you say how long it lasts, it stays.",
    ),
    forms.slot(table),
    names.map((_, index) => conditionView(editor, game, names, index)),
    forms.adder(table, { title: "Conditions", add, placeholder: "A new condition" }),
    keptPicker(editor, game, names),
    h("h2", "The game's own"),
    h("ul.meanings", games),
  ];
}
