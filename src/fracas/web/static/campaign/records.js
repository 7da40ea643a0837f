// What a campaign has behind it: its fights, its journal and its export.

/** @import { Listed, SavedFight } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { CampaignState } from "./state.js" */
import { campaignExports } from "../fight/tools/exports.js";
import { lineForm } from "../fight/tools/panels.js";
import { standing } from "../home/fights.js";
import { timeOf } from "../home/lists.js";
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, field, form } from "../ui/controls.js";
import { h } from "../ui/h.js";

/** @type {(fight: SavedFight) => Child} */
const titleOf = (fight) => [
  h("b", fight.title),
  h("small", `${standing(fight)} · ${timeOf(fight.saved)}`),
];

export class Records {
  #changes = 0;

  /** @param {CampaignState} page */
  constructor(page) {
    this.page = page;
    /** @type {Query<Listed[][]>} */
    this.query = new Query(page.visit.signal);
  }

  view() {
    const { campaign, screen, typed, watch } = this.page;
    const { id, name, fights } = campaign;
    const rows = fights.map((fight) => this.#row(fight));
    const others = this.#others();
    const rename = async () => {
      const [body, input] = [{ name: typed.get("campaign", name) }, typed.input("campaign")];
      await watch.after(ask("PATCH /campaigns/{id}", { path: { id }, body }));
      input.take();
    };
    return [
      rows.length + others.length > 0 &&
        h(
          "section.block",
          { "aria-label": "Fights so far" },
          h("h2", "Fights so far"),
          h("ol.items", rows),
          others.length > 0 &&
            h(
              "details.more",
              h("summary", `Taken back (${others.length})`),
              h("p.hint", "One that the party has gone on without comes back as a single fight."),
              h("ul.items", others),
            ),
        ),
      h(
        "section.block.journal",
        h("h2", "Journal"),
        screen && [
          lineForm(screen, "A note for the journal", "Write", (note) => ({ note })),
          lineForm(screen, "A note for you alone", "Keep", (note) => ({ note, secret: true })),
        ],
        campaignExports(campaign),
        form(
          rename,
          h(
            ".row",
            field("The campaign's name", typed.box("campaign", { required: true }, name)),
            h("button", { type: "submit" }, "Rename"),
          ),
        ),
      ),
    ];
  }

  /** @type {(fight: SavedFight) => Child} */
  #row(fight) {
    const link = h("a", { href: `#/fight/${fight.id}` }, titleOf(fight));
    return h("li", { key: fight.id }, h(".item", link));
  }

  /** Its fights that did not lead to the present. */
  #others() {
    const { id, now, fights } = this.page.campaign;
    const { previous = [] } = this.query.want([now, this.#changes], (signal) =>
      Promise.all(
        [false, true].map((deleted) => ask("GET /fights", { query: { deleted }, signal })),
      ),
    );
    const [aside = [], deleted = []] = previous.map((all) =>
      all.filter((own) => own.campaign === id && !fights.some((fight) => fight.id === own.id)),
    );
    /** @param {Listed} fight */
    const restore = async (fight) => {
      await ask("POST /fights/{id}/restore", { path: { id: fight.id } }).finally(
        () => this.#changes++,
      );
      location.assign(`#/fight/${fight.id}`);
    };
    const gone = deleted.map((fight) => {
      const props = { "aria-label": `Bring ${fight.title} back` };
      const back = button("Bring it back", () => restore(fight), props);
      return h("li", { key: fight.id }, h(".item", h("span", titleOf(fight)), back));
    });
    return [...aside.map((fight) => this.#row(fight)), ...gone];
  }
}
