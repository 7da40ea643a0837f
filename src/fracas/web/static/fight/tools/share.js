// The panel with the players' links, and the exports.

/** @import { GmScreen } from "../gm.js" */
import { linkAddress } from "../../net/link.js";
import { ask } from "../../net/requests.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { campaignExports, Exports } from "./exports.js";
import { Links } from "./links.js";

/** @param {string} id */
async function renewOwnLink(id) {
  const link = await ask("DELETE /links/{link}", { path: { link: id } });
  location.replace(linkAddress(link.token, location.hash));
}

export class Share {
  #exports = new Exports();

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.links = new Links(screen, screen.watch);
  }

  view() {
    const { path, picture, combatants, watch, tools, me } = this.screen;
    const party = combatants.filter((who) => who.side === picture.sides[0]).map((who) => who.name);
    const own = combatants.filter((who) => who.npc).map((who) => who.name);
    return [
      this.links.view(path.id, [tools.openings, party.sort(), own.sort()]),
      own.length > 0 && h("p.hint", `Your own have no seat: ${own.join(", ")}.`),
      h(
        ".row",
        button("Revoke my own link", () => renewOwnLink(me.link_id ?? "")),
      ),
      h("h2", "Export"),
      !picture.view.between && this.#exports.view(picture, tools.review.found),
      watch.campaign && campaignExports(watch.campaign),
    ];
  }
}
