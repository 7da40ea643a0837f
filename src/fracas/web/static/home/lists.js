// What the GM has saved, as the home page lists it.

import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { h } from "../ui/h.js";
import { listen } from "../ui/page.js";

/** @param {AbortSignal} signal */
export async function readLists(signal) {
  const [fights, deleted, encounters, discarded] = await Promise.all([
    ask("GET /fights", { signal }),
    ask("GET /fights", { query: { deleted: true }, signal }),
    ask("GET /encounters", { signal }),
    ask("GET /deleted", { signal }),
  ]);
  const [campaigns, deletedCampaigns, copies] = await Promise.all([
    ask("GET /campaigns", { signal }),
    ask("GET /campaigns", { query: { deleted: true }, signal }),
    ask("GET /copies", { signal }),
  ]);
  // It is in reading the fights that damage is found.
  const damaged = await ask("GET /damaged", { signal });
  return { fights, deleted, encounters, discarded, damaged, campaigns, deletedCampaigns, copies };
}

/** @typedef {Awaited<ReturnType<typeof readLists>>} Saved */

/** @param {string} time */
export const timeOf = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export class Lists {
  #changes = 0;

  /**
   * @param {Saved} first
   * @param {Map<string, string>} games The title of each, by its name.
   * @param {AbortSignal} signal
   */
  constructor(first, games, signal) {
    this.first = first;
    this.games = games;
    /** @type {Query<Saved>} */
    this.query = new Query(signal);
    // Another tab or a terminal may have changed them.
    listen("focus", () => this.#changes++, signal);
  }

  get saved() {
    return this.query.previous ?? this.first;
  }

  /**
   * Read them afresh after a request, which may have done its work even if no reply came.
   * @type {<T>(request: Promise<T>) => Promise<T>}
   */
  after(request) {
    return request.finally(() => this.#changes++);
  }

  /**
   * The small line under a title.
   * @type {(ruleset: string, ...more: (string | false)[]) => string}
   */
  about(ruleset, ...more) {
    return [this.games.get(ruleset) ?? ruleset, ...more].filter(Boolean).join(" · ");
  }

  /** Whatever is wrong with them. */
  view() {
    const { refusal } = this.query.want(this.#changes || null, readLists);
    const damaged = this.saved.damaged.at(-1);
    const troubles = [
      refusal && `These lists may be out of date. ${refusal.message}`,
      damaged &&
        "Saved fights were damaged, and all that could be read of them is below. " +
          `The damaged file is kept as ${damaged}. Move or delete it, and this note goes.`,
    ];
    return troubles.map((text) => text && h(".trouble", { role: "alert" }, h("p", text)));
  }
}
