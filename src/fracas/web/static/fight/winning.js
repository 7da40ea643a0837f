// The deciding side's chance of winning, beside each of its choices. It is off until the GM asks.

/** @import { Act, Picture, WeighedChoice, WinningChances } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Hand } from "./hand/hand.js" */
import { folded } from "../figures/charts.js";
import { answered, IN_BACKGROUND } from "../forecast/samples.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, keyCap, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { pause } from "../ui/page.js";

/** Someone who is going straight on should start no work. */
const SETTLE_MILLISECONDS = 250;

/** @type {(one: string[], other: string[]) => boolean} */
const same = (one, other) => one.length === other.length && one.every((id) => other.includes(id));

/** @param {Act} act Whether it is more than an action and its aim. */
const isAdjusted = (act) => Boolean(act.joined?.length || Object.keys(act.settings ?? {}).length);

export class Winning {
  on = false;
  /**
   * The action that is being planned, if the server would not weigh it unasked.
   * @type {Act | null}
   */
  #also = null;
  /** The one that the latest figures were asked with, as JSON. */
  #askedWith = "null";

  /** @param {AbortSignal} signal The page's. */
  constructor(signal) {
    /** @type {Query<WinningChances>} */
    this.query = new Query(signal);
  }

  /**
   * Call it on each redraw, before any figure is drawn.
   * @param {Picture} picture
   * @param {Hand | null} hand
   */
  follow({ id, version, view }, hand) {
    const inTurn = hand?.me.active && !view.prompt;
    const deciding =
      !view.outcome && !view.between && (hand ? inTurn : view.prompt?.options.length);
    const actor = hand?.hand.actor_id ?? null;
    const key = this.on && deciding ? [id, version, actor] : null;
    this.query.want(key, (signal, meanwhile) =>
      this.#sharpen(id, version, actor, signal, meanwhile),
    );
    const planned = hand?.ready ? hand.act() : null;
    this.#also = planned && !this.#listed(planned) ? planned : null;
    return this;
  }

  /**
   * Each request brings a little more, so the server does nothing once the page stops asking.
   * @param {number} id
   * @param {number} version
   * @param {string | null} actor
   * @param {AbortSignal} signal
   * @param {(value: WinningChances) => void} meanwhile
   * @returns {Promise<never>}
   */
  async #sharpen(id, version, actor, signal, meanwhile) {
    await pause(SETTLE_MILLISECONDS, signal);
    for (let settled = false; ; ) {
      const also = this.#also;
      const askedWith = JSON.stringify(also);
      if (document.hidden || (settled && askedWith === this.#askedWith)) {
        // Not `pause`, which would redraw the page four times a second for nothing.
        await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
        signal.throwIfAborted();
        continue;
      }
      const request = { path: { id }, body: { version, actor, also }, signal, ...IN_BACKGROUND };
      const found = answered(
        await ask("POST /fights/{id}/chances", request).catch((error) => {
          if (!also || !(error instanceof Refusal) || error.unanswered) throw error;
          // Its odds say what is wrong with it, and the other choices keep their figures.
          const body = { version, actor };
          return ask("POST /fights/{id}/chances", { ...request, body });
        }),
      );
      meanwhile(found);
      this.#askedWith = askedWith;
      settled = found.settled;
    }
  }

  /** Best first. */
  get #choices() {
    return this.query.value?.choices ?? [];
  }

  /** Those that are there whatever is being planned, and need no settings. */
  get #plain() {
    return this.#choices.filter(({ added, command }) => !added && !command.settings);
  }

  /** @param {Act} act */
  #listed(act) {
    const targets = act.targets ?? [];
    /** @param {WeighedChoice} choice */
    const fits = ({ command, alike }) =>
      command.action === act.action &&
      (command.place ?? null) === act.place &&
      (same(Object(command).targets ?? [], targets) ||
        (targets.length === 1 && alike.some(({ id }) => id === targets[0])));
    return isAdjusted(act) ? undefined : this.#plain.find(fits);
  }

  /** @param {WeighedChoice} [choice] */
  #words(choice) {
    const anyWorse = this.#choices.some(({ rank }) => rank > 1);
    return choice && { text: choice.figure, best: choice.rank === 1 && anyWorse };
  }

  /**
   * It lies over the edge of its button, and so takes no room.
   * @type {(choice?: WeighedChoice, aim?: string) => Child}
   */
  #figure(choice, aim) {
    const { text, best } = this.#words(choice) ?? {};
    if (!text) return null;
    return h(
      "span.winning",
      { class: best && "ahead" },
      h("span.unseen", best ? "among the best, wins " : "wins "),
      best && h("span", { "aria-hidden": true }, "★ "),
      text,
      aim && ` ${aim}`,
    );
  }

  /** @param {Act} act */
  #weighed(act) {
    const asked = JSON.stringify(act) === this.#askedWith;
    return this.#listed(act) ?? this.#choices.find((own) => asked && own.asked);
  }

  /** @param {Act} act */
  ofAct(act) {
    return this.#figure(this.#weighed(act));
  }

  /** @param {Act} act The same for a board to draw. */
  figureOf(act) {
    return this.#words(this.#weighed(act));
  }

  /**
   * An action at its best. It says at whom, unless the `usual` target is as good.
   * @type {(hand: Hand, action: string, usual?: string) => Child}
   */
  ofAction(hand, action, usual) {
    const best = this.#plain.find((own) => own.command.action === action);
    const aimed = usual ? this.#listed(hand.plain(action, [usual])) : undefined;
    if (!best || !usual || aimed?.rank === best.rank) return this.#figure(best);
    const ids = Object(best.command).targets ?? [];
    const names = Object.values(hand.combatants).flatMap((w) => (ids.includes(w.id) ? w.name : []));
    return this.#figure(best, names.length ? `on ${folded(names)}` : "");
  }

  /** @param {{name: string}[]} actions Some that are folded away, and may hold the best. */
  ofAny(actions) {
    const among = this.#plain.find((own) =>
      actions.some(({ name }) => name === own.command.action),
    );
    return this.#figure(among);
  }

  /** @param {string} option */
  ofAnswer(option) {
    return this.#figure(this.#choices.find(({ command }) => command.answer === option));
  }

  /** @param {string} [actor] The id of one who ends only their part of a shared turn. */
  ofEnd(actor) {
    const ends = this.#choices.filter(({ command }) => command.end_turn);
    return this.#figure(ends.find(({ command }) => command.actor === actor));
  }

  flip() {
    this.on = !this.on;
  }

  switchView() {
    const { value, refusal, pending } = this.query;
    const basis = value?.choices.length ? `${value.side} · ${value.basis}` : "working it out…";
    const state = refusal ? "no figures" : pending ? basis : "only in their own turn";
    return button(
      [h("span", keyCap("c"), " Winning chances"), h("small", this.on ? state : "off")],
      () => this.flip(),
      { key: "winning", class: "quiet winning-switch", "aria-pressed": this.on },
    );
  }

  /** It comes after the buttons, since its length changes. */
  noteView() {
    const { value, refusal } = this.query;
    const text = refusal ? worded(refusal.message) : value?.choices.length ? value.note : null;
    return text && h("p.hint.winning-note", { "data-settled": Boolean(value?.settled) }, text);
  }
}
