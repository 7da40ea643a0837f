// The party's chances from here, on the GM's screen.

/** @import { Chances as Figures, Picture } from "api" */
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { gauge, IN_BACKGROUND, inStages, percent, spanOnceSure, stateOf } from "./samples.js";

export class Chances {
  #hidden = Boolean(localStorage.hideChances);

  /** @param {AbortSignal} signal The page's. */
  constructor(signal) {
    /** @type {Query<Figures>} */
    this.query = new Query(signal);
  }

  /** @param {Picture} picture */
  view({ id, version, view }) {
    this.query.want(
      view.outcome || this.#hidden ? null : [id, version],
      inStages(400, (fights, signal) =>
        ask("GET /fights/{id}/forecast", {
          path: { id },
          query: { fights },
          signal,
          ...IN_BACKGROUND,
        }),
      ),
    );
    if (view.outcome) return null;
    const state = this.#hidden ? "off" : stateOf(this.query);
    return h(
      "section.chances",
      { "aria-label": "The party's chances", "data-state": state },
      this.#hidden ? this.#switch("Show the party's chances") : this.#figures(),
    );
  }

  #figures() {
    const { refusal, previous } = this.query;
    const result = refusal ? undefined : previous;
    const title =
      result &&
      `${result.fights.toLocaleString()} fights from here, ` +
        `with everyone played by the tactics: ${result.tactics}`;
    const detail = result
      ? `${spanOnceSure(result, result.win, this.query)} · ` +
        `anyone down ${percent(result.party_down)}`
      : worded(refusal?.message ?? "playing it out");
    return [
      h(
        ".heading",
        h(
          "p",
          { title },
          h("b", result ? percent(result.win) : "…"),
          " to win from here",
          h("small", detail),
        ),
        this.#switch("Hide", "Hide the party's chances"),
      ),
      gauge(result?.win.rate, result?.draws.rate),
    ];
  }

  /** @type {(title: string, spoken?: string) => import("../ui/h.js").Child} */
  #switch(title, spoken) {
    const flip = () => {
      this.#hidden = !this.#hidden;
      localStorage.hideChances = this.#hidden ? "yes" : "";
      this.query.previous = undefined;
    };
    return button(title, flip, { class: "quiet", "aria-label": spoken });
  }
}
