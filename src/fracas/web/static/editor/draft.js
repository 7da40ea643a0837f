// The encounter that is being edited, and every version that it has had.

/** @import { Checked } from "api" */
/** @import { Path } from "./spot.js" */
import { Refusal } from "../net/refusal.js";
import { askInOrder } from "./order.js";
import { dashLoneSheets } from "./sides.js";
import { isMap, pathKey, Spot } from "./spot.js";

/**
 * Only the server can write data into a file's text. The text is part of each version, so that an
 * undo brings back comments too.
 * @typedef {object} Version
 * @property {string} text
 * @property {string | null} json The data, or null if the text has not been read or cannot be.
 * @property {boolean} written Whether the text says what the data does yet.
 * @property {Emptied} [emptied]
 *
 * Fields that were emptied, and the file as it was before. It is written from that until they are
 * filled again, so that each gets back its place, its spelling and its comment.
 * @typedef {{text: string, json: string, paths: Path[]}} Emptied
 *
 * @typedef {{part: string, side?: number, member?: number, place?: number}} Pane What is open.
 * @typedef {{title: string, version: Version, before: Pane, after: Pane}} Step
 * @typedef {{current: Version, past: Step[], future: Step[]}} Versions
 */

/** @type {(text: string) => Version} */
export const versionOf = (text) => ({ text, json: null, written: true });

/** @type {(spot: Spot) => boolean} */
const isField = (spot) => typeof spot.name === "string" && !spot.items.some(isMap);

export class Draft {
  root = new Spot();
  /** @type {Pane} */
  pane = { part: "rulings" };
  /**
   * The latest reply, which may be of an earlier version.
   * @type {Checked | null}
   */
  checked = null;
  /** @type {Version | null} */
  #checkedVersion = null;
  /** The field whose changes go into the latest step. */
  #typingIn = "";
  #withinStep = false;
  /** @type {Spot | null} */
  #firstChange = null;

  /**
   * @param {Versions} versions
   * @param {(spot: Spot) => string} titleOf Names a step that changes one field.
   * @param {(before: Spot) => void} changed Hears of each change, with the data as it was.
   * @param {(spot: Spot, before: Spot) => void} follow Changes what must change with one field.
   */
  constructor({ current, past, future }, titleOf, changed, follow) {
    this.current = current;
    this.past = past;
    this.future = future;
    this.titleOf = titleOf;
    this.changed = changed;
    this.follow = follow;
    this.#load();
  }

  /** The reply for the version that is on the screen, once it has come. */
  get settled() {
    return this.#checkedVersion === this.current ? this.checked : null;
  }

  #load() {
    this.root = new Spot(JSON.parse(this.current.json ?? "null"), (spot) => this.#heard(spot));
  }

