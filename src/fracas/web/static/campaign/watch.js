// A campaign as a page last saw it. Another tab or a terminal can move it on, and no stream says
// so, since the part that it leaves does not change.

/** @import { ShownCampaign } from "api" */
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { attempt, listen, pause } from "../ui/page.js";

const LOOK_MILLISECONDS = 4000;

/** @param {number} id */
export const campaignPage = (id) => `#/campaign/${id}`;

/** @type {(campaign: {id: number}, name: string) => string} */
export const editorPage = ({ id }, name) => `#/edit/${encodeURIComponent(name)}/+/${id}`;

/** @type {(id: number, signal?: AbortSignal) => Promise<ShownCampaign>} */
export const readCampaign = (id, signal) => ask("GET /campaigns/{id}", { path: { id }, signal });

/**
 * The list is read afresh first, so that what another page has put on it stays.
 * @type {(id: number, change: (names: string[]) => string[]) => Promise<ShownCampaign>}
 */
export async function changePrepared(id, change) {
  const names = (await readCampaign(id)).prepared.map(({ name }) => name);
  const prepared = [...new Set(change(names))];
  return ask("PATCH /campaigns/{id}", { path: { id }, body: { prepared } });
}

/** @template {ShownCampaign | null} Seen */
export class Watch {
  #looks = 0;

  /**
   * @param {Seen} first
   * @param {(signal: AbortSignal) => Promise<Seen>} read
   * @param {AbortSignal} signal
   */
  constructor(first, read, signal) {
    this.first = first;
    this.read = read;
    /** @type {Query<Seen>} */
    this.query = new Query(signal);
    listen("focus", () => this.#looks++, signal);
    attempt(() => this.#keepLooking(signal));
  }

  get campaign() {
    return this.query.previous ?? this.first;
  }

  /** Whether the server has been heard, for a page that began with no campaign. */
  get known() {
    return this.query.previous !== undefined;
  }

  /** @param {AbortSignal} signal */
  async #keepLooking(signal) {
    while (true) {
      await pause(LOOK_MILLISECONDS, signal);
      if (this.campaign && !document.hidden && !this.query.pending) this.#looks += 1;
    }
  }

  /**
   * Call it on each redraw.
   * @param {unknown} [key] It looks again whenever this differs.
   */
  follow(key) {
    return this.query.want([this.#looks, key], this.read);
  }

  /**
   * Show what a request has made of it. One that got no reply may have done its work too.
   * @param {Promise<Seen>} request
   */
  async after(request) {
    try {
      this.query.previous = await request;
      return this.query.previous;
    } finally {
      this.query.forget();
    }
  }
}
