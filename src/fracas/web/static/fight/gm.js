// The state of the GM's screen.

/** @import { Advice, CombatantView, Command, Hand as HandData, Picture, View } from "api" */
/** @import { ShownCampaign } from "api" */
/** @import { Watch } from "../campaign/watch.js" */
import { Chances } from "../forecast/chances.js";
import { Query } from "../net/query.js";
import { addressOf, ask } from "../net/requests.js";
import { Hand } from "./hand/hand.js";
import { Odds } from "./hand/odds.js";
import { inOrder } from "./order.js";
import { answer } from "./question.js";
import { COMMAND_SECONDS, Screen } from "./screen.js";
import { Tools } from "./tools/tools.js";
import { Winning } from "./winning.js";

/** @typedef {Watch<ShownCampaign | null> | Watch<ShownCampaign>} AnyWatch */

/** @extends {Screen<Picture>} */
export class GmScreen extends Screen {
  /** On a narrow screen, the part that is shown: `roster`, `desk` or `side`. */
  tab = "desk";
  /** The id of the selected combatant. */
  selectedId = "";
  /** @type {Set<string>} */
  unfolded = new Set();
  /**
   * The fight before the last input.
   * @type {View | null}
   */
  before = null;
  /** Whom the GM last picked of those who share a turn, and in which round. */
  #partner = { id: "", round: 0 };

  /**
   * @param {Picture} picture
   * @param {import("../ui/page.js").Visit} visit
   * @param {AnyWatch} watch Of the campaign that it is part of, if any.
   */
  constructor(picture, { signal, me }, watch) {
    super(picture, addressOf("GET /fights/{id}/events", { path: { id: picture.id } }), signal);
    this.me = me;
    this.watch = watch;
    this.path = { id: picture.id };
    this.chances = new Chances(signal);
    this.odds = new Odds(signal);
    this.winning = new Winning(signal);
    /** @type {Query<Advice>} */
    this.adviceQuery = new Query(signal);
    /** @type {Query<HandData>} */
    this.borrowedQuery = new Query(signal);
    this.tools = new Tools(this);
    this.selectedId = this.#firstTarget()?.id ?? "";
    super.show(picture);
  }

  /** @param {Picture} picture */
  show(picture) {
    const old = this.picture;
    // A reply can be older than what the stream has brought, and the other way round.
    if (picture.version < old.version) return;
    if (picture.version > old.version) this.before = old.view;
    this.picture = picture;
    const newTurn = picture.view.actor_id && picture.view.actor_id !== old.view.actor_id;
    // A form that is open is about whoever is selected.
    if (!this.selected || (newTurn && !this.tools.tool))
      this.selectedId = this.#firstTarget()?.id ?? "";
    super.show(picture);
  }

  /**
   * @param {Command} command
   * @param {number} version
   * @param {AbortSignal} signal
   */
  async post(command, version, signal) {
    const request = {
      path: this.path,
      body: { ...command, version },
      seconds: COMMAND_SECONDS,
      signal,
    };
    const done = await ask("POST /fights/{id}/commands", request);
    this.show(done.picture);
    return done;
  }

  /**
   * For a command that a button gives, with nothing typed for it.
   * @type {(command: Command, says: string) => void}
   */
  run = (command, says) => void this.give({ command, says });

  /** @type {() => unknown} */
  undo = () => this.run({ undo: "input" }, "Undo");

  /** Whether no fight is on, so that there are only heals, items and rests. */
  get outside() {
    return this.picture.view.between || Boolean(this.picture.view.outcome);
  }

  /** Whether its campaign has gone on from it. */
  get isPast() {
    return (this.watch.campaign?.now ?? this.path.id) !== this.path.id;
  }

  get combatants() {
    return inOrder(this.picture);
  }

  /** @returns {CombatantView | undefined} */
  get selected() {
    return this.combatants.find((who) => who.id === this.selectedId);
  }

