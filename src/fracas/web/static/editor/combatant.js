// One combatant's pane: their part in the fight, and their game's sheet.

/** @import { Game } from "api" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
import { within } from "../forms/schema.js";
import { button, check, label } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { dropFromGoals } from "./goals.js";
import { TACTICS } from "./parts.js";
import { placesOf } from "./places.js";
import { keepButton } from "./shelves.js";
import { entriesOf, isSheet, memberName, membersOf, spliceSide } from "./sides.js";
import { isMap, isYes, normal, Spot } from "./spot.js";

/**
 * The fields that stand beside a sheet's, in this game.
 * @type {(game: Game) => Partial<Record<string, Schema>>}
 */
export function commonFields(game) {
  const schema = /** @type {Schema} */ (game.schemas.common);
  const fields = Object.entries(schema.properties ?? {});
  return Object.fromEntries(fields.map(([key, field]) => [key, within(schema, field)]));
}

/** @param {Game} game */
const sheetSchema = (game) => /** @type {Schema} */ (game.schemas.sheet);

/** @type {(game: Game) => string[]} */
export const sheetKeys = (game) =>
  Object.keys({ ...commonFields(game), ...sheetSchema(game).properties });

/** @type {(entry: unknown, game: Game) => string} */
export function entryTitle(entry, game) {
  if (isSheet(entry, sheetKeys(game))) return memberName(new Spot(entry));
  const words = isMap(entry) ? Object.entries(entry)[0] : [entry];
  return words.filter((word) => typeof word === "string").join(": ") || "Unnamed";
}

/**
 * The tracks that do not start at their usual value, such as a wound.
 * @type {(member: Spot, game: Game) => {title: string, spot: Spot}[]}
 */
export const startingValues = (member, game) =>
  member.at("now").names.map((name) => ({
    title: game.terms[normal(name)] ?? label(name),
    spot: member.at("now", name),
  }));

/** What the rules made of the open sheet. @param {Editor} editor */
const asPlayed = ({ draft, member }) =>
  draft.checked?.cast.find(({ kind }) => member && normal(kind) === normal(memberName(member)));

/** @type {(editor: Editor, entry: Spot) => Child} */
export const actionNote = (editor, entry) =>
  asPlayed(editor)?.actions.find(({ name }) => normal(name) === normal(entry.name))?.about;

/** @type {(editor: Editor, game: Game) => Child} */
export function combatantPane(editor, game) {
  const { forms, member } = editor;
  const removeButton = button("Remove", () => remove(editor, game));
  if (!member) return shorthandPane(editor, game, removeButton);
  const { side = 0 } = editor.draft.pane;
  if (editor.campaign?.holds(side, member)) {
    // A foe under another name is someone else, whose sheet is then the file's.
    const {
      name,
      use: _,
      count: __,
      ...start
    } = commonSchema(editor, game, member).properties ?? {};
    const isOwn = side > 0 || isYes(member.at("npc").text);
    const properties = isOwn ? { name, ...start } : start;
    return [
      h(".row.tight.end", isOwn ? removeButton : h("h2.gms-own", memberName(member))),
      forms.slot(member),
      forms.model(member, { properties, required: ["name"], partial: true }),
      editor.campaign.characterView(member),
    ];
  }
  const { full = {}, summary = "" } = asPlayed(editor) ?? {};
  const numbers = Object.entries(full).map(([track, value]) => `${game.terms[track]} ${value}`);
  const sheet = sheetSchema(game);
  const common = commonFields(game);
  const isPlayers = !side && !isYes(member.at("npc").text);
  const notes = { type: "string", lines: true, description: "Players never see these." };
  return [
    h(
      ".row.tight.end",
      common.npc && !(editor.campaign && side === 0) && gmsOwn(editor, member),
      !isPlayers && keepButton(editor, game, member),
      button("Duplicate", () => duplicate(editor, member)),
      removeButton,
    ),
    forms.slot(member),
    forms.model(member, commonSchema(editor, game, member)),
    h("p.hint.numbers", [...numbers, summary].filter(Boolean).join(", ")),
    startingChips(editor, game, member),
    forms.model(member, { ...sheet, beside: Object.keys(common) }),
    common.items && forms.part(member.at("items"), common.items, "Items"),
    common.notes && forms.model(member, { properties: { notes }, partial: true }),
    forms.part(member.at("now"), nowSchema(game, member), "As the fight starts"),
  ];
}

