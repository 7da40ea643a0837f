// Opening and leaving the editor, and the keys that work anywhere in it.

/** @import { Kept } from "api" */
/** @import { Page, Visit } from "../ui/page.js" */
/** @import { Found } from "./backup.js" */
import { readCampaign } from "../campaign/watch.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { guardExits } from "../ui/leaving.js";
import { notice } from "../ui/notices.js";
import { listen } from "../ui/page.js";
import { readBackups } from "./backup.js";
import { keptAs, madeUpOn } from "./conditions.js";
import { versionOf } from "./draft.js";
import { Editor } from "./editor.js";
import { askInOrder } from "./order.js";
import { takePastedCells } from "./rosters.js";
import { membersOf } from "./sides.js";
import { editorView } from "./view.js";

/**
 * @param {Visit} visit
 * @param {string} name A kept encounter's, or "+" for a new one of `ruleset`.
 * @param {string} ruleset
 * @param {string} id That of the campaign that it is for.
 * @returns {Promise<Page>}
 */
export async function editorPage({ signal, me }, name = "+", ruleset = "", id = "") {
  document.title = "Editor · Fracas";
  const [games, campaigns, tactics, kept] = await Promise.all([
    ask("GET /rulesets", { signal }),
    ask("GET /campaigns", { signal }),
    ask("GET /tactics", { signal }),
    name === "+" ? null : ask("GET /encounters/{name}", { path: { name }, signal }),
  ]);
  // However one that is prepared is come to, it is for its campaign's party.
  const owner = Number(id) || campaigns.find(({ prepared }) => prepared.includes(name))?.id;
  const campaign = owner ? await readCampaign(owner, signal) : null;
  const newName = `+/${ruleset}/${id}`;
  const backups = readBackups(kept?.name ?? newName);
  const backup = backups.at(0);
  const first =
    !kept && !backup && campaign
      ? await ask("GET /campaigns/{id}/draft", { path: { id: campaign.id }, signal })
      : null;
  const starter = games.find((game) => game.name === ruleset)?.starter;
  const text = kept?.text ?? first?.text ?? backup?.current.text ?? starter;
  if (text === undefined) {
    throw new Refusal({ error: "malformed", message: `No game is called ${ruleset}.` });
  }

  const versions = backup ?? { current: versionOf(text), past: [], future: [] };
  const file = kept ?? { name: null, stamp: null };
  const editor = new Editor({ games, tactics, versions, file, newName, campaign, signal });
  editor.forecast.slowBuild = me.slow_build;
  if (backup) resume(editor, backup, kept);
  editor.leftovers = backups.slice(1).filter(({ unsaved }) => unsaved);
  await editor.draft.check(signal);
  if (!kept && !backup && !first) await prepareStarter(editor);
  // In a campaign it is the enemies who are there to be edited.
  const side = campaign && editor.sides.length > 1 ? 1 : 0;
  editor.draft.pane = editor.game ? editor.paneNear(side) : { part: "text" };
  await editor.campaign?.open();

  listenToKeys(editor);
  listen("paste", (event) => takePastedCells(editor, event), signal);
  return { view: () => editorView(editor), mayLeave: guardWork(editor) };
}

/** @type {(editor: Editor, backup: Found, kept: Kept | null) => void} */
function resume({ draft, saver }, { key, stamp, sent, unsaved }, kept) {
  const changedElsewhere = kept && kept.stamp !== stamp && kept.text !== sent;
  if (unsaved) {
    // With the old stamp, the save is refused, and the GM is asked what to keep.
    if (changedElsewhere) saver.file = { name: kept.name, stamp };
    saver.unsavedKey = key;
    saver.changed();
    notice("Your unsaved changes from last time are here.");
  } else if (changedElsewhere) {
    draft.setText("the changes made elsewhere", kept.text);
    saver.unsaved = false;
  }
}

/** @param {Editor} editor */
async function prepareStarter(editor) {
  const { draft, game, signal } = editor;
  // A starter shows how a wound is written, but its sheets are here to be typed over.
  draft.amend(() => {
    for (const member of editor.sides.flatMap(membersOf)) member.at("now").set(undefined);
  });
  try {
    const path = { ruleset: game?.name ?? "", shelf: /** @type {const} */ ("party") };
    const party = await askInOrder("GET /sheets/{ruleset}/{shelf}", { path, signal });
    const names = game ? madeUpOn(editor, game, party) : [];
    const kept = names.length ? await ask("GET /conditions/{ruleset}", { path, signal }) : [];
    const needs = { conditions: keptAs(kept, names) };
    if (party.length) editor.useParty(party, "putting in the kept party", needs);
    if (party.length) notice("Your kept party is in this encounter.");
  } catch (error) {
    if (!(error instanceof Refusal) || error.unanswered) throw error;
    notice(`Your kept party cannot be read. ${error.message}`);
  }
  // It is no file until the GM has changed something in it.
  editor.saver.unsaved = false;
  await draft.check(signal);
}

/** @param {Editor} editor */
function listenToKeys(editor) {
  const { draft, signal } = editor;
  // In a box whose text is not in the draft, such as an "Add" box, Ctrl+Z is the browser's.
  let typingAside = false;
  let beforeInput = draft.current;
  // These must not redraw: a tick or a pick would be put back before its `change` is heard.
  /** @type {(type: string, heard: (event: Event) => void) => void} */
  const note = (type, heard) => addEventListener(type, heard, { signal });
  note("beforeinput", () => {
    beforeInput = draft.current;
  });
  note("input", (event) => {
    typingAside = event instanceof InputEvent && draft.current === beforeInput;
  });
  for (const type of ["pointerdown", "click", "focusout", "submit"]) {
    note(type, () => {
      typingAside = false;
      draft.endStep();
    });
  }
  listen(
    "keydown",
    (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || typingAside) return;
      if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
      event.preventDefault();
      editor.travel(key === "z" && !event.shiftKey ? "undo" : "redo");
    },
    signal,
  );
}

/** @type {(editor: Editor) => Page["mayLeave"]} */
function guardWork(editor) {
  const { saver, signal } = editor;
  signal.addEventListener("abort", () => saver.backUp());
  listen("pagehide", () => saver.backUp(), signal);
  const warning = () => {
    if (!saver.unsaved) return editor.unaddedWarning;
    const fate = saver.backedUp
      ? "This browser keeps them until you open this encounter again."
      : "They are lost if you leave. Download gives you a copy.";
    return `Your latest changes are not saved. ${fate} ${editor.unaddedWarning}`.trim();
  };
  const address = () => editor.address;
  const unsaved = () => saver.unsaved || editor.unadded.length > 0;
  return guardExits({ address, unsaved, save: () => saver.trySaving(), warning }, signal);
}
