// Choosing an action: which, on whom, and how. It is the same for the GM and for a seat.

/** @import { Act, ActionView, Best, CombatantView, Figures, Hand as HandData } from "api" */
/** @import { AnyScreen } from "../screen.js" */
import { notice } from "../../ui/notices.js";
import { BANDS, byName, onField } from "../order.js";
import { missing, settingsOf, shownFields } from "./fields.js";
import { moveTo } from "./moving.js";

/**
 * What only the GM's screen has. Combatants go by name.
 * @typedef {object} Advisor
 * @property {(act: Act, picked?: boolean) => Figures | undefined} odds
 * @property {(actor: string, target: string, signal: AbortSignal) => Promise<Best>} best
 * @property {import("../winning.js").Winning} winning
 * @property {string} selected
 * @property {(name: string) => void} select
 */

const MOST_WEIGHED = 32;

/** It is made for each redraw, and keeps nothing of its own: the choices are in the `plan`. */
export class Hand {
  /**
   * @param {AnyScreen} screen
   * @param {HandData} hand
   * @param {Advisor} [gm]
   */
  constructor(screen, hand, gm) {
    this.screen = screen;
    this.hand = hand;
    this.gm = gm;
    this.plan = screen.draft.plan;
    this.combatants = screen.picture.view.combatants;
    this.me = this.combatants[hand.actor];
    this.places = screen.picture.places.filter((place) => place !== this.me.place);
  }

  /** @param {string} name */
  named(name) {
    return this.hand.actions.find((own) => own.name === name);
  }

  get action() {
    return this.named(this.plan.action);
  }

  /** The cells of the grid that have been picked, if the action is made of those. */
  get cells() {
    const { action, joined } = this.plan;
    return this.hand.grid?.cells.flat().includes(action) ? [action, ...joined] : [];
  }

  /** What the planned action is called. Cells that are joined share their row's word. */
  get title() {
    const { cells, hand } = this;
    const row = hand.grid?.cells.findIndex((own) => own.includes(cells[0])) ?? -1;
    const { grid } = hand;
    if (!grid || row < 0) return this.plan.action;
    const columns = cells.map((cell) => grid.columns[grid.cells[row].indexOf(cell)]);
    return [...columns, grid.rows[row]].join(" ");
  }

  /** The names of those who are aimed at. One who has left the field no longer is. */
  get targets() {
    const here = Object.values(this.combatants).filter(onField);
    return this.plan.targets.flatMap((id) => here.find((who) => who.id === id)?.name ?? []);
  }

  set targets(names) {
    this.plan.targets = names.map((name) => this.combatants[name].id);
  }

  get fields() {
    const { settings, asides } = this.hand;
    return shownFields(settings[this.plan.action] ?? {}, asides, this.plan);
  }

  /** Whether a click on a combatant aims the action. */
  get aiming() {
    return Boolean(this.action) && !["place", "nobody"].includes(this.action?.aim ?? "");
  }

  get ready() {
    const { action, plan } = this;
    if (!action || missing(this.fields)) return false;
    if (action.aim === "place") return this.places.includes(plan.place);
    return !this.aiming || action.target_optional || this.targets.length > 0;
  }

  /** @type {string[] | undefined} */
  #candidates;

  /** Those who can be picked for the planned action, as everyone who is aimed at can. */
  get candidates() {
    this.#candidates ??= this.action ? this.#findCandidates(this.action) : [];
    return this.#candidates;
  }