/** @type {(editor: Editor, member: Spot) => Child} */
function gmsOwn({ draft, forms }, member) {
  const spot = member.at("npc").called("The GM's own");
  if (draft.pane.side && spot.value === undefined) return null;
  const title = h("span", spot.title, " ", h("small", "no seat, and not carried on"));
  const flipped = (/** @type {boolean} */ on) => spot.set(on ? "true" : undefined);
  return h(".gms-own", check(title, isYes(spot.text), flipped), forms.slot(spot));
}

/** @type {(editor: Editor, game: Game, removeButton: Child) => Child} */
function shorthandPane(editor, game, removeButton) {
  const { side = 0, member = 0 } = editor.draft.pane;
  const spot = editor.sides[side];
  if (!spot || member >= entriesOf(spot).length) return h("p.hint", "Pick a part from the list.");
  return [
    h(".heading", h("h2", entryTitle(entriesOf(spot)[member], game)), removeButton),
    h(
      "p.hint",
      "This names a sheet in a bestiary or another file, and starts in the first place. " +
        "Change it under “The file as text”.",
    ),
    editor.forms.slot(Array.isArray(spot.value) ? spot.at(member) : spot),
  ];
}

/** @type {(editor: Editor, game: Game, member: Spot) => Schema} */
function commonSchema(editor, game, member) {
  const places = placesOf(editor.root);
  const { conditions, surprised } = commonFields(game);
  /** @type {Record<string, Schema>} */
  const properties = {
    name: { type: "string" },
    ...(member.at("use").value !== undefined && { use: { type: "string", label: "Based on" } }),
    count: { type: "integer", default: 1, description: "Or dice: 1d4" },
    arrives: { type: "integer", minimum: 1, default: 1, label: "From round" },
    ...((places.length > 0 || member.at("at").value !== undefined) && {
      at: { type: "string", label: "Place", words: places, closed: true, default: places[0] },
    }),
    hidden: { type: "boolean", default: false },
    ...(surprised && { surprised }),
    tactics: { ...TACTICS, default: "as their side" },
    ...(conditions && { conditions }),
  };
  return { properties, required: ["name"], partial: true };
}

/** @type {(game: Game, member: Spot) => Schema} */
function nowSchema(game, member) {
  const tracks = [...game.tracks, ...member.at("now").names.map(normal)];
  return {
    properties: Object.fromEntries(
      tracks.map((track) => [track, { type: "integer", label: game.terms[track] }]),
    ),
    description: "Fill one in only if it does not start at its usual value.",
  };
}

/** @type {(editor: Editor, game: Game, member: Spot) => Child} */
function startingChips(editor, game, member) {
  const chips = startingValues(member, game).map(({ title, spot }) => {
    const takeOff = () =>
      editor.draft.step(`taking off the starting ${title} of ${memberName(member)}`, () => {
        spot.set(undefined);
        if (!member.at("now").names.length) member.at("now").set(undefined);
      });
    const usual = asPlayed(editor)?.full[normal(spot.name)];
    return h(
      ".trouble",
      { key: title },
      h(
        "p",
        `Starts the fight at ${title} ${spot.text}${usual === undefined ? "" : ` of ${usual}`}.`,
        editor.isFlawed(spot.path) && h("span.warn", " That does not fit this sheet."),
      ),
      button("Take it off", takeOff),
    );
  });
  return h(".starting", chips);
}

/** @type {(editor: Editor, game: Game) => void} */
function remove(editor, game) {
  const { draft } = editor;
  const { side = 0, member = 0 } = draft.pane;
  const spot = editor.sides[side];
  const name = entryTitle(entriesOf(spot)[member], game);
  draft.step(`removing ${name}`, () => {
    spliceSide(spot, member, 1);
    notice(dropFromGoals(editor.root, game, [name]));
    draft.pane = editor.paneNear(side, member);
  });
}

/** @type {(editor: Editor, original: Spot) => void} */
function duplicate(editor, original) {
  const { draft } = editor;
  const { side = 0, member = 0 } = draft.pane;
  const taken = editor.sides.flatMap(membersOf).map((own) => normal(memberName(own)));
  let name = `${memberName(original)} again`;
  while (taken.includes(normal(name))) name += " again";
  const copy = new Spot(structuredClone(original.value));
  copy.at("name").set(name);
  draft.step(`duplicating ${memberName(original)}`, () => {
    spliceSide(editor.sides[side], member + 1, 0, copy.value);
    draft.pane = { part: "member", side, member: member + 1 };
  });
  editor.forms.focus(editor.sides[side].at(member + 1, "name"));
}
