// Saving a draft into its file as it changes, and trying again until that works.

/** @import { Checked } from "api" */
/** @import { Draft, Version } from "./draft.js" */
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { attempt, pause } from "../ui/page.js";
import { dropBackup, keyOf, writeBackup } from "./backup.js";

const TYPING_MILLISECONDS = 350;
const RETRY_MILLISECONDS = 2000;

/** @typedef {{name: string | null, stamp: string | null}} File A new encounter has neither. */

export class Saver {
  /**
   * Why the latest save failed.
   * @type {Refusal | null}
   */
  refusal = null;
  /** Whether this browser holds the unsaved work. */
  backedUp = false;
  /** The backup that holds it, which may be one that was taken over from an earlier visit. */
  unsavedKey = "";
  #tab = Math.random().toString(36).slice(2);
  /**
   * A save that got no reply may have been made. It is sent again before any other, since the next
   * would take it for someone else's change.
   * @type {{version: Version, text: string} | null}
   */
  #sent = null;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #waits = 0;

  /**
   * @param {Draft} draft
   * @param {File} file
   * @param {object} page
   * @param {string} page.newName What its backup goes by until it is a file.
   * @param {() => void} page.named Hears that it has become a file, or another one.
   * @param {() => Promise<unknown>} page.written The rest of a save, once the file is written.
   * @param {AbortSignal} page.signal
   */
  constructor(draft, file, page) {
    this.draft = draft;
    this.file = file;
    this.page = page;
    this.unsaved = false;
  }

  /** Someone else has written to the file. Neither version is lost. */
  get clashes() {
    return this.refusal?.kind === "stale";
  }

  changed() {
    this.unsaved = true;
    this.#saveAfter(TYPING_MILLISECONDS);
  }

  /** @param {number} milliseconds */
  #saveAfter(milliseconds) {
    const wait = ++this.#waits;
    attempt(async () => {
      await pause(milliseconds, this.page.signal);
      if (wait === this.#waits) await this.trySaving();
    });
  }

  /** As `save`, but a refusal is only noted in `refusal`. */
  async trySaving() {
    try {
      await this.save();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /**
   * Saves run one after another. Each ends when all that is on the screen is checked and saved.
   * @returns {Promise<Checked>}
   */
  save() {
    this.#waits++;
    const work = () => this.#save();
    const saved = this.#latest.then(work, work);
    this.#latest = saved;
    return saved;
  }

  async #save() {
    const { draft, page } = this;
    try {
      this.backUp();
      if (this.#sent) await this.#write(this.#sent);
      while (this.unsaved || !draft.settled) {
        const { text } = await draft.check(page.signal);
        if (this.unsaved) await this.#write({ version: draft.current, text });
      }
      this.refusal = null;
      return draft.settled;
    } catch (error) {
      if (error instanceof Refusal) this.refusal = error;
      if (error instanceof Refusal && !this.clashes) this.#saveAfter(RETRY_MILLISECONDS);
      throw error;
    } finally {
      if (!page.signal.aborted) this.backUp();
    }
  }

  /** @param {{version: Version, text: string}} sent */
  async #write(sent) {
    const { name, stamp } = this.file;
    this.#sent = sent;
    try {
      const body = { text: sent.text, name, stamp };
      this.file = await ask("POST /encounters", { body, signal: this.page.signal });
    } catch (error) {
      if (error instanceof Refusal && !error.unanswered) this.#sent = null;
      throw error;
    }
    this.#sent = null;
    if (!name) this.page.named();
    await this.page.written();
    this.unsaved = sent.version !== this.draft.current;
  }

  backUp() {
    const { name, stamp } = this.file;
    if (!name && !this.unsaved) return;
    const { current, past, future } = this.draft;
    const state = { stamp, sent: this.#sent?.text ?? null, unsaved: this.unsaved };
    const key = keyOf(name ?? this.page.newName, this.unsaved ? this.#tab : "");
    if (this.unsavedKey && this.unsavedKey !== key) dropBackup(this.unsavedKey);
    this.unsavedKey = this.unsaved ? key : "";
    this.backedUp = writeBackup(key, { current, past, future, ...state });
  }

  keepMineAsACopy() {
    this.file = { name: null, stamp: null };
    return this.trySaving();
  }

  /** It is a step like any other, so an undo brings mine back. */
  async loadTheirs() {
    const path = { name: this.file.name ?? "" };
    const theirs = await ask("GET /encounters/{name}", { path, signal: this.page.signal });
    this.file = theirs;
    this.draft.setText("loading their version", theirs.text);
    this.unsaved = false;
    await this.trySaving();
  }
}
