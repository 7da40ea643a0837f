// A link's QR code. A picture that the browser fetched would need a token in its address, so the
// page asks for it, and draws it.

/** @import { Child } from "../../ui/h.js" */
import { Query } from "../../net/query.js";
import { askForFile } from "../../net/requests.js";
import { h } from "../../ui/h.js";

/** @typedef {{side: number, path: string}} Drawing */

/** The server's picture has this many pixels for each square. */
const SCALE = 5;

/** @type {(link: string, signal: AbortSignal) => Promise<Drawing>} */
async function read(link, signal) {
  const file = await askForFile("GET /links/{link}/qr", { path: { link }, signal });
  const svg = new DOMParser().parseFromString(await file.text(), "image/svg+xml").documentElement;
  const path = svg.querySelector(".qrline")?.getAttribute("d") ?? "";
  return { side: Number(svg.getAttribute("width")) / SCALE, path };
}

export class Codes {
  /** @type {Map<string, Query<Drawing>>} */
  #queries = new Map();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @type {(link: import("api").Shared, title: string) => Child} */
  view({ id, url }, title) {
    const query = this.#queries.get(id) ?? new Query(this.signal);
    this.#queries.set(id, query);
    const { value } = query.want(url, (signal) => read(id, signal));
    if (!value) return h(".qr");
    const viewBox = `0 0 ${value.side} ${value.side}`;
    return h(
      "svg.qr",
      { role: "img", "aria-label": `QR code for ${title}`, viewBox },
      h("rect", { width: "100%", height: "100%", fill: "#fff" }),
      h("path", { d: value.path, stroke: "#000" }),
    );
  }
}
