// The editor's forecast of how the fight will go.

import { Query } from "../net/query.js";
/** @import { Checked, EditorForecast as Figures, RulingsTried, TacticsEdit } from "api" */
/** @import { Change, Made } from "./balance.js" */
import { Refusal } from "../net/refusal.js";
import { ask, askForFile } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { h } from "../ui/h.js";
import { pause } from "../ui/page.js";
import { Balance } from "./balance.js";
import { combatantTable } from "./combatants.js";
import { Cunning } from "./cunning.js";
import { groundsView } from "./grounds.js";
import {
  answered,
  gauge,
  IN_BACKGROUND,
  inStages,
  percent,
  QUICK_FIGHTS,
  spanOnceSure,
  stateOf,
} from "./samples.js";

const REPORT_FIGHTS = 4000;
/** After a minute, the server answers with what it has. */
const RULINGS_SECONDS = 90;
const MISTAKES = "There is a forecast once the mistakes are mended.";

/**
 * @typedef {object} Editor
 * @property {AbortSignal} signal The page's.
 * @property {() => Checked | null} settled The encounter; null while an edit is not yet checked.
 * @property {() => {campaign?: number}} party Who comes into it, in the place of its own.
 * @property {(name: string) => boolean} isFixed Whether their sheet is not the encounter's.
 * @property {(found: Change) => Made} change Sets the `value` at the `path` of all who have that
 *   `name`.
 * @property {(title: string, edits: TacticsEdit[]) => void} write As one step to undo.
 *
 * @typedef {{text: string} & ReturnType<Editor["party"]>} Subject What is forecast.
 */

export class Forecast {
  /**
   * Figures from before Balance, which would contradict what it says.
   * @type {Figures | undefined}
   */
  #overturned;
  /** That this build of Fracas is the slow one, and what to do. Empty on the fast one. */
  slowBuild = "";

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {Query<Figures>} */
    this.query = new Query(editor.signal);
    /** @type {Query<RulingsTried>} */
    this.rulings = new Query(editor.signal);
    this.cunning = new Cunning(editor, () => this.#checked());
    /** @type {Editor["change"]} */
    const change = (found) => {
      this.#overturned = this.query.previous;
      return editor.change(found);
    };
    this.balance = new Balance(editor.signal, () => this.#checkedSubject(), change);
  }

  /** The party has changed, though the text may not have. */
  startOver() {
    this.query.forget();
    this.rulings.forget();
    this.balance.drop();
  }

  /** What was typed just before a button was pressed must count. */
  async #checked() {
    while (!this.editor.settled()) await pause(50, this.editor.signal);
    const checked = this.editor.settled();
    if (checked && !checked.problems.length) return checked;
    throw new Refusal({ error: "encounter", message: "Mend what is marked first." });
  }

  async #checkedSubject() {
    return { text: (await this.#checked()).text, ...this.editor.party() };
  }

  /** @returns {Subject | null} */
  #subject() {
    const checked = this.editor.settled();
    return checked && !checked.problems.length
      ? { text: checked.text, ...this.editor.party() }
      : null;
  }

  /** @param {Subject | null} subject */
  #wantFigures(subject) {
    // A stage that runs out of time lacks the careless figure, so the one before it stands.
    /** @type {Figures["play"]} */
    let play = {};
    /** @type {(fights: number, signal: AbortSignal) => Promise<Figures>} */
    const request = async (fights, signal) => {
      const body = { text: "", ...subject, fights, play: fights > QUICK_FIGHTS };
      const result = answered(await ask("POST /forecasts", { body, signal, ...IN_BACKGROUND }));
      play = { ...play, ...result.play };
      return { ...result, play };
    };
    return this.query.want(subject, inStages(100, request));
  }

  /**
   * They come last, and give way to Balance.
   * @param {Subject | null} subject
   */
  #wantRulings(subject) {
    const { value, pending } = this.query;
    const due = value && !pending && (this.rulings.value || !this.balance.isRunning);
    return this.rulings.want(due ? subject : null, async (signal) => {
      const chosen = Object.entries(value?.plans ?? {}).map(([side, own]) => [side, own.tactics]);
      const body = { text: "", ...subject, plans: Object.fromEntries(chosen) };
      const options = { body, signal, ...IN_BACKGROUND, seconds: RULINGS_SECONDS };
      return answered(await ask("POST /forecasts/rulings", options));
    });
  }

  view() {
    const subject = this.#subject();
    const { previous, refusal } = this.#wantFigures(subject);
    const trouble = this.editor.settled()?.problems.length ? MISTAKES : refusal?.message;
    const result = trouble ? undefined : previous;
    const overturned = result && result === this.#overturned;
    const levers = previous?.levers.filter(({ name }) => !this.editor.isFixed(name)) ?? [];
    const [balance, balanced] = this.balance.view(subject, levers);
    return h(
      "section.forecast",
      { "aria-label": "Forecast", "data-state": trouble ? "off" : stateOf(this.query) },
      h(
        ".figure",
        { class: overturned && "overturned" },
        result
          ? figures(result, this.query, Boolean(this.editor.party().campaign))
          : [h("p.eyebrow", "Forecast"), h("p.hint", worded(trouble ?? "Playing it out…"))],
        refusal && !refusal.unanswered && button("Try again", () => this.query.forget()),
      ),
      h(".levers", { class: !previous && "awaited" }, h(".row", this.cunning.view()), balance),
      balanced,
      groundsView(overturned ? undefined : result, this.#wantRulings(subject)),
      h(
        "details.more",
        { class: !result && "awaited" },
        h("summary", "Who deals, takes and goes down"),
        result && combatantTable(result.combatants),
        h(
          ".row",
          button("Download the report", () => this.#report(result?.title)),
          h("small", "With charts, and the typical and the worst fight to read."),
        ),
      ),
      this.slowBuild ? h("p.hint.slow-build", worded(this.slowBuild)) : null,
    );
  }

  /** @param {string} [title] */
  async #report(title) {
    const { signal } = this.editor;
    const body = { ...(await this.#checkedSubject()), fights: REPORT_FIGHTS };
    const page = await askForFile("POST /forecasts/report", { body, signal, ...IN_BACKGROUND });
    download(`${title || "report"}.html`, answered(page.size ? page : undefined));
  }
}

/**
 * @param {Figures} result
 * @param {{pending: boolean}} query
 * @param {boolean} inCampaign
 */
function figures(result, query, inCampaign) {
  const { wins, draws, party, fights, tactics } = result;
  const win = wins[party];
  const span = spanOnceSure(result, win, query);
  const detail = `${span} · ${fights.toLocaleString()} fights · tactics: ${tactics}`;
  return [
    h(
      ".heading",
      h(
        "p",
        h("b", percent(win)),
        ` for ${party} to win`,
        inCampaign && ", as it is now",
        h("small", { title: detail }, detail),
      ),
    ),
    gauge(win.rate, draws.rate),
  ];
}
