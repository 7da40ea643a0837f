// The party's chances from here, on the GM's screen.

import { get } from "./api.js";
import { button, fill, h } from "./dom.js";
import { Asker, gauge, percent, span } from "./samples.js";

export class Chances extends Asker {
  node = h("section.chances", { "aria-label": "The party's chances" });

  constructor(path, signal) {
    super();
    this.path = path;
    signal.addEventListener("abort", () => this.cancel());
  }

  follow(picture) {
    this.picture = picture;
    this.settled = false;
    this.cancel();
    this.node.hidden = Boolean(picture.view.outcome);
    if (!this.node.hidden && !localStorage.hideChances) {
      const heard = (result, settled) => (Object.assign(this, { result, settled, trouble: null }), this.draw());
      const refused = (error) => (Object.assign(this, { result: null, settled: true, trouble: error.message }), this.draw());
      this.ask(400, (fights) => get(`${this.path}/forecast`, { fights }), heard, refused);
    }
    this.draw();
  }

  draw() {
    const flip = () => {
      localStorage.hideChances = localStorage.hideChances ? "" : "yes";
      this.result = null;
      this.follow(this.picture);
    };
    const { result } = this;
    const old = result?.version !== this.picture.version;
    this.node.dataset.state = localStorage.hideChances ? "off" : this.settled ? "settled" : old ? "old" : "rough";
    if (localStorage.hideChances) return fill(this.node, button("Show the party's chances", flip, { class: "quiet", "data-key": "chances" }));
    const hide = button("Hide", flip, { class: "quiet", "data-key": "chances", "aria-label": "Hide the party's chances" });
    const title = result && `${result.fights.toLocaleString()} fights from here, with everyone played by the tactics: ${result.tactics}`;
    fill(this.node,
      h(".heading", h("p", { title }, h("b", result ? percent(result.win) : "…"), " to win from here", h("small", result ? `${span(result.win)} · anyone down ${percent(result.party_down)}` : (this.trouble ?? "playing it out"))), hide),
      gauge(result?.win ?? { rate: 0 }, result?.draws ?? { rate: 0 }));
  }
}
