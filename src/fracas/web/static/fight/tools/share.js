// The panel with the players' links, and the exports.

/** @import { GmScreen } from "../gm.js" */
import { ask, token } from "../../net/requests.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { campaignExports, Exports } from "./exports.js";
import { Links } from "./links.js";

async function renewOwnLink() {
  const link = await ask("DELETE /links/{link}", { path: { link: token } });
  location.replace(`/t/${link.token}${location.hash}`);
}

export class Share {
  #exports = new Exports();

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.links = new Links(screen, screen.watch);
  }

  view() {
    const { path, picture, combatants, watch, tools } = this.screen;
    const party = combatants.filter((who) => who.side === picture.sides[0]).map((who) => who.name);
    const own = combatants.filter((who) => who.npc).map((who) => who.name);
    return [
      this.links.view(path.id, [tools.openings, party.sort(), own.sort()]),
      own.length > 0 && h("p.hint", `Your own have no seat: ${own.join(", ")}.`),
      h(".row", button("Revoke my own link", renewOwnLink)),
      h("h2", "Export"),
      !picture.view.between && this.#exports.view(picture, tools.review.found),
      watch.campaign && campaignExports(watch.campaign),
    ];
  }
}
