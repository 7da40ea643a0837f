// The places of an encounter: their names, their ground, and how far apart they are.

/** @import { Game } from "api" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Spot } from "./spot.js" */
import { itemsOf } from "../forms/choices.js";
import { notAddedYet } from "../forms/pickers.js";
import { button, field, form, select, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { BANDS, bandOf, editorBoard, setBand } from "./board.js";
import { goalsNaming, whoseGoals } from "./goals.js";
import { listed, renameKey, replaceName, same } from "./names.js";
import { memberName, membersOf } from "./sides.js";
import { isMap, normal } from "./spot.js";

/** @type {Schema} */
const GROUND = {
  type: "array",
  picks: [{ list: "known_condition" }],
  closed: true,
  description: "Whoever is here has these.",
};

/**
 * A place may be named only under another, with its distance from that.
 * @type {(root: Spot) => string[]}
 */
export function placesOf(root) {
  const spot = root.at("places");
  const all = spot.names.flatMap((place) => [place, ...spot.at(place).names]);
  const first = all.filter((own, at) => all.findIndex((o) => normal(o) === normal(own)) === at);
  return first.map((place) => place.trim());
}

/** Each with its ground, in a few words. @param {Spot} root */
export const placeNotes = (root) =>
  placesOf(root).map((place) => {
    const ground = itemsOf(root.at("ground", place).value).join(", ");
    return ground ? `${place} (${ground})` : place;
  });

/** @type {(editor: Editor, game: Game, was: string, name: string) => void} */
function renamePlace({ root, sides }, game, was, name) {
  const spot = root.at("places");
  for (const place of isMap(spot.value) ? spot.names : []) renameKey(spot.at(place), was, name);
  for (const table of [spot, root.at("ground")]) renameKey(table, was, name);
  const starts = sides.flatMap(membersOf).map((member) => ({ spot: member.at("at") }));
  for (const use of [...starts, ...goalsNaming(root, game, "place")]) replaceName(use, was, name);
}

/** @type {(editor: Editor, game: Game, gone: string) => void} */
function removePlace({ draft, root, sides }, game, gone) {
  const spot = root.at("places");
  const [first] = placesOf(root);
  const moved = sides
    .flatMap(membersOf)
    .filter((member) => normal(member.at("at").text || first) === normal(gone));
  const goals = goalsNaming(root, game, "place").filter((use) => same(use.spot.text, gone));
  draft.step(`removing ${gone}`, () => {
    for (const place of placesOf(root)) {
      if (spot.at(place).value === undefined) spot.at(place).set({});
      spot.at(place, gone).set(undefined);
    }
    spot.at(gone).set(undefined);
    for (const member of moved) member.at("at").set(undefined);
    root.at("ground", gone).set(undefined);
    // Who must get there means nothing without the place.
    for (const { spot } of goals)
      for (const key of [spot.name, "who"]) spot.parent?.at(key).set(undefined);
  });
  const [now] = placesOf(root);
  const told = [
    moved.length &&
      now &&
      `With ${gone} gone, ${listed(moved.map(memberName))} will start at ${now}.`,
    goals.length && `Getting there is no longer part of ${whoseGoals(goals)}.`,
  ];
  notice(told.filter(Boolean).join(" "));
}

/** @type {(editor: Editor, game: Game, places: string[], index: number) => Child} */
function placeView(editor, game, places, index) {
  const { forms, renaming, root } = editor;
  const place = places[index];
  /** @param {string} other */
  const distance = (other) => {
    const band = bandOf(root, place, other);
    const set = (/** @type {string} */ picked) => setBand(editor, place, other, picked);
    return field(`${place} to ${other}`, select([...new Set([...BANDS, band])], band, set));
  };
  return h(
    ".entry.own",
    { key: index, role: "group", "aria-label": place },
    h(
      ".heading",
      renaming.box("place", places, index, (was, now) => renamePlace(editor, game, was, now)),
      button("✕", () => removePlace(editor, game, place), {
        class: "quiet icon",
        "aria-label": `Remove ${place}`,
      }),
    ),
    forms.input(root.at("ground", place), GROUND, `Ground at ${place}`),
    h(".fields.roomy", places.toSpliced(index, 1).map(distance)),
  );
}

/** @param {Editor} editor */
function addPlace(editor) {
  const name = editor.newPlace.trim();
  if (!name) return notice("A place needs a name.");
  // An entry of its own says that a place is no slip for a likeness, so one may be added again.
  const spot = editor.root.at("places", name);
  if (spot.value !== undefined) return notice(`${name} is a place already.`);
  editor.draft.step(`adding ${name}`, () => {
    spot.set({});
    const place = placesOf(editor.root).findIndex((own) => same(own, name));
    editor.draft.pane = { part: "places", place };
  });
  editor.newPlace = "";
}

/** @type {(editor: Editor, game: Game) => Child} */
export function placesPane(editor, game) {
  const { root, forms } = editor;
  const places = placesOf(root);
  const open = Math.min(editor.draft.pane.place ?? 0, places.length - 1);
  /** @param {string} text */
  const typed = (text) => {
    editor.newPlace = text;
  };
  const box = { required: true, placeholder: "A new place", "aria-label": "A new place" };
  return [
    h("h2", "Places"),
    h(
      "p.hint",
      places.length
        ? "Tap a place to name it or give it ground, and a distance to change it. " +
            "To start someone elsewhere, drag them there, or tap them and then the place."
        : "With no places, everyone is in one, and close to everyone else.",
    ),
    places.length > 0 && editorBoard(editor, game, places, open),
    forms.slot(root.at("places")),
    forms.slot(root.at("ground")),
    places.length > 0 && placeView(editor, game, places, open),
    forms.model(root.at("ground"), { beside: places }),
    form(
      () => addPlace(editor),
      h(
        ".row",
        textBox(editor.newPlace, typed, box),
        h("button", { type: "submit" }, "Add"),
        notAddedYet(editor.newPlace),
      ),
    ),
  ];
}
