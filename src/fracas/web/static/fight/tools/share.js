// Links for the players.

/** @import { Shared } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { Query } from "../../net/query.js";
import { addressOf, ask, token } from "../../net/requests.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { notice } from "../../ui/notices.js";
import { copyButton, Exports } from "./exports.js";
import { waitingView } from "./waiting.js";

async function renewOwnLink() {
  const link = await ask("DELETE /links/{link}", { path: { link: token } });
  location.replace(`/t/${link.token}${location.hash}`);
}

export class Share {
  #exports = new Exports();

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    /** @type {Query<Shared[]>} */
    this.query = new Query(screen.signal);
  }

  /** @type {(link: Shared) => Child} */
  #linkView({ seat, url, token: link }) {
    const title = seat ? `${seat}'s seat` : "The players' screen";
    const revoke = async () => {
      await ask("DELETE /links/{link}", { path: { link } });
      Object.assign(this.query, { previous: undefined }).forget();
      notice("The old link is dead. This one is new.");
    };
    // The picture's address holds that link's own token, and not the GM's.
    const src = `${addressOf("GET /links/{link}/qr", { path: { link } })}?token=${link}`;
    return h(
      "section.link.copied",
      { key: link },
      h("h3", title),
      h("img", { src, alt: `QR code for ${title}` }),
      h("input", { type: "text", readonly: true, value: url, "aria-label": `Link to ${title}` }),
      h(
        ".row.tight",
        h("a.button", { href: url, target: "_blank" }, "Open"),
        copyButton("Copy", url),
        button("Revoke", revoke),
      ),
    );
  }

  view() {
    const { path, picture, combatants, me, tools } = this.screen;
    const party = combatants.filter((who) => who.side === picture.sides[0]).map((who) => who.name);
    const own = combatants.filter((who) => who.npc).map((who) => who.name);
    const query = this.query.want([tools.openings, party.sort(), own.sort()], (signal) =>
      ask("GET /fights/{id}/links", { path, signal }),
    );
    const links = query.value ?? query.previous;
    const onlyHere =
      "These open on this computer only. For phones, close Fracas and start it with ";
    return [
      h("h2", "Links for the players"),
      h(
        "p.hint",
        me.lan ? "Phones on this network can scan these." : [onlyHere, h("code", "serve --lan")],
      ),
      links
        ? h(
            ".links",
            links.map((link) => this.#linkView(link)),
          )
        : waitingView(query),
      own.length > 0 && h("p.hint", `Your own have no seat: ${own.join(", ")}.`),
      h(".row", button("Revoke my own link", renewOwnLink)),
      h("h2", "Export"),
      this.#exports.view(picture, tools.review.found),
    ];
  }
}