  #firstTarget() {
    const { view, hand } = this.picture;
    const foes =
      hand?.actions.find((own) => own.purpose === "attack" && own.targets.length)?.target_ids ?? [];
    const id = foes.includes(this.selectedId) ? this.selectedId : (foes[0] ?? view.actor_id);
    return this.combatants.find((who) => who.id === id) ?? this.combatants.at(0);
  }

  /** @param {CombatantView} who A click in the order aims the action that is being planned. */
  pick(who) {
    const { hand } = this;
    if (hand?.aiming) hand.aim(who.name);
    else Object.assign(this, { selectedId: who.id, tab: "side" });
  }

  /** @returns {import("./board.js").Handling} */
  get handling() {
    return {
      selectedId: this.selectedId,
      select: ({ id }) => Object.assign(this, { selectedId: id }),
      put: ({ id, name }, place) => this.run({ move: [id], place }, `Put ${name} at ${place}`),
    };
  }

  /** @param {string} id Or empty, for whoever is up. */
  actAs(id) {
    if (id !== this.draft.acting) this.hand?.cancel();
    this.draft.acting = id;
    const { round } = this.picture.view;
    if (this.combatants.some((who) => who.id === id && who.active)) this.#partner = { id, round };
    this.tab = "desk";
  }

  /**
   * The id of whoever acts in place of the one who is up. In a shared turn, the one whom the GM
   * picked stays on the desk until they are done, or their second action would be another's.
   */
  get acting() {
    const { prompt, round, actor_id: up } = this.picture.view;
    const who = this.combatants.find(({ id }) => id === this.#partner.id);
    const goesOn = who?.active && !who.done && who.status === "standing" && who.id !== up;
    const stays = goesOn && round === this.#partner.round && !prompt && !this.outside;
    return this.draft.acting || (stays ? who.id : "");
  }

  /** While the GM acts out of turn, a question waits behind that. */
  get prompt() {
    return this.draft.acting ? null : this.picture.view.prompt;
  }

  /** The actions on the desk, unless it has a question. Outside a fight, they are whoever heals. */
  get hand() {
    const { view, version, hand: own } = this.picture;
    const { acting } = this;
    const borrowed = this.combatants.find((who) => who.id === acting);
    const { value, previous } = this.borrowedQuery.want(
      borrowed && !this.outside ? [borrowed.id, version] : null,
      async (signal) => {
        const query = { name: borrowed?.name ?? "" };
        const details = await ask("GET /fights/{id}/combatant", { path: this.path, query, signal });
        return /** @type {HandData} */ (details.hand);
      },
    );
    const known = this.outside ? this.tools.recovery.hands : [value, previous];
    const hand = borrowed
      ? known.find((kept) => kept?.actor === borrowed.name)
      : !view.prompt && !this.outside && own;
    this.odds.follow(this.picture);
    if (!hand) return null;
    return new Hand(this, hand, {
      odds: (act, picked) => this.odds.of(act, picked),
      winning: this.winning,
      best: (actor, target, stop) => {
        const signal = AbortSignal.any([this.signal, stop]);
        const request = { path: this.path, query: { actor, target }, signal };
        return ask("GET /fights/{id}/best", { ...request, background: "odds", seconds: 60 });
      },
      selected: this.selected?.name ?? "",
      select: (name) => {
        this.selectedId = view.combatants[name].id;
      },
    });
  }

  /** The odds of the open question's options, and the answer that Enter takes. */
  get advice() {
    const { version } = this.picture;
    const { prompt } = this;
    const query = this.adviceQuery.want(prompt?.options.length ? version : null, async (signal) => {
      const request = { path: this.path, signal, seconds: 60 };
      const advice = await ask("GET /fights/{id}/advice", { ...request, background: "odds" });
      signal.throwIfAborted();
      const current = advice.version === version;
      if (prompt && current && this.draft.wantsSuggestion)
        answer(this, prompt, advice.best ?? prompt.options[0]);
      return advice;
    });
    const advice = query.value?.version === version ? query.value : undefined;
    const settled = advice || (query.refusal && !query.refusal.unanswered);
    return { advice, suggested: settled ? (advice?.best ?? prompt?.options[0]) : undefined };
  }

  /** Do what the screen marks with Enter. */
  enter() {
    const { hand, prompt } = this;
    if (hand) hand.enter();
    else if (this.faces) this.enterDice();
    else if (prompt) {
      const { suggested } = this.advice;
      if (suggested) answer(this, prompt, suggested);
      else if (!this.outbox.movingOn) this.draft.wantsSuggestion = true;
    }
  }

  /** @param {string} digits */
  takeAsKey(digits) {
    const { hand } = this;
    const known = hand?.hand.actions.some((action) => String(action.number) === digits) ?? false;
    if (known) hand?.chooseNumber(Number(digits));
    return known;
  }
}
