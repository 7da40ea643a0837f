// Balancing an encounter: finding the number that gives the party a wanted chance to win.

/** @import { Balanced, BalanceProgress, Lever, Rate } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor, Subject } from "./forecast.js" */
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { lastOfLines, send } from "../net/requests.js";
import { button, field, form, select, submit, textBox, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { attempt } from "../ui/page.js";
import { progressView } from "./progress.js";
import { answered, FULL_FIGHTS, percent, span } from "./samples.js";

/** After two minutes, the server answers with what it has. */
const SECONDS = 150;
const ANY = /** @type {const} */ (["", "Whichever number works"]);

/**
 * @typedef {Pick<Balanced, "name" | "path" | "value" | "label">} Change
 * @typedef {Change & {was: number | null, win: Rate, notes?: string[]}} Found
 *
 * @typedef {object} Made A change that is in the encounter.
 * @property {() => boolean} stands Whether the number is still as Balance left it.
 * @property {() => boolean} isLatest Whether all the rest is too.
 * @property {() => unknown} putBack Just that number, whatever has been edited since.
 *
 * @typedef {object} Run
 * @property {Subject} subject
 * @property {string} vary Empty for whichever number works.
 * @property {number} target In percent.
 * @property {BalanceProgress | null} [progress]
 *
 * @typedef {object} Said A sentence in the box, with what can be done about it.
 * @property {string} text
 * @property {Subject} [of] It is true of this subject alone.
 * @property {Made & {brief: string}} [made] The `brief` has no figures, which any edit outdates.
 * @property {{title: string, found: Found, subject: Subject}} [offer] Good for that subject alone.
 */

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Found} found */
const gives = ({ win }) => `the party wins ${percent(win)} of fights (${span(win)})`;

export class Balance {
  vary = "";
  target = "80";
  /** @type {Run | null} */
  #run = null;
  #runs = 0;
  /** @type {Said[]} */
  #said = [];

  /**
   * @param {AbortSignal} signal
   * @param {() => Promise<Subject>} subject The encounter, once the last edit is checked.
   * @param {Editor["change"]} change
   */
  constructor(signal, subject, change) {
    /** @type {Query<void>} */
    this.query = new Query(signal);
    this.subject = subject;
    this.change = change;
  }

  get isRunning() {
    return this.#run !== null;
  }

  /** Its figures no longer hold. */
  drop() {
    this.#said = this.#run ? [{ text: "The party changed, so Balance stopped." }] : [];
    this.#run = null;
  }

  /**
   * Its form, and what it has to say.
   * @param {Subject | null} subject
   * @param {Lever[]} levers
   */
  view(subject, levers) {
    const run = this.#run;
    this.query.want(run && same(run.subject, subject) ? this.#runs : null, (signal) =>
      this.#work(/** @type {Run} */ (run), signal),
    );
    const trouble = this.query.refusal?.message;
    return [
      this.#form(levers),
      h(
        ".balanced",
        h(
          "div",
          { role: "status" },
          this.#said.map((said) => this.#saidView(said, subject)),
        ),
        this.#run && progressView(this.#run, trouble, () => this.#stop("Balance was stopped.")),
      ),
    ];
  }