  /** @param {ActionView} action */
  #findCandidates(action) {
    /** @param {string} name */
    const rank = (name) => {
      const index = action.targets.indexOf(name);
      return index < 0 ? action.targets.length : action.purpose === "heal" ? index : 0;
    };
    const anyone = action.aim === "anyone" || action.area;
    return Object.values(this.combatants)
      .filter(onField)
      .filter(
        (who) =>
          anyone ||
          (action.aim === "ally") === (who.side === this.me.side) ||
          this.plan.targets.includes(who.id),
      )
      .map((who) => who.name)
      .sort((a, b) => rank(a) - rank(b) || byName(a, b));
  }

  /** @param {string} name */
  canAimAt(name) {
    const { action } = this;
    const { side, status, place } = this.combatants[name];
    // An area may catch friends too, who are never among its usual targets.
    const friend = action?.area && action.aim === "enemy" && side === this.me.side;
    const legal = action?.aim === "anyone" || (friend && status === "standing");
    const inReach = BANDS.indexOf(this.hand.distances[place]) <= BANDS.indexOf(action?.reach ?? "");
    return Boolean(action?.targets.includes(name)) || Boolean(legal && inReach);
  }

  /** @type {string[] | undefined} */
  #weighed;

  /**
   * For the GM, what the planned action would do to this one.
   * @param {string} name
   */
  fateOf(name) {
    const { action, gm } = this;
    if (!action || !gm || action.aim === "anyone") return undefined;
    this.#weighed ??= this.candidates.filter((own) => this.canAimAt(own)).slice(0, MOST_WEIGHED);
    return this.#weighed.includes(name) ? gm.odds(this.act([name]))?.after?.[name] : undefined;
  }

  /**
   * Whom the planned area would catch in a place: those who are ticked, and then the next in reach.
   * @param {string} place
   */
  caughtAt(place) {
    const { action, targets } = this;
    if (!action?.catches) return [];
    return this.candidates
      .filter((name) => action.targets.includes(name) && this.combatants[name].place === place)
      .sort((a, b) => Number(targets.includes(b)) - Number(targets.includes(a)))
      .slice(0, action.catches);
  }

  /** @param {string} place */
  catchAt(place) {
    const caught = this.caughtAt(place);
    if (caught.length) this.targets = caught;
  }

  /** @param {CombatantView} who The first attack that reaches them, while nothing is planned. */
  attackOn({ name }) {
    const fits = (/** @type {ActionView} */ own) =>
      own.purpose === "attack" && own.targets.includes(name);
    return this.action ? undefined : this.hand.actions.find(fits);
  }

  /** @param {CombatantView} who */
  attack(who) {
    const action = this.attackOn(who);
    if (!action) return;
    this.choose(action);
    this.targets = [who.name];
  }

  /**
   * The target that an action's headline odds are for. Healing goes by need alone.
   * @param {ActionView} action
   */
  likely({ targets, purpose }) {
    const inMind = purpose === "heal" ? [] : [this.gm?.selected, this.targets[0]];
    return inMind.find((name) => name && targets.includes(name)) ?? targets.at(0);
  }

  /**
   * An area starts with nobody, since whoever is caught must be chosen on purpose.
   * @param {ActionView} action
   */
  choose(action) {
    const { plan } = this;
    plan.stopSearch();
    Object.assign(plan, { joined: [], guessed: false });
    if (action.name === plan.action) return;
    const inGrid = this.cells.length > 0 && this.hand.grid?.cells.flat().includes(action.name);
    const target = action.area ? undefined : this.likely(action);
    const place = action.aim === "place" ? plan.place : "";
    if (!inGrid) this.targets = target ? [target] : [];
    Object.assign(plan, { action: action.name, place, naming: false });
    if (!inGrid) Object.assign(plan, { settings: {}, typed: new Set() });
  }

  /** @param {number} number The key that was pressed. 0 is for all that have none. */
  chooseNumber(number) {
    const action = this.hand.actions.find((own) => own.number === number);
    if (action) this.choose(action);
    else if (number === 0) this.plan.others += 1;
  }

  /** @param {string[]} cells */
  chooseCells([first, ...joined]) {
    const action = this.named(first);
    if (!action) return this.cancel();
    this.choose(action);
    this.plan.joined = joined;
  }

  /** @param {string} cell */
  pickCell(cell) {
    const { cells, hand } = this;
    const sameRow = hand.grid?.cells.some((row) => row.includes(cell) && row.includes(cells[0]));
    if (!(hand.grid && sameRow && this.plan.joining)) this.chooseCells([cell]);
    else if (cells.length < hand.grid.most) this.chooseCells([...cells, cell]);
    else notice(`${hand.actor} can join ${hand.grid.most} at most. Take one off first.`);
  }

  /** @type {(down: number, across: number) => void} */
  moveInGrid(down, across) {
    const rows = this.hand.grid?.cells ?? [];
    const [first] = this.cells;
    const row = rows.findIndex((own) => own.includes(first));
    if (row < 0) return this.chooseCells([rows[0][0]]);
    const next = rows.at((row + down) % rows.length) ?? [];
    this.chooseCells([next.at((rows[row].indexOf(first) + across) % next.length) ?? first]);
  }

  /** The target that the grid's odds are for. */
  get gridTarget() {
    const attacks = this.hand.actions.filter((action) => action.purpose === "attack");
    const aimed = this.action?.purpose === "attack" ? this.targets.at(0) : undefined;
    return aimed ?? attacks.map((action) => this.likely(action)).find(Boolean);
  }

  async findBest() {
    const { plan, gm, gridTarget: target } = this;
    if (!gm || !target) return;
    plan.stopSearch();
    const search = new AbortController();
    const { version } = this.screen.picture;
    plan.search = search;
    try {
      const best = await gm.best(this.hand.actor, target, search.signal);
      if (search.signal.aborted) return;
      if (version !== this.screen.picture.version) {
        notice("The fight moved on while the best was being found.");
      } else if (best.action) {
        this.chooseCells(best.cells.length ? best.cells : [best.action]);
        this.targets = [target];
      } else notice(`No attack can be used on ${target} now.`);
    } finally {
      if (plan.search === search) plan.search = null;
    }
  }

  /** Go back one step. */
  cancel() {
    const { plan } = this;
    plan.stopSearch();
    if (plan.naming) plan.naming = false;
    else Object.assign(plan, { action: "", joined: [], targets: [], place: "", settings: {} });
  }

  /** @param {string} name */
  aim(name) {
    const { targets, action } = this;
    const off = targets.includes(name) && (action?.area || action?.target_optional);
    const kept = action?.area ? targets : [];
    this.plan.stopSearch();
    if (onField(this.combatants[name])) {
      this.targets = off ? targets.filter((own) => own !== name) : [...kept, name];
    }
    this.gm?.select(name);
  }

  /**
   * Go to the next or the previous place or target. Returns whether this action has those.
   * @param {1 | -1} by
   */
  step(by) {
    const { action, plan, gm } = this;
    if (action?.aim === "place") moveTo(this, around(this.places, plan.place, by));
    else if (!action || !this.aiming) return false;
    else if (action.area) gm?.select(around(this.candidates, gm.selected, by));
    else this.aim(around(this.candidates, this.targets[0], by));
    return true;
  }

  /**
   * The same choices always give the same keys, so that their odds are asked for once.
   * @type {(action: string, targets: string[], more?: Partial<Act>) => Act}
   */
  plain(action, targets, more = {}) {
    const ids = targets.map((name) => this.combatants[name].id);
    const actor = this.hand.actor_id;
    return { action, actor, joined: [], targets: ids, place: null, settings: {}, ...more };
  }

  act(targets = this.targets) {
    const { action, joined, place } = this.plan;
    const settings = settingsOf(this.fields);
    return this.plain(action, targets, { joined, place: place || null, settings });
  }

  go() {
    if (this.ready) this.screen.giveDraft(this.act(), `${this.hand.actor}: ${this.title}`);
  }

  /** Do what is marked with Enter. */
  enter() {
    if (this.plan.naming) this.save();
    else this.go();
  }

  /** Keep the cells that are picked on the sheet, under the name that has been typed. */
  save() {
    const { plan, hand, cells } = this;
    const { name } = plan;
    if (!name.trim()) return notice("Give it a name first.");
    const take = () => void Object.assign(plan, { naming: false, name: "" });
    const putBack = () => {
      const free = !plan.name && this.cells.length > 0;
      if (free) Object.assign(plan, { naming: true, name });
      return free;
    };
    const command = { save_action: name, cells, actor: hand.actor_id };
    this.screen.give({ command, says: `Save ${this.title} as ${name}`, input: { take, putBack } });
  }

  /** Take the saved action that is picked off the sheet. A seat has no undo, so it is offered. */
  remove() {
    const { screen, hand } = this;
    const [name, actor] = [this.plan.action, hand.actor_id];
    const command = { save_action: name, cells: hand.grid?.saved[name] ?? [], actor };
    const putBack = () => screen.give({ command, says: `Save ${name}` });
    const done = () => notice(`${name} is off ${hand.actor}'s sheet.`, ["Put it back", putBack]);
    screen.give({ command: { remove_action: name, actor }, says: `Remove ${name}`, done });
    this.cancel();
  }
}

/** @type {(list: string[], now: string, by: 1 | -1) => string} */
export function around(list, now, by) {
  const at = list.indexOf(now);
  return list.at(at < 0 ? Math.min(by, 0) : (at + by) % list.length) ?? now;
}
