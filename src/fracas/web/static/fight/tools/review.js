// The review of a fight: the party's chance turn by turn, and what moved it.

/** @import { Review as Found } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { answered, percent } from "../../forecast/samples.js";
import { Query } from "../../net/query.js";
import { lastOfLines, send } from "../../net/requests.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { attempt } from "../../ui/page.js";
import { REVIEW_REQUEST, saveNotes } from "./exports.js";
import { waitingView } from "./waiting.js";

export class Review {
  /**
   * The fight when the review was asked for.
   * @type {{version: number, over: boolean} | null}
   */
  #asked = null;
  #askings = 0;
  #version = 0;
  #done = 0;

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    /** @type {Query<Found>} */
    this.query = new Query(screen.signal);
  }

  open() {
    const { version, view } = this.screen.picture;
    this.#asked = { version, over: Boolean(view.outcome) };
    this.#askings += 1;
  }

  /** Whether it is worked out, and so belongs in the notes. */
  get found() {
    return Boolean(this.query.value);
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    this.#done = 0;
    const request = { path: this.screen.path, query: { progress: true }, signal };
    /** @type {Found | undefined} */
    const found = await send(
      "GET /fights/{id}/review",
      { ...request, ...REVIEW_REQUEST },
      (reply) =>
        lastOfLines(reply, (done) =>
          attempt(() => {
            this.#done = done;
          }),
        ),
    );
    signal.throwIfAborted();
    return answered(found);
  }

  view() {
    const { version, view } = this.screen.picture;
    // It outlasts a rest, after which the server has it at once. In mid-fight it is soon stale.
    if (this.#asked?.over ? !view.outcome : this.#asked?.version !== version) this.#asked = null;
    // Nor does a note stop the work. It is asked for again once that is done.
    if (!this.query.pending) this.#version = version;
    const key = this.#asked && [this.#version, this.#askings];
    const { value, previous, refusal } = this.query.want(key, (signal) => this.#work(signal));
    if (!this.#asked) {
      this.query.previous = undefined;
      const offer = button("Review the fight", () => this.open());
      return (
        view.outcome && h(".row", offer, h("p.hint", "How much was luck, and how much choice?"))
      );
    }
    const close = () => {
      this.#asked = null;
    };
    const again = button(refusal ? "Try again" : "Play more fights", () => this.open());
    // The last one stays while the server says that it still holds, so that a rest moves nothing.
    const shown = value ?? (refusal || (this.#done > 0 && this.#done < 1) ? undefined : previous);
    const bar = this.#done ? { max: 100, value: (100 * this.#done).toFixed() } : {};
    return h(
      "section.review",
      { "aria-label": "Review", reveal: `${this.#askings} ${Boolean(shown)}` },
      h(".heading", h("h2", "Review"), button("Close", close, { class: "quiet" })),
      shown ? foundView(shown) : waitingView({ refusal }, "Playing the fight on from each turn…"),
      !shown && !refusal && h("progress", { "aria-label": "Review", key: bar.max, ...bar }),
      h(
        ".row",
        value && button("Save your notes, with this", () => saveNotes(this.screen.picture, true)),
        (value?.stopped || (refusal && !refusal.unanswered)) && again,
      ),
    );
  }
}

/** @type {(found: Found) => Child} */
function foundView(found) {
  const { verdict, shares, turning_points: points, notes, turns, round_word: round } = found;
  const rows = turns.map((turn) =>
    h("tr", h("td", turn.round || ""), h("td", turn.who), h("td", percent(turn.chance))),
  );
  return [
    h("p.summing", verdict),
    chartView(found),
    h(
      "dl",
      Object.values(shares).map(({ label, text }) => [h("dt", label), h("dd", text)]),
    ),
    h("h3", "Turning points"),
    points.length
      ? h(
          "ol.points",
          points.map(({ text }, index) => h("li", h("b", index + 1), h("span", text))),
        )
      : h("p", "No one turn moved the chance by enough to tell."),
    h(
      "details.more",
      h("summary", "Turn by turn"),
      h("table", h("tr", h("th", round), h("th", "Turn"), h("th", "Chance after it")), rows),
    ),
    h("p.hint", notes.join(" ")),
  ];
}

/** @type {(found: Found) => Child} */
function chartView({ party, opening, turns, turning_points: points, round_word: round }) {
  const columns = [{ round: 0, who: "Start", chance: opening }, ...turns].map(
    (turn, index, all) => {
      const marks = points.flatMap((point, n) => (point.turn === index - 1 ? [h("b", n + 1)] : []));
      const opens = index > 0 && turn.round !== all[index - 1].round;
      return h(
        "li",
        {
          class: opens && "opens",
          title: `${turn.who}: ${percent(turn.chance)}`,
          style: { "--share": turn.chance.rate },
        },
        h("i"),
        marks.length > 0 && h("span", marks),
        opens &&
          turn.round % Math.ceil((all.at(-1)?.round ?? 0) / 12) === 0 &&
          h("small", turn.round),
      );
    },
  );
  return h(
    "figure.course",
    h(
      "div",
      { "aria-hidden": true },
      h("p.hint", h("span", "100%"), h("span", "50%"), h("span", "0%")),
      h("ol", columns),
    ),
    h(
      "figcaption.hint",
      `The chance that ${party} wins, after each turn. A line opens each ${round.toLowerCase()}.`,
    ),
  );
}
