// The editor's page: its head, the open pane, and the undo bar.

/** @import { Game } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
import { told } from "../forms/problems.js";
import { start, startOptions } from "../home/starting.js";
import { button, worded } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { notice } from "../ui/notices.js";
import { pause } from "../ui/page.js";
import { bestiaryPane } from "./bestiary.js";
import { castView } from "./cast.js";
import { combatantPane } from "./combatant.js";
import { conditionsPane } from "./conditions.js";
import { goalsPane } from "./goals.js";
import { leftoverView } from "./leftovers.js";
import { catalogPane, rulingsPane, tacticsPane } from "./parts.js";
import { placesPane } from "./places.js";
import { rosterPane } from "./rosters.js";
import { shelvesPane } from "./shelves.js";
import { textPane } from "./text.js";

/** How long Download waits for the server to write the latest changes into the text. */
const DOWNLOAD_MILLISECONDS = 3000;

/** @type {Record<string, (editor: Editor, game: Game) => Child>} */
const PANES = {
  member: combatantPane,
  roster: rosterPane,
  bestiary: bestiaryPane,
  goals: goalsPane,
  conditions: conditionsPane,
  places: placesPane,
  tactics: tacticsPane,
  rulings: rulingsPane,
  catalog: catalogPane,
  shelves: shelvesPane,
};

/** @param {Editor} editor */
export function editorView(editor) {
  const game = editor.isText ? undefined : editor.game;
  const quiet = { class: "quiet" };
  return [
    masthead(
      h("h1", game?.title ?? "Encounter", h("small", saveState(editor))),
      h(
        "nav",
        { "aria-label": "This encounter" },
        h("a.button.quiet", { href: builderPage(editor) }, "Build"),
        button("Download", () => downloadDraft(editor), quiet),
        button("Odds", () => goToOdds(editor), quiet),
        button("Start the fight", () => startFight(editor), { class: "primary" }),
      ),
    ),
    h(
      "main.sheet.editor",
      editor.campaign?.view(),
      game ? formsView(editor, game) : textPane(editor),
      undoBar(editor),
    ),
  ];
}

/**
 * Where other foes are found for this party. Leaving saves the encounter first.
 * @param {Editor} editor
 */
function builderPage({ saver, campaign }) {
  const { name } = saver.file;
  if (!name) return campaign ? `#/build/campaign/${campaign.id}` : "#/build";
  return `#/build/encounter/${encodeURIComponent(name)}${campaign ? `/${campaign.id}` : ""}`;
}

/** @param {Editor} editor */
function saveState({ saver, mistakeCount, unadded }) {
  if (saver.unsaved) return saver.refusal ? "not saved" : "saving…";
  const left = [
    mistakeCount && `${mistakeCount} to mend`,
    unadded.length && `${unadded.length} not added`,
  ];
  return [saver.file.name ? "saved" : "new", ...left].filter(Boolean).join(" · ");
}

/** @type {(editor: Editor, game: Game) => Child} */
function formsView(editor, game) {
  const { draft, forms } = editor;
  const { part, side, member } = draft.pane;
  forms.tell({ ...draft.checked, choices: { ...draft.checked?.choices, tactics: editor.tactics } });
  const title = forms.input(editor.root.at("title"), { type: "string" }, "Title");
  const body = PANES[part](editor, game);
  // What belongs to a sheet that is not open is marked in the list, so only the rest is spelt out.
  const loose = forms
    .place([title, body])
    .filter(({ path }) => !(path[0] === "sides" && path.length > 2));
  const lines = loose.map((problem) => h("li", worded(told(problem))));
  return [
    h(".row.top", title, h(".row", startOptions(editor.campaign?.partyDice))),
    editor.forecast.view(),
    h("div", { role: "status" }, lines.length > 0 && h(".trouble", h("ul", lines))),
    castView(editor, game),
    h(
      "section.form",
      h(".pane-top", { reveal: editor.revealed }),
      h("div", { key: [part, side, member].join() }, body),
    ),
  ];
}

/** @param {Editor} editor */
function undoBar(editor) {
  const { draft } = editor;
  /** @type {(way: "undo" | "redo", word: string, title?: string) => Child} */
  const travel = (way, word, title) =>
    button(h("span", word, title && `: ${title}`), () => editor.travel(way), {
      key: way,
      disabled: !title,
    });
  return h(
    ".undo-bar",
    saveTrouble(editor) ?? leftoverView(editor),
    h(
      ".row",
      { role: "group", "aria-label": "History", "data-repeats": true },
      travel("undo", "Undo", draft.past.at(-1)?.title),
      travel("redo", "Redo", draft.future.at(-1)?.title),
    ),
  );
}

/** @param {Editor} editor */
function saveTrouble({ saver }) {
  if (!saver.refusal || !saver.unsaved) return null;
  if (!saver.clashes) {
    const kept = saver.backedUp ? ", and this browser keeps your changes" : "";
    const text = `Not saved. ${saver.refusal.message} Saving is tried again by itself${kept}.`;
    return h(".trouble", { role: "alert" }, h("p", worded(text)));
  }
  return h(
    ".trouble",
    { role: "alert" },
    h("p", "This encounter was changed somewhere else since you opened it."),
    button("Keep mine as a copy", () => saver.keepMineAsACopy(), { class: "primary" }),
    button("Drop mine, and load theirs", () => saver.loadTheirs()),
  );
}

/**
 * It is the way out when saving fails, so it does not depend on that.
 * @param {Editor} editor
 */
async function downloadDraft({ draft, saver, signal }) {
  if (!draft.current.written) {
    await Promise.race([saver.trySaving(), pause(DOWNLOAD_MILLISECONDS, signal)]);
  }
  const name = saver.file.name ?? "encounter";
  const [ending] = name.match(/\.(ya?ml|json|md)$/i) ?? [""];
  if (draft.current.written) return download(ending ? name : `${name}.yaml`, draft.current.text);
  const stem = name.slice(0, name.length - ending.length);
  download(`${stem}.json`, JSON.stringify(draft.root.value, null, 2));
  notice("The download has all that is on the screen, but not the file's comments.");
}

/** @param {Editor} editor */
async function goToOdds(editor) {
  if (!(await editor.finished())) return;
  const name = encodeURIComponent(editor.saver.file.name ?? "");
  location.hash = `#/odds/+/${name}${editor.campaign ? `/${editor.campaign.id}` : ""}`;
}

/** @param {Editor} editor */
async function startFight(editor) {
  const checked = await editor.finished();
  await editor.campaign?.diceGoingOff;
  const prepared = editor.campaign && editor.saver.file.name;
  if (checked) await start({ text: checked.text, ...editor.party, prepared });
}
