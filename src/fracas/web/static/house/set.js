// The set of house rules that is open: what is typed, what the server says of it, and saving it.
//
// Many encounters hang on a set, so it is saved only by a press. Until then this browser keeps it.

/** @import { CheckedHouseRules, Kept } from "api" */
import { askInOrder } from "../editor/order.js";
import { Spot } from "../editor/spot.js";
import { Forms } from "../forms/forms.js";
import { told } from "../forms/problems.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { notice } from "../ui/notices.js";
import { pause } from "../ui/page.js";

/**
 * @typedef {object} Typed
 * @property {string} name For a set that is not kept yet, what it is to be called.
 * @property {string} text The file that the data came from, which has its comments.
 * @property {string | null} stamp That file's, if it is kept.
 * @property {unknown} data
 */

/** In case more keys are coming. */
const WAIT_MILLISECONDS = 200;

/** @type {(name: string) => Typed | null} */
export function unsaved(name) {
  try {
    return JSON.parse(localStorage[`house/${name}`]);
  } catch {
    return null;
  }
}

/** @type {(name: string, typed: Typed | null) => void} */
export function remember(name, typed) {
  if (typed) localStorage[`house/${name}`] = JSON.stringify(typed);
  else localStorage.removeItem(`house/${name}`);
}

/** @type {(file: {text: string, stamp?: string}, signal?: AbortSignal) => Promise<Typed>} */
export async function typedOf({ text, stamp }, signal) {
  const { data } = await askInOrder("POST /house-rules/drafts", { body: { text }, signal });
  return { name: "", text, stamp: stamp ?? null, data };
}

export class OpenSet {
  forms = new Forms();
  root = new Spot();
  /** Whether a save has found that the set was changed somewhere else. */
  clashes = false;

  /**
   * @param {string} id Its name, or `+/GAME`.
   * @param {Typed} saved As it is kept, or as a new one begins.
   * @param {AbortSignal} signal
   */
  constructor(id, saved, signal) {
    this.id = id;
    this.saved = saved;
    this.typed = saved;
    /** @type {Query<CheckedHouseRules>} */
    this.query = new Query(signal);
    this.show(unsaved(id) ?? saved);
  }

  get isNew() {
    return this.id.startsWith("+/");
  }

  get isChanged() {
    const [now, then] = [this.typed, this.saved].map(({ name, data, text }) =>
      JSON.stringify([name, data, text]),
    );
    return now !== then;
  }

  /** @param {Typed} typed */
  show(typed) {
    this.typed = structuredClone(typed);
    this.root = new Spot(this.typed.data, () => this.change({ data: this.root.value }));
    this.forms.forget();
    this.change({});
  }

  /** @param {Partial<Typed>} part */
  change(part) {
    Object.assign(this.typed, part);
    remember(this.id, this.isChanged ? this.typed : null);
  }

  /**
   * Do something that takes work away, and offer to bring it back.
   * @type {(said: string, work: () => void) => void}
   */
  undoably(said, work) {
    const before = structuredClone(this.typed);
    work();
    notice(said, ["Undo", () => this.show(before)]);
  }

  /** With no data, the text could not be read, and is what is being mended. */
  #check = (/** @type {AbortSignal | undefined} */ signal) => {
    const { text, data } = this.typed;
    const body = { text, data: /** @type {Record<string, unknown> | null} */ (data) };
    return ask("POST /house-rules/drafts", { body, signal });
  };

  /** The latest word on it, which may be of an earlier version. */
  get checked() {
    const { text, data } = this.typed;
    return this.query.want([text, data], async (signal) => {
      if (this.query.previous) await pause(WAIT_MILLISECONDS, signal);
      return this.#check(signal);
    }).previous;
  }

  /** The text of what is on the screen. It is refused if that has mistakes. */
  async finished() {
    const [waiting] = this.forms.unadded;
    if (waiting) throw refused(`You have not added “${waiting.text}” under ${waiting.under} yet.`);
    const { text, problems } = await this.#check(undefined);
    if (problems.length) throw refused(`Mend what is marked first. ${told(problems[0])}`);
    return text;
  }

  /**
   * @param {string | null} stamp That of the kept set to write over.
   * @returns {Promise<Kept>}
   */
  async save(stamp = this.typed.stamp) {
    const sent = structuredClone(this.typed);
    const name = this.isNew ? sent.name : this.id;
    const text = await this.finished();
    const kept = await ask("POST /house-rules", { body: { name, text, stamp } }).catch((error) => {
      this.clashes = !this.isNew && error instanceof Refusal && error.kind === "stale";
      throw error;
    });
    // What was typed while it was being saved stays, as a change to it.
    const file = { name: "", text, stamp: kept.stamp };
    remember(this.id, null);
    Object.assign(this, { id: kept.name, saved: { ...sent, ...file }, clashes: false });
    this.change(file);
    return kept;
  }
}

/** @param {string} message */
const refused = (message) => new Refusal({ error: "refused", message });
