// The odds of any action in an encounter.

/** @import { ActionFigures, Checked } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Wanted } from "./address.js" */
import { chanceWords, fateRows, fateWords, histogram, phrases } from "../figures/charts.js";
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, field, label, select } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { answer, COLUMNS, exactTable, IN_BACKGROUND, pairsOf, trouble } from "./exact.js";
import { OddsTable } from "./table.js";

/**
 * @typedef {{name?: string, title?: string}[]} Encounters
 * @typedef {{encounter: string, actor?: string, action?: string, targets?: string[]}} Picked
 *   Whatever is left out is the usual.
 * @typedef {ReturnType<typeof moveIn>} Move
 */

export class ActionOdds {
  /** @type {Picked} */
  #picked;

  /**
   * @param {Encounters} kept
   * @param {Encounters} examples
   * @param {Wanted} wanted By the page's address.
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(kept, examples, wanted, changed, signal) {
    /** @type {[string, string][]} */
    this.options = [...kept, ...examples].map(({ name = "", title = name }, at) => [
      name,
      at < kept.length ? title : `Example: ${title}`,
    ]);
    this.examples = new Set(examples.map(({ name }) => name));
    this.opened = wanted;
    this.changed = changed;
    const { encounter = this.options[0]?.[0], actor, action, targets } = wanted;
    this.#picked = { encounter, actor, action, targets };
    this.table = new OddsTable(wanted, changed, signal);
    /** @type {Query<Checked>} */
    this.draft = new Query(signal);
    /** @type {Query<ActionFigures>} */
    this.odds = new Query(signal);
  }

  wanted() {
    const campaign = this.#picked.encounter === this.opened.encounter ? this.opened.campaign : null;
    return { ...this.#picked, campaign, ...this.table.wanted() };
  }

  /** @type {(name: string, signal: AbortSignal) => Promise<Checked>} */
  async #read(name, signal) {
    const route = this.examples.has(name) ? "GET /examples/{name}" : "GET /encounters/{name}";
    const { text } = await ask(route, { path: { name }, signal });
    return ask("POST /drafts", { body: { text }, signal });
  }

  view() {
    const { encounter } = this.#picked;
    const { value, refusal } = this.draft.want(encounter ?? null, (signal) =>
      this.#read(encounter, signal),
    );
    const move = value?.cast.length ? moveIn(value.cast, this.#picked) : undefined;
    const body = value &&
      move?.action && {
        text: value.text,
        actor: move.actor.name,
        action: move.action.name,
        targets: move.targets,
        campaign: this.wanted().campaign,
      };
    this.odds.want((!this.table.isWanted && body) || null, (signal) =>
      ask("POST /odds/action", { body, signal, ...IN_BACKGROUND }),
    );
    const lack = move
      ? `${move.actor.name} has no action with odds.`
      : "This encounter has mistakes. Mend them in the editor first.";
    const fault = refusal?.message ?? (value && !body && lack);
    const { actor, action } = this.#picked;
    const lost =
      move && (actor && actor !== move.actor.name ? actor : action !== move.action?.name && action);
    const encounters = select(this.options, encounter, (name) => this.#pick({ encounter: name }));
    return h(
      "section.odds",
      h("h2", "An action"),
      h(".row", field("Encounter", encounters), move && this.#actors(move)),
      move && this.#targets(move),
      this.table.controls(body ?? null),
      lost && trouble(`This encounter has no “${lost}” now, so the usual one is shown.`),
      fault && trouble(fault),
      !fault && (this.table.isWanted ? this.table.view() : answer(this.odds, figures)),
    );
  }

  /** @param {Picked} picked */
  #pick(picked) {
    const cast = this.draft.value?.cast;
    if (picked.encounter !== this.#picked.encounter) this.table.clear();
    else if (cast?.length) this.#follow(moveIn(cast, this.#picked), moveIn(cast, picked));
    this.#picked = picked;
    this.changed();
  }

  /** @type {(old: Move, move: Move) => void} */
  #follow(old, move) {
    const names = new Map([[old.actor.name, move.actor.name]]);
    if (old.targets.length === 1 && move.targets.length === 1) {
      names.set(old.targets[0], move.targets[0]);
    }
    this.table.rename(names);
  }

  /** @param {Move} move */
  #actors({ cast, actor, actions, action }) {
    const { encounter } = this.#picked;
    const who = select(namesOf(cast), actor.name, (name) => this.#pick({ encounter, actor: name }));
    const what = select(namesOf(actions), action?.name ?? "", (name) =>
      this.#pick({ encounter, actor: actor.name, action: name }),
    );
    return [field("Who acts", who), field("Action", what)];
  }

  /** @param {Move} move */
  #targets({ cast, action, targets }) {
    if (!action || action.aim === "nobody") return null;
    // An address may name one who has since left, and who must be taken off.
    const buttons = [...new Set([...namesOf(cast), ...targets])].map((name) => {
      const aimed = targets.includes(name);
      const others = action.area ? targets.filter((own) => own !== name) : [];
      const next = aimed && action.area ? others : [...others, name];
      const flip = () => this.#pick({ ...this.#picked, targets: next });
      return button(name, flip, { "aria-pressed": aimed });
    });
    return h(".row.tight", h("span", "On"), buttons);
  }
}

/** @param {{name: string}[]} items */
const namesOf = (items) => items.map(({ name }) => name);

/**
 * @param {Checked["cast"]} cast
 * @param {Picked} picked
 */
function moveIn(cast, picked) {
  const actor = cast.find((who) => who.name === picked.actor) ?? cast[0];
  const actions = actor.actions.filter((own) => own.aim !== "place" && own.purpose !== "reaction");
  const action = actions.find((own) => own.name === picked.action) ?? actions.at(0);
  const usual = cast.find((who) => (who.side === actor.side) === (action?.aim === "ally"));
  const targets = action?.aim === "nobody" ? [] : (picked.targets ?? [(usual ?? actor).name]);
  return { cast, actor, actions, action, targets };
}

/** @param {ActionFigures} reply */
const figures = (reply) => [
  h("p.pool", reply.odds.dice),
  h("p", reply.odds.explanation, " ", phrases(chanceWords(reply.odds))),
  h(
    "p.hint",
    reply.after && `This is from the party of “${reply.after}” as it is now. `,
    reply.odds.supposing,
  ),
  Object.keys(reply.odds.exact.after).map((name) => fate(name, reply)),
  Object.entries(reply.questions).map(([name, options]) => question(name, options)),
];

/** @type {(name: string, reply: ActionFigures) => Child} */
function fate(name, { odds, terms }) {
  const words = fateWords(odds.after?.[name]);
  const charts = Object.entries(odds.exact.after[name].tracks)
    .filter(([, values]) => Object.keys(values).length > 1)
    .map(([track, values]) => [
      histogram(pairsOf(values), `${terms[track]} afterwards`, COLUMNS),
      exactTable(terms[track], values),
    ]);
  return (charts.length > 0 || words.length > 0) && [h("h3", name, phrases(words)), charts];
}

/** @type {(name: string, options: ActionFigures["questions"][string]) => Child} */
function question(name, options) {
  const cards = Object.entries(options).map(([option, own]) =>
    h(".option", h("span.title", label(option)), fateRows(own)),
  );
  return [h("h3", `If whoever is asked answers “${label(name)}” with`), h(".options", cards)];
}
