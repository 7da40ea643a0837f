// The players' links, each with its code.

/** @import { Shared } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { Visit } from "../../ui/page.js" */
/** @import { AnyWatch } from "../gm.js" */
import { Query } from "../../net/query.js";
import { ask } from "../../net/requests.js";
import { button, check } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { notice } from "../../ui/notices.js";
import { Codes } from "./code.js";
import { copyButton } from "./exports.js";
import { waitingView } from "./waiting.js";

export const MOVED = "The table's address has changed, so the players need new links.";

/** @type {(me: import("api").Me) => Child} */
function reachOf({ lan, public_url: afar }) {
  if (afar) return `These open from anywhere, through ${afar}. Send each to its player alone.`;
  if (lan) return "Phones on this network can scan these.";
  return [
    "These open on this computer only. For phones, close Fracas and start it with ",
    h("code", "serve --lan"),
    ", or for friends afar with ",
    h("code", "--public-url"),
  ];
}

export class Links {
  /** The ids of those who are to share one. @type {Set<string>} */
  #ticked = new Set();

  /**
   * @param {Visit} visit
   * @param {AnyWatch} watch
   */
  constructor({ signal, me }, watch) {
    this.me = me;
    this.watch = watch;
    this.codes = new Codes(signal);
    /** @type {Query<Shared[]>} */
    this.query = new Query(signal);
  }

  /**
   * @param {number} id The fight's, or that of the time between fights.
   * @param {unknown} key They are read again whenever this differs.
   */
  view(id, key) {
    const { campaign } = this.watch;
    const query = this.query.want([id, key], (signal) =>
      ask("GET /fights/{id}/links", { path: { id }, signal }),
    );
    const links = query.value ?? query.previous;
    const cards = links?.map((link) => this.#linkView(link));
    const given = () =>
      this.watch.after(ask("POST /campaigns/{id}/address", { path: { id: campaign?.id ?? 0 } }));
    return [
      h("h2", "Links for the players"),
      campaign?.moved &&
        h(
          ".trouble",
          { role: "alert" },
          h("p", MOVED),
          button("They all have them", given, { class: "primary" }),
        ),
      h("p.hint", campaign && "Each lasts for the whole campaign. ", reachOf(this.me)),
      cards ? h(".links", cards) : waitingView(query),
      links && this.#severalView(id, links),
    ];
  }

  /** @type {(link: Shared) => Child} */
  #linkView(shared) {
    const { role, seat, url, id: link } = shared;
    const whose = seat ? `${seat}'s seat` : "A seat for some who are not here";
    const title = role === "players" ? "The players' screen" : whose;
    const revoke = async () => {
      await ask("DELETE /links/{link}", { path: { link } });
      Object.assign(this.query, { previous: undefined }).forget();
      notice("The old link is dead. This one is new.");
    };
    return h(
      "section.link.copied",
      { key: link },
      h("h3", title),
      this.codes.view(shared, title),
      h("input", { type: "text", readonly: true, value: url, "aria-label": `Link to ${title}` }),
      h(
        ".row.tight",
        h("a.button", { href: url, target: "_blank" }, "Open"),
        copyButton("Copy", url),
        button("Revoke", revoke),
      ),
    );
  }

  /** @type {(id: number, links: Shared[]) => Child} */
  #severalView(id, links) {
    const ticked = this.#ticked;
    const party = new Map(links.flatMap(({ seats }) => seats.map((own) => [own.id, own.name])));
    const characters = [...party.keys()].filter((own) => ticked.has(own));
    const make = async () => {
      await ask("POST /fights/{id}/links", { path: { id }, body: { characters } });
      ticked.clear();
      this.query.forget();
    };
    const boxes = [...party].map(([own, name]) =>
      check(name, ticked.has(own), (on) => (on ? ticked.add(own) : ticked.delete(own))),
    );
    return (
      party.size > 1 &&
      h(
        "details.more",
        h("summary", "One link for several characters"),
        h("p.hint", "For a familiar, or a friend who is away. Each keeps their own link too."),
        h(".row", boxes, button("Make their link", make, { disabled: characters.length < 2 })),
      )
    );
  }
}
