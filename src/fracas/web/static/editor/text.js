// The file as text, for what the forms cannot show or read.

/** @import { Editor } from "./editor.js" */
import { startOptions } from "../home/starting.js";
import { button, field, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { dashLoneSheets } from "./sides.js";

/** @param {Editor} editor */
export async function showText(editor) {
  await editor.draft.check(editor.signal);
  editor.sideNames.clear();
  editor.show({ part: "text" });
}

/** @param {Editor} editor */
async function showForms(editor) {
  const { draft } = editor;
  await draft.check(editor.signal);
  if (!editor.game) return notice("The forms cannot show this file yet. Mend it here first.");
  draft.step("the dash before a lone sheet", () => dashLoneSheets(draft.root));
  editor.show(editor.paneNear(0));
}

/** @param {Editor} editor */
export function textPane(editor) {
  const { draft } = editor;
  // A text box holds its lines with plain line ends, whatever the file has.
  const shown = draft.current.text.replace(/\r\n?/g, "\n");
  const lineEnd = draft.current.text.includes("\r\n") ? "\r\n" : "\n";
  const lines = shown.split("\n");
  const box = h("textarea", {
    rows: Math.max(12, lines.length + 1),
    spellcheck: "false",
    value: shown,
    oninput: (event) => {
      draft.pane = { part: "text" };
      draft.setText("the file's text", event.currentTarget.value.replaceAll("\n", lineEnd), "text");
    },
  });
  const mistakes = editor.problems.map(({ line, message }) =>
    h(
      "li",
      line !== null && h("b", `Line ${line}: `),
      worded(message),
      line !== null && lines[line - 1]?.trim() && h("pre", lines[line - 1]),
    ),
  );
  return h(
    "section.form.as-text",
    h(
      ".heading",
      { reveal: editor.revealed },
      h("h2", "The file as text"),
      button("Go to the forms", () => showForms(editor)),
    ),
    field("Its text, in YAML or JSON", box),
    h(
      "div",
      h("div", { role: "status" }, mistakes.length > 0 && h(".trouble", h("ul", mistakes))),
      startOptions(editor.campaign?.partyDice),
    ),
  );
}
