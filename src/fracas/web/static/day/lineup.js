// The fights of a day in their order, with the rests between them. The browser keeps them.

/** @import { Child } from "../ui/h.js" */
import { button, label, select } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { menu } from "../ui/menu.js";
import { notice } from "../ui/notices.js";

/**
 * @typedef {object} Offer An encounter that can be picked.
 * @property {string} id `kept/NAME` or `example/NAME`.
 * @property {string} title
 * @property {string} ruleset
 *
 * @typedef {{key: number, id: string}} Fight
 */

const MOST_FIGHTS = 20;
const HEAL = "heal";
const NONE = "none";

/**
 * What comes between two fights, as the route takes it, in words.
 * @param {string} rest
 */
export function restWords(rest) {
  if (rest === HEAL) return "Healing, but no rest";
  if (rest === NONE) return "Straight on, with no healing";
  return rest.includes("+") ? "Every kind of rest" : label(rest);
}

export class Lineup {
  /** @type {Fight[]} */
  fights = [];
  /**
   * One for each gap. They stay where they are when the fights change places.
   * @type {string[]}
   */
  rests = [];
  #keys = 0;
  /** The button to have the focus after a move: the same one, unless that is now disabled. */
  #moved = { key: -1, by: 0, times: 0 };

  /**
   * @param {string} place Where it is kept.
   * @param {string[]} usual The ids to start with. What was kept holds until these change.
   * @param {(name: string) => string} editor The page on which a kept encounter is edited.
   */
  constructor(place, usual, editor) {
    this.editor = editor;
    this.place = place;
    this.usual = usual;
    const kept = JSON.parse(localStorage[place] ?? "null");
    const holds = kept && String(kept.usual) === String(usual);
    this.#set(holds ? kept.ids : usual.slice(0, MOST_FIGHTS), holds ? kept.rests : []);
  }

  get ids() {
    return this.fights.map(({ id }) => id);
  }

  /** @type {(ids: string[], rests: string[]) => void} */
  #set(ids, rests) {
    this.fights = ids.map((id) => ({ key: this.#keys++, id }));
    this.rests = ids.slice(1).map((_, gap) => rests[gap] ?? HEAL);
  }

  #keep() {
    const { usual, ids, rests } = this;
    localStorage[this.place] = JSON.stringify({ usual, ids, rests });
  }

  /** @param {string} id */
  #add(id) {
    if (this.fights.length) this.rests.push(HEAL);
    this.fights.push({ key: this.#keys++, id });
    this.#keep();
  }

  /** @type {(index: number, by: number) => void} */
  #move(index, by) {
    const [fight] = this.fights.splice(index, 1);
    this.fights.splice(index + by, 0, fight);
    const farther = this.fights[index + 2 * by];
    this.#moved = { key: fight.key, by: farther ? by : -by, times: this.#moved.times + 1 };
    this.#keep();
  }

  /** @type {(done: string, change: () => void) => void} */
  #undoably(done, change) {
    const [ids, rests] = [this.ids, [...this.rests]];
    change();
    this.#keep();
    const undo = () => this.#undoably("The day is as it was.", () => this.#set(ids, rests));
    notice(done, ["Undo", undo]);
  }

  /** @type {(index: number, title: string) => void} */
  #remove(index, title) {
    this.#undoably(`${title} is out of this day.`, () => {
      this.fights.splice(index, 1);
      // Of the two gaps that become one, a rest is the one that was chosen.
      const before = index > 0 && (this.rests[index - 1] === HEAL || index === this.rests.length);
      this.rests.splice(before ? index - 1 : index, 1);
    });
  }

  /**
   * @param {Offer[]} offers All that there are.
   * @param {string} ruleset Empty until a first fight settles it.
   * @param {string[]} kinds Its rests.
   * @param {(offer: Offer) => string} named
   */
  view(offers, ruleset, kinds, named) {
    const rows = this.fights.map((fight, index) => {
      const title = offers.find(({ id }) => id === fight.id)?.title ?? nameIn(fight.id);
      return h(
        "li",
        { key: fight.key },
        index > 0 && this.#restView(index - 1, kinds),
        this.#fightView(fight, index, title),
      );
    });
    const fitting = offers.filter((offer) => !ruleset || offer.ruleset === ruleset);
    const options = fitting.map((offer) => /** @type {const} */ ([offer.id, named(offer)]));
    const prompt = rows.length ? "+ Add a fight" : "+ Pick the first fight";
    const props = { id: "add-fight", "aria-label": "Add a fight" };
    const changed = String(this.ids) !== String(this.usual.slice(0, MOST_FIGHTS));
    const again = this.usual.length ? "Back to the prepared fights" : "Clear the day";
    const reset = () => this.#set(this.usual.slice(0, MOST_FIGHTS), []);
    return [
      h("ol.items", { "aria-label": "The fights, in order" }, rows),
      rows.length < MOST_FIGHTS
        ? menu([["", prompt], ...options], "", (id) => this.#add(id), props)
        : h("p.hint", `A day has at most ${MOST_FIGHTS} fights.`),
      changed &&
        button(again, () => this.#undoably("The day begins anew.", reset), { class: "quiet" }),
    ];
  }

  /** @type {(gap: number, kinds: string[]) => Child} */
  #restView(gap, kinds) {
    const together = kinds.length > 2 ? [kinds.join("+")] : [];
    const all = new Set([HEAL, ...kinds, ...together, NONE, this.rests[gap]]);
    const options = [...all].map((rest) => /** @type {const} */ ([rest, restWords(rest)]));
    /** @param {string} rest */
    const picked = (rest) => {
      this.rests[gap] = rest;
      this.#keep();
    };
    const props = { "aria-label": `Before fight ${gap + 2}`, class: "rest" };
    return select(options, this.rests[gap], picked, props);
  }

  /** @type {(fight: Fight, index: number, title: string) => Child} */
  #fightView({ key, id }, index, title) {
    /** @type {(sign: string, by: number, word: string) => Child} */
    const mover = (sign, by, word) =>
      button(sign, () => this.#move(index, by), {
        class: "quiet icon",
        "aria-label": `${title}: ${word}`,
        disabled: !this.fights[index + by],
        focus: this.#moved.key === key && this.#moved.by === by && this.#moved.times,
      });
    const href = id.startsWith("kept/") && this.editor(nameIn(id));
    return h(
      ".item",
      h(href ? "a" : "span", { href }, h("b", `${index + 1}. ${title}`)),
      mover("↑", -1, "earlier"),
      mover("↓", 1, "later"),
      button("✕", () => this.#remove(index, title), {
        class: "quiet icon",
        "aria-label": `Take ${title} out`,
      }),
    );
  }
}

/** @param {string} id */
export const nameIn = (id) => id.slice(id.indexOf("/") + 1);
