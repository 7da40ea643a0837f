// The pane for spreadsheets: pasted cells or a file in, and a side back out.

/** @import { Game, Remark } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
import { Refusal } from "../net/refusal.js";
import { askForFile } from "../net/requests.js";
import { button, field, form, submit, worded } from "../ui/controls.js";
import { download, fileButton } from "../ui/files.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { askInOrder } from "./order.js";
import { entriesOf, memberName, sideName } from "./sides.js";
import { normal, Spot } from "./spot.js";

const FILES = ".csv,.tsv,.txt,.xlsx,.md,.markdown";
/** These are the encounter's to say, unless the cells do. */
const PART_IN_THE_FIGHT = [
  "at",
  "hidden",
  "arrives",
  "count",
  "notes",
  "conditions",
  "surprised",
  "items",
  "npc",
];

/** @type {(editor: Editor, side: number) => void} */
export function showRoster(editor, side) {
  editor.show({ part: "roster", side });
  editor.focused = { on: "cells" };
}

/**
 * Rows of cells that are pasted anywhere are meant for the side that is open.
 * @type {(editor: Editor, event: ClipboardEvent) => void}
 */
export function takePastedCells(editor, event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const elsewhere = event.target instanceof HTMLTextAreaElement || editor.isText;
  if (elsewhere || !/\t.*\r?\n./.test(text)) return;
  event.preventDefault();
  const earlier = editor.cells;
  editor.cells = { typed: text.replace(/\r\n?/g, "\n"), mistakes: [] };
  // A campaign's party is not the encounter's to change.
  showRoster(editor, editor.draft.pane.side || (editor.campaign ? 1 : 0));
  if (!earlier.typed.trim() || earlier.typed === editor.cells.typed) return;
  const putBack = () => {
    editor.cells = earlier;
  };
  notice("These cells replace some that were not added yet.", ["Put those back", putBack]);
}

/** @param {Remark} problem */
function located({ line, cell, message }) {
  if (cell.includes("!")) return `${cell}: ${message}`;
  return line ? `Row ${line}${cell && `, column ${cell}`}: ${message}` : message;
}

/** @type {(editor: Editor, game: Game, side: Spot, body: Blob) => Promise<boolean>} */
async function read(editor, game, side, body) {
  const known = editor.draft.checked?.choices.known_condition?.map(({ value }) => value) ?? [];
  const conditions = [...new Set([...known, ...editor.root.at("conditions").names])].join("\n");
  const query = { name: body instanceof File ? body.name : "roster", warnings: true, conditions };
  const request = { path: { ruleset: game.name }, query, body, signal: editor.signal };
  editor.cells.mistakes = [];
  try {
    const reply = await askInOrder("POST /rosters/{ruleset}", request);
    const { sheets, warnings } = Array.isArray(reply) ? { sheets: reply, warnings: [] } : reply;
    notice([add(editor, side.name, sheets), ...warnings.map((own) => own.message)].join("\n\n"));
    return true;
  } catch (error) {
    if (!(error instanceof Refusal) || error.unanswered) throw error;
    const problems = /** @type {Remark[]} */ (error.problems);
    editor.cells.mistakes = problems.length ? problems.map(located) : [error.message];
    return false;
  }
}

/**
 * A sheet takes the place of one with its name. Returns what was done, in words.
 * @type {(editor: Editor, name: string | number, sheets: unknown[]) => string}
 */
function add(editor, name, sheets) {
  const { draft } = editor;
  const index = editor.sides.findIndex((own) => normal(own.name) === normal(name));
  if (index < 0) {
    throw new Refusal({ error: "stale", message: `No side is called ${name} any more.` });
  }
  const side = editor.sides[index];
  const entries = entriesOf(side);
  const before = entries.length;
  const nameOf = (/** @type {unknown} */ entry) => normal(memberName(new Spot(entry)));
  const [first] = sheets.map((sheet) => {
    const found = entries.findIndex((entry) => nameOf(entry) === nameOf(sheet));
    for (const key of PART_IN_THE_FIGHT) {
      const own = new Spot(sheet).at(key);
      if (own.value === undefined) own.set(new Spot(entries[found]).at(key).value);
    }
    const at = found < 0 ? entries.length : found;
    entries[at] = sheet;
    return at;
  });
  draft.step(`the spreadsheet for ${sideName(side)}`, () => {
    side.set(entries);
    if (draft.pane.part === "roster") draft.pane = editor.paneNear(index, first);
  });
  const added = entries.length - before;
  const replaced = sheets.length - added;
  const told = [added && `${added} added to ${sideName(side)}`, replaced && `${replaced} replaced`];
  return `${told.filter(Boolean).join(", and ") || "Nobody was added"}.`;
}

/** @type {(editor: Editor, game: Game) => Child} */
export function rosterPane(editor, game) {
  const { cells, draft, signal } = editor;
  const side = editor.sides[draft.pane.side ?? 0] ?? editor.root.at("sides", "Party");
  const name = sideName(side);
  const addTyped = async () => {
    const { typed } = cells;
    const added = await read(editor, game, side, new Blob([typed]));
    if (added && cells.typed === typed) cells.typed = "";
  };
  const template = async () => {
    const request = { path: { ruleset: game.name }, signal };
    download(`${game.name}.xlsx`, await askForFile("GET /rosters/{ruleset}", request));
  };
  const sendOut = async () => {
    const body = { text: (await draft.check(signal)).text, side: name };
    download(`${name}.xlsx`, await askForFile("POST /rosters", { body, signal }));
  };
  const box = h("textarea", {
    rows: 8,
    required: true,
    spellcheck: "false",
    placeholder: "name\t…",
    value: cells.typed,
    focus: editor.focused.on === "cells" && editor.focused,
    oninput: (event) => {
      cells.typed = event.currentTarget.value;
    },
  });
  const mistakes = cells.mistakes.map((line) => h("li", worded(line)));
  return [
    h("h2", `From a spreadsheet, to ${name}`),
    h(
      "p.hint",
      "One sheet to a row, under a row of headers. The template shows which there are. " +
        "A Markdown note of one creature will do too.",
    ),
    form(
      addTyped,
      field("Paste the cells, with their headers", box),
      mistakes.length > 0 &&
        h(".trouble", { role: "alert" }, h("ul", h("li", h("b", "Nobody was added.")), mistakes)),
      h(
        ".row",
        submit("Add them"),
        fileButton(
          "Open a CSV, xlsx or Markdown file",
          (own) => read(editor, game, side, own),
          FILES,
        ),
      ),
    ),
    h("h2", "To a spreadsheet"),
    h(".row", button("A template", template), button(`${name}, as it is here`, sendOut)),
  ];
}
