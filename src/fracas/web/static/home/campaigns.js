// The campaigns, on the home page: those that are there, a new one, and the dated copies.

/** @import { DatedCopy, SavedCampaign } from "api" */
/** @import { Reply } from "../net/routes.js" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Lists } from "./lists.js" */
import { campaignPage } from "../campaign/watch.js";
import { campaignExports } from "../fight/tools/exports.js";
import { Typed } from "../fight/typed.js";
import { ask } from "../net/requests.js";
import { button, field, form, submit } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { timeOf } from "./lists.js";
import { goOn, newCampaign } from "./starting.js";

/** No file has this in its name. */
const TO_TYPE = "+/";

export class Campaigns {
  /** The id of the one whose More is open. */
  #opened = 0;
  #typed = new Typed();

  /**
   * @param {Lists} lists
   * @param {Reply<"GET /examples">} examples
   */
  constructor(lists, examples) {
    this.lists = lists;
    this.examples = examples;
  }

  view() {
    const { campaigns, deletedCampaigns, copies } = this.lists.saved;
    /** @type {(title: string, rows: Child[], hint?: string) => Child} */
    const folded = (title, rows, hint) =>
      rows.length > 0 &&
      h(
        "details.more",
        h("summary", `${title} (${rows.length})`),
        h("p.hint", hint),
        h("ul.items", rows),
      );
    const rows = campaigns.map((own) => this.#row(own));
    const gone = deletedCampaigns.map((own) => this.#deletedRow(own));
    const dated = copies.map((copy) => this.#copyRow(copy));
    return h(
      "section",
      { "aria-label": "Campaigns" },
      h("h2", "Campaigns"),
      rows.length ? h("ul.items", rows) : h("p.hint", "One party, from fight to fight."),
      h("details.more", h("summary", "New campaign"), this.#newForm()),
      folded("Deleted campaigns", gone),
      folded(
        "Dated copies",
        dated,
        "A copy opens beside its campaign, which stays as it is. The phones go to the copy.",
      ),
    );
  }

  /** @param {SavedCampaign} campaign */
  #title({ name, ruleset, fights, between, saved }) {
    const count = `${fights} fight${fights === 1 ? "" : "s"}`;
    const about = this.lists.about(ruleset, count, between && "between fights", timeOf(saved));
    return [h("b", name), h("small", about)];
  }

  /** @param {SavedCampaign} campaign */
  #row(campaign) {
    const { id, name } = campaign;
    const opened = this.#opened === id;
    const flip = () => {
      this.#opened = opened ? 0 : id;
    };
    const box = `name ${id}`;
    const rename = async () => {
      const [body, input] = [{ name: this.#typed.get(box, name) }, this.#typed.input(box)];
      const request = ask("PATCH /campaigns/{id}", { path: { id }, body });
      campaign.name = (await this.lists.after(request)).name;
      input.take();
    };
    const props = { class: "quiet", "aria-expanded": opened, "aria-label": `More for ${name}` };
    return h(
      "li",
      { key: id },
      h(
        ".item",
        h("a", { href: campaignPage(id) }, this.#title(campaign)),
        button("More", flip, props),
      ),
      opened &&
        h(
          ".tool",
          form(
            rename,
            h(
              ".row",
              this.#typed.box(box, { required: true, "aria-label": "Name" }, name),
              submit("Rename"),
              button("Delete", () => this.#delete(campaign)),
            ),
          ),
          campaignExports(campaign),
        ),
    );
  }

  /** @param {SavedCampaign} campaign */
  async #delete(campaign) {
    const { id, name } = campaign;
    await this.lists.after(ask("DELETE /campaigns/{id}", { path: { id } }));
    const { saved } = this.lists;
    saved.campaigns = saved.campaigns.filter((own) => own.id !== id);
    notice(`Deleted ${name}, and closed its links.`, ["Bring it back", () => this.#restore(id)]);
  }

  /** @param {number} id */
  async #restore(id) {
    const { name } = await this.lists.after(ask("POST /campaigns/{id}/restore", { path: { id } }));
    notice(`${name} is back.`);
  }

  /** @param {SavedCampaign} campaign */
  #deletedRow(campaign) {
    const props = { "aria-label": `Bring ${campaign.name} back` };
    const back = button("Bring it back", () => this.#restore(campaign.id), props);
    return h("li", { key: campaign.id }, h(".item", h("span", this.#title(campaign)), back));
  }

  /** @param {DatedCopy} copy */
  #copyRow({ id, name, date }) {
    const day = new Date(`${date}T12:00`).toLocaleDateString([], { dateStyle: "full" });
    const restore = async () => {
      const from = location.hash;
      const request = ask("POST /copies/{id}/restore", { path: { id }, seconds: 120 });
      const restored = await this.lists.after(request);
      goOn(from, campaignPage(restored.id), `${restored.name} is restored.`);
    };
    const props = { "aria-label": `Restore ${name} as of ${day}` };
    const title = h("span", h("b", name), h("small", day));
    return h("li", { key: id }, h(".item", title, button("Restore", restore, props)));
  }

  #newForm() {
    const { games, saved } = this.lists;
    /** @type {Option[]} */
    const options = [["", "–"]];
    for (const [game, title] of games)
      options.push([TO_TYPE + game, `Type in a party for ${title}`]);
    for (const own of saved.encounters) if (own.is_encounter) options.push([own.name, own.title]);
    for (const { name = "", title, ruleset = "" } of this.examples) {
      options.push([name, `Example: ${title} (${games.get(ruleset)})`]);
    }
    const source = this.#typed.get("source");
    const toType = source.startsWith(TO_TYPE);
    const begin = async () => {
      if (toType) return location.assign(`#/edit/${source}`);
      const name = this.#typed.get("name").trim() || null;
      if (source.startsWith("example:")) return newCampaign({ example: source, name });
      const { text } = await ask("GET /encounters/{name}", { path: { name: source } });
      return newCampaign({ text, name });
    };
    return form(
      begin,
      h(
        ".row.grow",
        field("With the party of", this.#typed.select("source", options, "", { required: true })),
        !toType && field("Called", this.#typed.box("name")),
        submit(toType ? "Go to the editor" : "Begin"),
      ),
      toType && h("p.hint", "Type them over the samples, and press “Start a campaign” under them."),
    );
  }
}
