// Picking a kept set of house rules, for an encounter or a campaign.

/** @import { HouseRules } from "api" */
/** @import { Child } from "../ui/h.js" */
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { menu } from "../ui/menu.js";
import { listen } from "../ui/page.js";

/**
 * The address of a kept set, of a new one (`+/GAME`), or with no `id`, of the list alone.
 * @type {(id: string, campaign?: number) => string}
 */
export function pageOf(id, campaign) {
  const [name, game] = id.split("/").map(encodeURIComponent);
  const words = campaign ? [name || "+", game ?? "+", campaign] : [name, game].filter(Boolean);
  return ["#/house", ...words].join("/");
}

/**
 * Whether a game's name, as a file has it, is this one.
 * @type {(written: string, game: string) => boolean}
 */
export const isOf = (written, game) =>
  written.toLowerCase().replace(/[\s_-]/g, "") === game.replaceAll("_", "");

/** `Gritty combat` is kept as `gritty-combat`. @param {string} name */
const slug = (name) =>
  (
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}_]+/gu) ?? []
  ).join("-");

export class HousePicker {
  #changes = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @type {Query<HouseRules[]>} */
    this.query = new Query(signal);
    // They are edited on another page, which may be in another tab.
    listen("focus", () => this.#changes++, signal);
  }

  get #sets() {
    return this.query.want(this.#changes, (signal) => ask("GET /house-rules", { signal })).previous;
  }

  /** @param {string} name */
  named(name) {
    return name ? this.#sets?.find((own) => own.name === slug(name)) : undefined;
  }

  /**
   * @param {string} game
   * @param {string} name The set that is in use, if any.
   * @param {(set: HouseRules | undefined) => unknown} picked
   * @param {number} [campaign] The one to come back to from the page of house rules.
   * @returns {Child}
   */
  view(game, name, picked, campaign) {
    const sets = this.#sets;
    const now = this.named(name);
    const own = (sets ?? []).filter(({ ruleset }) => isOf(ruleset, game));
    const stray = name && slug(name) !== "none" && !(now && own.includes(now));
    const options = [
      /** @type {const} */ (["", "None: the game as written"]),
      ...own.map((set) => set.name),
      ...(stray ? [/** @type {const} */ ([name, sets && !now ? `${name} (not kept)` : name])] : []),
    ];
    const value = stray ? name : (now?.name ?? "");
    const props = { id: "house-rules", "aria-label": "House rules" };
    const href = pageOf(now ? now.name : `+/${game}`, campaign);
    const { refusal } = this.query;
    return [
      h(
        ".row",
        menu(options, value, (name) => picked(this.named(name)), props),
        h("a.button.quiet", { href }, now ? "Edit them" : "Make some"),
      ),
      refusal && h("small.warn", worded(refusal.message)),
      h(
        "ul.meanings",
        now?.changes?.map((line) => h("li", line)),
      ),
    ];
  }
}