  /** @param {Spot} spot */
  #heard(spot) {
    if (this.#withinStep) return;
    this.#withinStep = true;
    try {
      this.follow(spot, new Spot(JSON.parse(this.current.json ?? "null")));
    } finally {
      this.#withinStep = false;
    }
    // All that one click changes is one step, under the name of its first change.
    this.#firstChange ??= spot;
    queueMicrotask(() => {
      this.#firstChange = null;
    });
    const first = this.#firstChange;
    this.#record(
      this.titleOf(first),
      this.#afterChangeTo(spot.path),
      this.pane,
      pathKey(first.path),
    );
  }

  /** @type {(path: Path) => Version} */
  #afterChangeTo(path) {
    const { text, json, emptied } = this.current;
    const spot = this.root.at(...path);
    const was = new Spot(JSON.parse(json ?? "null")).at(...path);
    if (json === null || !isField(spot) || !isField(was)) return this.#ofData();
    if (emptied && was.value === undefined) {
      spot.parent?.arrangeLike(new Spot(JSON.parse(emptied.json)).at(...path.slice(0, -1)));
    }
    const from = emptied ?? { text, json, paths: [] };
    const paths = [...from.paths, path].filter((own) => this.root.at(...own).value === undefined);
    const version = { ...this.#ofData(), text: from.text };
    return paths.length ? { ...version, emptied: { ...from, paths } } : version;
  }

  /** @returns {Version} */
  #ofData() {
    return { text: this.current.text, json: JSON.stringify(this.root.value), written: false };
  }

  /** @type {(title: string, version: Version, before: Pane, field?: string) => void} */
  #record(title, version, before, field = "") {
    if (version.json !== null && version.json === this.current.json) return;
    const joined = field && field === this.#typingIn ? this.past.at(-1) : undefined;
    if (joined && version.json !== null && version.json === joined.version.json) {
      // Typing that ends where it began leaves nothing to undo.
      this.past.pop();
      this.endStep();
      this.#goTo(joined.version);
      return;
    }
    if (joined) joined.title = title;
    else this.past.push({ title, version: this.current, before, after: this.pane });
    this.#typingIn = field;
    this.future = [];
    this.#goTo(version);
  }

  /** @param {Version} version */
  #goTo(version) {
    const before = new Spot(JSON.parse(this.current.json ?? "null"));
    this.current = version;
    if (version.json !== JSON.stringify(this.root.value)) this.#load();
    this.changed(before);
  }

  /**
   * Make any number of changes as one step.
   * @param {string} title
   * @param {() => unknown} work
   * @param {string} [field] Steps that follow each other in one field are joined.
   */
  step(title, work, field) {
    const before = this.pane;
    this.#withinStep = true;
    try {
      work();
    } finally {
      this.#withinStep = false;
      this.#record(title, this.#ofData(), before, field);
    }
  }

  /** @type {(title: string, text: string, field?: string, data?: unknown) => void} */
  setText(title, text, field, data) {
    const json = data ? JSON.stringify(data) : null;
    this.#record(title, { ...versionOf(text), json }, this.pane, field);
  }

  /**
   * Change the data as part of the version that is there, with no step to undo.
   * @param {() => unknown} [work]
   */
  amend(work) {
    this.#withinStep = true;
    work?.();
    this.#withinStep = false;
    this.current = { ...this.#ofData(), emptied: this.current.emptied };
  }

  /** What is typed next is a step of its own. */
  endStep() {
    this.#typingIn = "";
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = from.pop();
    if (!step) return;
    to.push({ ...step, version: this.current });
    this.pane = way === "undo" ? step.before : step.after;
    this.endStep();
    this.#goTo(step.version);
  }

  /**
   * Have the server write and check the version that is on the screen, or any that follows it.
   * @param {AbortSignal} signal
   * @returns {Promise<Checked>}
   */
  async check(signal) {
    while (!this.settled) {
      const version = this.current;
      const checked = await checkVersion(version, signal);
      if (version !== this.current) continue;
      Object.assign(version, { text: checked.text, written: true });
      this.checked = checked;
      this.#checkedVersion = version;
      if (version.json === null && isMap(checked.data)) {
        version.json = JSON.stringify(checked.data);
        this.#load();
        this.#mendShapes();
      }
    }
    return this.settled;
  }

  /** Text that is being typed is left as it is. */
  #mendShapes() {
    const copy = new Spot(structuredClone(this.root.value));
    if (this.pane.part !== "text" && dashLoneSheets(copy)) {
      this.amend(() => this.root.set(copy.value));
    }
  }
}

/** @type {(version: Version, signal: AbortSignal) => Promise<Checked>} */
export async function checkVersion({ text, json, written }, signal) {
  const body = written ? { text } : { text, data: JSON.parse(json ?? "null") };
  try {
    return await askInOrder("POST /drafts", { body, signal });
  } catch (error) {
    if (!(written && error instanceof Refusal && error.kind === "encounter")) throw error;
    const problems = /** @type {Checked["problems"]} */ (error.problems);
    return {
      text,
      data: null,
      problems,
      warnings: [],
      choices: {},
      cast: [],
      cunning: [],
    };
  }
}
