// The board in the editor: who starts where, and how far apart the places are.

/** @import { Game } from "api" */
/** @import { Place, Token } from "../board/board.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Spot } from "./spot.js" */
import { boardView, sideClasses, situationNotes } from "../board/board.js";
import { itemsOf } from "../forms/choices.js";
import { entryTitle, sheetKeys } from "./combatant.js";
import { goalsNaming } from "./goals.js";
import { same } from "./names.js";
import { entriesOf, isSheet, memberName, membersOf } from "./sides.js";
import { isYes, normal, pathKey } from "./spot.js";

export const BANDS = ["near", "far", "distant"];

/** @type {(root: Spot, a: string, b: string) => string} */
export const bandOf = (root, a, b) =>
  normal(root.at("places", a, b).text || root.at("places", b, a).text || BANDS[0]);

/** @type {(editor: Editor, a: string, b: string, band: string) => void} */
export function setBand({ draft, root }, a, b, band) {
  const spot = root.at("places");
  // It stays where the file has it, and so keeps its comment.
  const [one, other] = spot.at(b, a).text ? [b, a] : [a, b];
  draft.step(`${a} to ${b}`, () => {
    spot.at(one, other).set(band);
    spot.at(other, one).set(undefined);
  });
}

/** @type {(editor: Editor, game: Game, listed: string[], open: number) => Child} */
export function editorBoard(editor, game, listed, open) {
  const { root, draft } = editor;
  const sheets = editor.sides.flatMap((side, number) =>
    membersOf(side)
      .filter((member) => isSheet(member.value, sheetKeys(game)))
      .map((member) => ({ member, number, at: member.at("at").text.trim() || listed[0] })),
  );
  // A place that only someone's `at` names is a place too.
  const all = [...listed, ...sheets.map(({ at }) => at)];
  const places = all.filter((own, n) => all.findIndex((other) => same(own, other)) === n);
  const picked = sheets.find(({ member }) => pathKey(member.path) === editor.pickedToken)?.member;
  const goals = goalsNaming(root, game, "place");
  const spelt = new Map(listed.map((name) => [normal(name), name]));
  const bands = root
    .at("places")
    .names.flatMap((a) =>
      root
        .at("places", a)
        .names.map((b) => [
          ...[a, b].map((own) => spelt.get(normal(own)) ?? ""),
          bandOf(root, a, b),
        ]),
    );

  /** @type {(member: Spot, place: string) => void} */
  const start = (member, place) => {
    editor.pickedToken = "";
    draft.step(`starting ${memberName(member)} at ${place}`, () => member.at("at").set(place));
  };
  /** @type {(member: Spot, side: number) => Token} */
  const token = (member, side) => {
    const [id, count] = [pathKey(member.path), member.at("count").text];
    return {
      id,
      name: memberName(member),
      odds: !["", "1"].includes(count) && `×${count}`,
      classes: sideClasses(side, isYes(member.at("hidden").text)),
      press: () => Object.assign(editor, { pickedToken: member === picked ? "" : id }),
      pressed: member === picked,
      drag: { key: id, byTouch: true, drop: (place) => start(member, place) },
    };
  };
  // A shorthand such as `Goblin x3` has no `at` to change, so it stays in the first place.
  const shorthands = editor.sides.flatMap((spot, side) =>
    entriesOf(spot).flatMap((entry, member) =>
      isSheet(entry, sheetKeys(game))
        ? []
        : {
            id: pathKey([...spot.path, member]),
            name: entryTitle(entry, game),
            classes: sideClasses(side, false),
            press: () => editor.show({ part: "member", side, member }),
          },
    ),
  );
  /** @type {(name: string, n: number) => Place} */
  const place = (name, n) => {
    const ground = itemsOf(root.at("ground", name).value);
    const goalsOf = goals.flatMap(({ spot }) =>
      same(spot.text, name) ? `${spot.parent?.name}` : [],
    );
    const here = sheets.filter(({ at }) => same(at, name));
    const show = () => {
      if (n >= listed.length) draft.step(`adding ${name}`, () => root.at("places", name).set({}));
      draft.pane = { part: "places", place: Math.min(n, listed.length) };
    };
    return {
      name,
      says: picked ? `start ${memberName(picked)} here` : n < listed.length ? "" : "tap to list it",
      classes: [
        editor.isFlawed(["places", name]) || editor.isFlawed(["ground", name]) ? "flawed" : false,
      ],
      notes: situationNotes(goalsOf, ground),
      tokens: [...here.map((own) => token(own.member, own.number)), ...(n ? [] : shorthands)],
      press: picked ? () => start(picked, name) : show,
      pressed: !picked && n === open,
    };
  };
  return boardView({
    places: places.map(place),
    bands,
    pressLine: (a, b) => {
      setBand(editor, a, b, BANDS[(BANDS.indexOf(bandOf(root, a, b)) + 1) % BANDS.length]);
    },
  });
}
