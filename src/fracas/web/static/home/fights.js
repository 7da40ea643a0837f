// The saved fights, on the home page.

/** @import { Listed } from "api" */
/** @import { Lists } from "./lists.js" */
import { Exports } from "../fight/tools/exports.js";
import { ask } from "../net/requests.js";
import { button, form, submit, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { timeOf } from "./lists.js";
import { newCampaign, pageOf } from "./starting.js";

/** @param {import("api").SavedFight} fight */
export function standing({ over, winner, round, solo }) {
  const ended = winner ? `won by ${winner}` : "over";
  return `${solo ? "solo, " : ""}${over ? ended : `round ${round}`}`;
}

export class Fights {
  /**
   * The fight whose More is open.
   * @type {{id: number, exports: Exports} | null}
   */
  #opened = null;
  /**
   * New names that are being typed, by the fight's id.
   * @type {Map<number, string>}
   */
  #typed = new Map();

  /** @param {Lists} lists */
  constructor(lists) {
    this.lists = lists;
  }

  view() {
    const { saved } = this.lists;
    const [fights, deleted] = [saved.fights, saved.deleted].map((all) =>
      all.filter(({ campaign }) => campaign === null),
    );
    if (!fights.length && !deleted.length) return null;
    const rows = fights.map((fight) => this.#row(fight));
    const gone = deleted.map((fight) => this.#deletedRow(fight));
    return h(
      "section",
      h("h2", "Single fights"),
      h("ul.items", rows),
      gone.length > 0 &&
        h("details.more", h("summary", `Deleted (${gone.length})`), h("ul.items", gone)),
    );
  }

  /** @param {Listed} fight */
  #title(fight) {
    const { heading, name, title } = fight;
    const about = this.lists.about(fight.ruleset, standing(fight), timeOf(fight.saved));
    // A terminal knows it by its name, and the players by its title.
    const other = heading === name ? title : name;
    return [h("b", heading), h("small", other && other !== heading && `${other} · `, about)];
  }

  /** @param {Listed} fight */
  #row(fight) {
    const { id, heading } = fight;
    const opened = this.#opened?.id === id ? this.#opened : null;
    const flip = () => {
      this.#opened = opened ? null : { id, exports: new Exports() };
    };
    const props = { "aria-expanded": Boolean(opened), "aria-label": `More for ${heading}` };
    return h(
      "li",
      { key: id },
      h(
        ".item",
        h("a", { href: pageOf(fight) }, this.#title(fight)),
        button("More", flip, { class: "quiet", ...props }),
      ),
      opened && h(".tool", this.#tools(fight), opened.exports.view(fight)),
    );
  }

  /** @param {Listed} fight */
  #tools(fight) {
    const { id, heading, title } = fight;
    const name = this.#typed.get(id) ?? heading;
    const copy = () => this.lists.after(ask("POST /fights/{id}/copies", { path: { id } }));
    return form(
      () => this.#rename(fight, name),
      h(
        ".row",
        textBox(name, (typed) => this.#typed.set(id, typed), {
          required: true,
          "aria-label": "Name",
        }),
        submit("Rename"),
        button("Copy", copy),
        button("Delete", () => this.#delete(fight)),
        button("Make it a campaign", () => newCampaign({ after: id })),
      ),
      title && h("p.hint", `The name is for you. The players see “${title}”.`),
    );
  }

  /** @param {Listed} fight */
  #deletedRow(fight) {
    const props = { "aria-label": `Bring ${fight.heading} back` };
    const back = button("Bring it back", () => this.#restore(fight), props);
    return h("li", { key: fight.id }, h(".item", h("span", this.#title(fight)), back));
  }

  /** @type {(fight: Listed, name: string) => Promise<void>} */
  async #rename({ id }, name) {
    const request = ask("PATCH /fights/{id}", { path: { id }, body: { name } });
    const renamed = await this.lists.after(request);
    const { saved } = this.lists;
    saved.fights = saved.fights.map((own) => (own.id === id ? renamed : own));
    if (this.#typed.get(id) === name) this.#typed.delete(id);
    notice("");
  }

  /** @param {Listed} fight */
  async #delete(fight) {
    const { id } = fight;
    await this.lists.after(ask("DELETE /fights/{id}", { path: { id } }));
    const { saved } = this.lists;
    saved.fights = saved.fights.filter((own) => own.id !== id);
    notice(`Deleted ${fight.heading}.`, ["Bring it back", () => this.#restore(fight)]);
  }

  /** @param {Listed} fight */
  async #restore({ id, heading }) {
    await this.lists.after(ask("POST /fights/{id}/restore", { path: { id } }));
    const { saved } = this.lists;
    saved.deleted = saved.deleted.filter((own) => own.id !== id);
    notice(`${heading} is back.`);
  }
}