  /** @param {Lever[]} levers */
  #form(levers) {
    const options = levers.map(
      ({ name, key, label }) => /** @type {const} */ ([`${name}.${key}`, label]),
    );
    const vary = options.some(([own]) => own === this.vary) ? this.vary : "";
    const pick = select([ANY, ...options], vary, (picked) => {
      this.vary = picked;
    });
    const aim = textBox(
      this.target,
      (typed) => {
        this.target = typed;
      },
      { type: "number", min: 1, max: 99, required: true },
    );
    const go = submit(this.target ? `Balance to ${this.target}%` : "Balance");
    return form(
      () => this.#begin(vary, Number(this.target)),
      h(".row", field("Change", pick), field("Wins, %", aim), go),
    );
  }

  /** @type {(said: Said, subject: Subject | null) => Child} */
  #saidView({ text, of, made, offer }, subject) {
    if ((of && !same(of, subject)) || (made && !made.stands())) return null;
    const putBack = () => {
      made?.putBack();
      this.#said = [];
    };
    return h(
      ".row",
      { key: text },
      h("p", worded(made && !made.isLatest() ? made.brief : text)),
      made && button("Put it back", putBack),
      offer && same(offer.subject, subject) && button(offer.title, () => this.#apply(offer.found)),
    );
  }

  /** @type {(vary: string, target: number) => Promise<void>} */
  async #begin(vary, target) {
    const subject = await this.subject();
    const run = this.#run;
    if (run && same([run.subject, run.vary, run.target], [subject, vary, target])) return;
    this.#run = { subject, vary, target };
    this.#runs += 1;
    this.#said = [];
  }

  /** @type {(run: Run, signal: AbortSignal) => Promise<void>} */
  async #work(run, signal) {
    const dropped = () =>
      this.#run === run && this.#stop("The encounter changed, so Balance stopped.");
    signal.addEventListener("abort", dropped);
    this.#said = [];
    try {
      const found = await search(run, run.vary, signal);
      const reached = found.reached && !found.stopped;
      if (reached && found.value !== found.was) this.#apply(found);
      else
        this.#said = [
          { ...(reached ? alreadySo(found) : fallsShort(found, run)), of: run.subject },
        ];
      if (!found.reached && run.vary) {
        this.#said.push({ ...instead(await search(run, "", signal), run), of: run.subject });
      }
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Refusal) || error.unanswered) throw error;
      this.#said.push({ text: error.message });
    }
    this.#run = null;
  }

  /** @param {string} why */
  #stop(why) {
    const { progress, subject } = /** @type {Run} */ (this.#run);
    this.#run = null;
    const found = progress?.nearest && { ...progress, ...progress.nearest };
    this.#said.push(found ? nearest(why, found, subject) : { text: why });
  }

  /** @param {Found} found */
  #apply(found) {
    const { value, label, was, notes = [] } = found;
    const from = was == null ? "" : ` from ${was}`;
    const did = `Balance changed “${label}”${from} to ${value}`;
    const text = [`${did}, where ${gives(found)}.`, ...notes].join(" ");
    this.#run = null;
    this.#said = [{ text, made: { ...this.change(found), brief: `${did}.` } }];
  }
}

/** @type {(found: Found) => Said} */
const alreadySo = (found) => ({
  text: `“${found.label}” is best as it is, at ${found.value}, where ${gives(found)}.`,
});

/** @type {(why: string, found: Found, subject: Subject) => Said} */
function nearest(why, found, subject) {
  const { label, value, was, notes = [] } = found;
  const text = [why, `The nearest is “${label}” at ${value}, where ${gives(found)}.`, ...notes];
  const offer = value === was ? undefined : { title: `Use ${value} anyway`, found, subject };
  return { text: text.join(" "), offer };
}

/** @type {(found: Balanced, run: Run) => Said} */
function fallsShort(found, { vary, target, subject }) {
  const what = vary ? `“${found.label}” cannot` : "No one number of the enemies' can";
  const why = found.stopped ? "Its two minutes ran out." : `${what} reach ${target}%.`;
  return nearest(why, found, subject);
}

/**
 * Another number, in place of one that cannot reach the target.
 * @type {(found: Balanced, run: Run) => Said}
 */
function instead(found, run) {
  const { label, value, was, notes } = found;
  if (!found.reached) return fallsShort(found, { ...run, vary: "" });
  if (value === was) return alreadySo(found);
  return {
    text: [`“${label}” can: at ${value}, ${gives(found)}.`, ...notes].join(" "),
    offer: { title: "Use that instead", found, subject: run.subject },
  };
}

/** @type {(run: Run, vary: string, signal: AbortSignal) => Promise<Balanced>} */
async function search(run, vary, signal) {
  run.progress = null;
  const body = { ...run.subject, vary: vary || null, win: run.target / 100, fights: FULL_FIGHTS };
  const result = await send(
    "POST /forecasts/balance",
    { body, query: { progress: true }, signal, background: "forecast", seconds: SECONDS },
    (response) =>
      lastOfLines(response, (progress) => attempt(() => Object.assign(run, { progress }))),
  );
  signal.throwIfAborted();
  return answered(result);
}
