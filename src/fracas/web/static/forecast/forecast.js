// The editor's forecast of how the fight will go.

import { Query } from "../net/query.js";
/** @import { Checked, Forecast as Figures } from "api" */
/** @import { Change, Made } from "./balance.js" */
import { Refusal } from "../net/refusal.js";
import { ask, askForFile } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { h } from "../ui/h.js";
import { pause } from "../ui/page.js";
import { Balance } from "./balance.js";
import { combatantTable } from "./combatants.js";
import { answered, gauge, IN_BACKGROUND, inStages, percent, span, stateOf } from "./samples.js";

const REPORT_FIGHTS = 4000;
const MISTAKES = "There is a forecast once the mistakes are mended.";

/**
 * @typedef {object} Editor
 * @property {AbortSignal} signal The page's.
 * @property {() => Checked | null} settled The encounter; null while an edit is not yet checked.
 * @property {() => {after?: number | null, bring_missing?: boolean}} party Who goes on into it.
 * @property {(found: Change) => Made} change Sets the `value` at the `path` of all who have that
 *   `name`.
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
    /** @type {Editor["change"]} */
    const change = (found) => {
      this.#overturned = this.query.previous;
      return editor.change(found);
    };
    this.balance = new Balance(editor.signal, () => this.#checkedSubject(), change);
  }

  /** What was typed just before a button was pressed must count. */
  async #checkedSubject() {
    while (!this.editor.settled()) await pause(50, this.editor.signal);
    const subject = this.#subject();
    if (!subject) throw new Refusal({ error: "encounter", message: "Mend what is marked first." });
    return subject;
  }

  /** @returns {Subject | null} */
  #subject() {
    const checked = this.editor.settled();
    return checked && !checked.problems.length
      ? { text: checked.text, ...this.editor.party() }
      : null;
  }

  view() {
    const subject = this.#subject();
    const { previous, refusal } = this.query.want(
      subject,
      inStages(100, (fights, signal) =>
        ask("POST /forecasts", {
          body: { text: "", ...subject, fights },
          signal,
          ...IN_BACKGROUND,
        }),
      ),
    );
    const trouble = this.editor.settled()?.problems.length ? MISTAKES : refusal?.message;
    const result = trouble ? undefined : previous;
    return h(
      "section.forecast",
      { "aria-label": "Forecast", "data-state": trouble ? "off" : stateOf(this.query) },
      h(
        "div",
        { class: result && result === this.#overturned && "overturned" },
        result
          ? figures(result)
          : [h("p.eyebrow", "Forecast"), h("p.hint", worded(trouble ?? "Playing it out…"))],
        refusal && !refusal.unanswered && button("Try again", () => this.query.forget()),
      ),
      this.balance.view(subject, previous?.levers ?? []),
      h(
        "details.more",
        { hidden: !result },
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

/** @param {Figures} result */
function figures({ wins, draws, party, fights, tactics, verdict, warnings, rating }) {
  const win = wins[party];
  const detail = `${span(win)} · ${fights.toLocaleString()} fights · tactics: ${tactics}`;
  return [
    h(".heading", h("p", h("b", percent(win)), ` for ${party} to win`, h("small", detail))),
    gauge(win.rate, draws.rate),
    h("p.verdict", [verdict, ...warnings].join(" ")),
    rating && h("p", h("small", rating)),
  ];
}
