// The list of an encounter's parts: its sides with their combatants, and the rest.

/** @import { Game } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Pane } from "./draft.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Path } from "./spot.js" */
import { itemsOf } from "../forms/choices.js";
import { button, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { menu } from "../ui/menu.js";
import { notice } from "../ui/notices.js";
import { bestiaryButton } from "./bestiary.js";
import { beginCampaignButton } from "./campaign.js";
import { commonFields, entryTitle, startingValues } from "./combatant.js";
import { bringConditions, keptAs, madeUpOn } from "./conditions.js";
import { dropFromGoals, goalNotes } from "./goals.js";
import { placeNotes } from "./places.js";
import { showRoster } from "./rosters.js";
import {
  entriesOf,
  freeSideName,
  memberName,
  membersOf,
  nameFault,
  removeSide,
  renameSide,
  sideName,
  spliceSide,
} from "./sides.js";
import { isYes, Spot } from "./spot.js";
import { showText } from "./text.js";

/** @type {(editor: Editor, game: Game) => Child} */
export function castView(editor, game) {
  const { root } = editor;
  /** @type {(part: string, title: string, notes?: string[], also?: string) => Child} */
  const part = (part, title, notes = [], also = part) =>
    item(editor, { part }, title, notes.join(", "), [[part], [also]]);
  return h(
    "nav.cast",
    { "aria-label": "Parts of the encounter" },
    editor.sides.map((side, index) => sideView(editor, game, side, index)),
    h(
      "section",
      button("+ Another side", () => addSide(editor), { class: "quiet" }),
      part("goals", "Goals and surprise", [], "surprised"),
      part("conditions", "Conditions", root.at("conditions").names),
      part("places", "Places", placeNotes(root), "ground"),
      part("tactics", "Tactics"),
      part("rulings", "Rulings and words", [root.at("house_rules").text], "house_rules"),
      game.schemas.catalog && part("catalog", "Catalog"),
      button("Kept sheets", () => editor.show({ part: "shelves" }), {
        class: "quiet",
        "aria-expanded": editor.draft.pane.part === "shelves",
      }),
      button("The file as text", () => showText(editor), { class: "quiet" }),
    ),
  );
}

/** @type {(editor: Editor, pane: Pane, title: string, note: string, paths: Path[]) => Child} */
function item(editor, pane, title, note, paths) {
  const flawed = paths.some((path) => editor.isFlawed(path));
  const { part, side, member } = editor.draft.pane;
  return button(
    [h("b", title), h("small", note), flawed && h("em", "to mend")],
    () => editor.show(pane),
    { "aria-pressed": part === pane.part && side === pane.side && member === pane.member },
  );
}

/** @type {(editor: Editor, game: Game, side: Spot, index: number) => Child} */
function sideView(editor, game, side, index) {
  const name = sideName(side);
  const typed = editor.sideNames.get(index) ?? name;
  const fault = editor.sideNames.has(index) && nameFault(editor.root, index, typed);
  const isNew = editor.focused.on === `side ${index}`;
  const box = textBox(typed, (text) => typeName(editor, index, text), {
    "aria-label": `Name of side ${index + 1}`,
    "aria-invalid": Boolean(fault),
    focus: isNew && editor.focused,
    onfocus: ({ currentTarget }) => {
      if (isNew) currentTarget.select();
      editor.focused = { on: "" };
    },
    onblur: () => {
      editor.sideRenaming = null;
    },
  });
  const remove = { class: "quiet icon", "aria-label": `Remove ${name}` };
  return h(
    "section",
    h(
      ".heading",
      box,
      index === 0
        ? h("small", "players")
        : button("✕", () => dropSide(editor, game, index), remove),
    ),
    fault && h("small.warn", { role: "alert" }, `${fault} It is still saved as “${name}”.`),
    h("small.goal", goalNotes(editor.root, side).join(" · ")),
    entriesOf(side).map((entry, member) => {
      const pane = { part: "member", side: index, member };
      const held = editor.campaign?.notesOn(index, new Spot(entry)) ?? [];
      const note = [...held, ...notesOn(new Spot(entry), game)].join(" · ");
      return item(editor, pane, entryTitle(entry, game), note, [[...side.path, member]]);
    }),
    h(
      ".row.tight",
      index === 0 && editor.campaign ? allyButton(editor) : adders(editor, game, index),
    ),
    index === 0 && !editor.campaign && beginCampaignButton(editor),
    index > 0 && h(".row.tight", editor.campaign?.foeButtons(index)),
  );
}

/** @type {(editor: Editor, game: Game, index: number) => Child} */
function adders(editor, game, index) {
  const name = sideName(editor.sides[index]);
  return [
    button("+ New", () => addMember(editor, index, newcomer(editor.sides[index])), {
      "aria-label": `Add someone to ${name}`,
      class: "quiet",
    }),
    bestiaryButton(editor, index),
    button("+ From a spreadsheet", () => showRoster(editor, index), {
      "aria-label": `From a spreadsheet, to ${name}`,
      class: "quiet",
    }),
    shelfPicker(editor, game, index),
  ];
}

/** Only the GM's own can join a campaign's party for one fight. @param {Editor} editor */
const allyButton = (editor) =>
  button(
    "+ An ally of your own",
    () => addMember(editor, 0, { ...newcomer(editor.sides[0]), npc: "true" }),
    {
      class: "quiet",
    },
  );

/** @type {(member: Spot, game: Game) => string[]} */
function notesOn(member, game) {
  const [count, arrives] = ["count", "arrives"].map((key) => member.at(key).text);
  const common = commonFields(game);
  const marks = Object.entries({ hidden: "hidden", npc: "the GM's own", surprised: "surprised" });
  return [
    count && count !== "1" ? `×${count}` : [],
    Number(arrives) > 1 ? `round ${arrives}` : [],
    marks.flatMap(([key, words]) => (common[key] && isYes(member.at(key).text) ? words : [])),
    common.conditions ? itemsOf(member.at("conditions").value) : [],
    startingValues(member, game).map(({ title, spot }) => `starts at ${title} ${spot.text}`),
  ].flat();
}

/** @type {(editor: Editor, game: Game, index: number) => Child} */
function shelfPicker(editor, game, index) {
  const sheets = editor.shelves.of(game);
  /** @type {Map<string, () => void>} */
  const offers = new Map();
  const { previous: kept = [] } = editor.shelves.conditions(game);
  /** @param {unknown[]} added */
  const needs = (added) => keptAs(kept, madeUpOn(editor, game, added));
  if (index === 0 && sheets.party.length) {
    const whole = () =>
      editor.useParty(sheets.party, "putting in the kept party", {
        conditions: needs(sheets.party),
      });
    offers.set("The whole party, in place of these", whole);
  }
  for (const sheet of sheets.party) {
    const add = () => addMember(editor, index, structuredClone(sheet), needs([sheet]));
    offers.set(`${memberName(new Spot(sheet))} (party)`, add);
  }
  return (
    offers.size > 0 &&
    menu([["", "+ From the shelf"], ...offers.keys()], "", (title) => offers.get(title)?.(), {
      id: `shelf-${index}`,
      "aria-label": `Add a kept sheet to ${sideName(editor.sides[index])}`,
    })
  );
}

/** They start with the first of their side. @param {Spot} side */
function newcomer(side) {
  const at = new Spot(entriesOf(side)[0]).at("at").text;
  return { name: "Someone", ...(at && { at }) };
}

/** @type {(editor: Editor, index: number, sheet: unknown, conditions?: unknown) => void} */
function addMember(editor, index, sheet, conditions = {}) {
  const side = editor.sides[index];
  const member = entriesOf(side).length;
  editor.draft.step(`adding ${memberName(new Spot(sheet))}`, () => {
    spliceSide(side, member, 0, sheet);
    bringConditions(editor.root, conditions);
    editor.show({ part: "member", side: index, member });
  });
  editor.forms.focus(side.at(member, "name"));
}

/** @param {Editor} editor */
function addSide(editor) {
  const name = freeSideName(editor.root);
  editor.focused = { on: `side ${editor.sides.length}` };
  editor.draft.step(`adding ${name}`, () => editor.root.at("sides", name).set([]));
}

/** @type {(editor: Editor, game: Game, index: number) => void} */
function dropSide(editor, game, index) {
  const { draft } = editor;
  const gone = editor.sides[index];
  editor.sideNames.clear();
  draft.step(`removing ${sideName(gone)}`, () => {
    const names = membersOf(gone).map(memberName);
    removeSide(editor.root, gone);
    notice(dropFromGoals(editor.root, game, names));
    const { side = -1 } = draft.pane;
    if (side === index) draft.pane = editor.paneNear(0);
    if (side > index) draft.pane = { ...draft.pane, side: side - 1 };
  });
}

/** @type {(editor: Editor, index: number, text: string) => void} */
function typeName(editor, index, text) {
  const { root, sideNames } = editor;
  if (editor.sideRenaming?.side !== index || !sideNames.has(index)) {
    editor.sideRenaming = { side: index, was: sideName(editor.sides[index]) };
  }
  const { was } = editor.sideRenaming;
  sideNames.set(index, text);
  const rename = () => {
    // The keys on the way to a name that is no good were not meant as a name.
    if (nameFault(root, index, text) && !nameFault(root, index, was)) renameSide(root, index, was);
    // The name that this side gives up may be the one that another is waiting for.
    for (const side of [index, ...sideNames.keys()]) {
      const name = sideNames.get(side) ?? "";
      if (!nameFault(root, side, name)) renameSide(root, side, name);
    }
  };
  editor.draft.step(`Name of side ${index + 1}`, rename, `side ${index}`);
}
