// Odds for the GM's screen. They are asked for in batches, and the screen never waits for them.

import { get, post } from "./api.js";

export class Figures {
  constructor(path, onNews) {
    Object.assign(this, { path, onNews, known: new Map(), wanted: [] });
  }

  /** Call it with each new picture. */
  reset(picture) {
    Object.assign(this, { version: picture.version, known: new Map(), wanted: [], advice: null });
    const { known } = this;
    this.advised = !picture.view.prompt?.options.length ? null : get(`${this.path}/advice`).then((advice) => {
      if (known !== this.known || advice.version !== this.version) return;
      this.advice = advice;
      this.onNews();
    }, () => {});
  }

  /** The figures for a line if they are here; if not, they are sent for. */
  of = (line, { picked = false } = {}) => {
    const found = this.known.get(line);
    // The one that was picked gets a longer look than those at a glance.
    const again = picked && found?.refusal && !found.picked;
    if (again) this.ask([line], true);
    else if (!this.known.has(line) && this.wanted.push(line) === 1) queueMicrotask(() => this.flush());
    if (again || !found) this.known.set(line, null);
    return again ? null : found;
  };

  flush() {
    const lines = [...new Set(this.wanted.splice(0))];
    while (lines.length) this.ask(lines.splice(0, 32), false);
  }

  async ask(lines, picked) {
    const { known, version } = this;
    const failed = (error) => lines.map(() => ({ refusal: error.message }));
    const figures = await post(`${this.path}/odds`, { lines, version }).catch(failed);
    lines.forEach((line, index) => known.set(line, { ...figures[index], picked }));
    if (known === this.known) this.onNews();
  }
}
