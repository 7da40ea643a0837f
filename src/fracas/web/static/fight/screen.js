// The state that the GM's screen and a seat have in common. What someone has begun is kept under
// the roll or the moment that it is for, so it does not matter when the news of that comes.

/** @import { Command, Picture, Prompt, PublicPicture } from "api" */
/** @import { Given } from "./outbox.js" */
import { Query } from "../net/query.js";
import { Stream } from "../net/stream.js";
import { guardExits } from "../ui/leaving.js";
import { listen } from "../ui/page.js";
import { Calling } from "./calling.js";
import { Faces } from "./faces.js";
import { inAnotherForm, isTyping } from "./focus.js";
import { Plan } from "./hand/plan.js";
import { Outbox } from "./outbox.js";
import { Typed } from "./typed.js";

/** A command that takes longer is sent again, and the server goes on with the first. */
export const COMMAND_SECONDS = 5;

/** @typedef {Screen<Picture> | Screen<PublicPicture>} AnyScreen */

/** What has been chosen, and not yet sent, at one moment of the fight. */
export class Draft {
  plan = new Plan();
  /** The id of whoever the GM is acting as, in place of the one who is up. */
  acting = "";
  always = false;
  /**
   * Where a question takes any of some dice, the positions of those picked.
   * @type {Set<number>}
   */
  faces = new Set();
  /** Enter was pressed before the suggested answer was known. */
  wantsSuggestion = false;
  /** It is on its way to the server. */
  sent = false;
}

/**
 * Tells a question or a roll from any other, also after it has gained a die.
 * @type {(prompt: Prompt | null, picture: {earlier_rolls: number}) => string}
 */
export const promptId = (prompt, picture) =>
  JSON.stringify(prompt && [prompt.who_id, prompt.name, prompt.options, picture.earlier_rolls]);

/** @template {Picture | PublicPicture} Shown */
export class Screen {
  outbox = new Outbox(this);
  typed = new Typed();
  /** Digits that were typed before the screen showed what they are for. Enter is a new line. */
  ahead = "";
  /** Those that nothing turned out to want. */
  unused = "";
  /**
   * The roll for which a digit was last typed, and when.
   * @type {{faces?: Faces, at: number}}
   */
  lastTyped = { at: 0 };
  /** When Fracas was last told to roll real dice. */
  lastLetRoll = -Infinity;
  /** Whether the focus was moved with Tab, so that Enter and Space are that control's. */
  tabbed = false;
  /** @type {Map<string, Faces>} */
  rolls = new Map();
  /** @type {Map<string, Draft>} */
  #drafts = new Map();

  /**
   * @param {Shown} picture
   * @param {string} address The stream's.
   * @param {AbortSignal} signal
   */
  constructor(picture, address, signal) {
    this.picture = picture;
    this.signal = signal;
    this.calling = new Calling(signal);
    /** @type {Query<import("api").PreviewView>} */
    this.preview = new Query(signal);
    /** @type {Stream<Shown>} */
    this.stream = new Stream(address, (fresh) => this.show(fresh), signal);
    listen("keydown", ({ key }) => key === "Tab" && Object.assign(this, { tabbed: true }), signal);
    listen("pointerdown", () => Object.assign(this, { tabbed: false }), signal);
    const { hash } = location;
    this.mayLeave = guardExits(
      {
        address: () => hash,
        unsaved: () => this.outbox.sending.length > 0 || Boolean(this.faces?.text),
        save: () => this.outbox.settled(),
        warning: () => "What you entered has not reached Fracas yet, and is lost if you leave.",
      },
      signal,
    );
  }

  /** What is being asked, and of whom. It outlasts a note, a wound or an edit. */
  get moment() {
    const { prompt, actor_id: actor, round } = this.picture.view;
    return JSON.stringify([promptId(prompt, this.picture), actor, round]);
  }

  /** The question or roll that this screen may answer. */
  get prompt() {
    return this.picture.view.prompt;
  }

  /**
   * @abstract
   * @param {Command} _command
   * @param {Shown["version"]} _version
   * @param {AbortSignal} _signal
   * @returns {Promise<unknown>}
   */
  post(_command, _version, _signal) {
    throw new TypeError("Each kind of screen has its own route.");
  }

  get draft() {
    const kept = this.#drafts.get(this.moment);
    if (kept && (!kept.sent || this.outbox.movingOn)) return kept;
    const draft = new Draft();
    this.#drafts.set(this.moment, draft);
    return draft;
  }

  /** What has been typed for the open roll, if there is one. */
  get faces() {
    return this.prompt?.dice.length
      ? this.rolls.get(promptId(this.prompt, this.picture))
      : undefined;
  }

  /** What was typed for rolls that are no longer open, and was never sent. */
  get abandoned() {
    return [...this.rolls].filter(([, own]) => own !== this.faces && own.text && !own.sent);
  }

  /** @param {Shown} picture */
  show(picture) {
    this.picture = picture;
    if ("heading" in picture) document.title = `${picture.heading} · Fracas`;
    for (const [moment, draft] of this.#drafts) {
      if (moment !== this.moment && (draft.sent || !draft.plan.begun)) this.#drafts.delete(moment);
    }
    this.#openRoll();
    this.dropRefusedDice();
    this.outbox.sendNext();
    this.useTypedAhead();
  }

  /**
   * Once a roll is no longer open, there is nothing left to mend in dice that were refused for it.
   * Those that only came too late are still told of, as `abandoned`.
   */
  dropRefusedDice() {
    for (const refused of this.outbox.refused) {
      const { roll } = refused.given;
      if (!roll?.text || roll.faces === this.faces || refused.refusal.kind === "given up") continue;
      this.outbox.dismiss(refused);
      if (refused.refusal.kind !== "malformed" || roll.faces.text !== roll.text) continue;
      for (const [id, own] of this.rolls) if (own === roll.faces) this.rolls.delete(id);
    }
  }

  #openRoll() {
    const { prompt, faces } = this;
    for (const [id, own] of this.rolls) if (own !== faces && !own.text) this.rolls.delete(id);
    if (!prompt?.dice.length) return;
    if (faces) faces.prompt = prompt;
    else this.rolls.set(promptId(prompt, this.picture), new Faces(prompt));
    if (!faces && !inAnotherForm()) this.faces?.goTo(0);
  }

  /** @param {Given} given */
  give(given) {
    return this.outbox.give(given);
  }

  /**
   * Give the command that the draft was for. If it is refused, the draft stands as it was.
   * @param {Command} command
   * @param {string} says
   */
  giveDraft(command, says) {
    const { draft, moment } = this;
    const take = () => {
      draft.sent = true;
    };
    const putBack = () => {
      Object.assign(draft, { sent: false, wantsSuggestion: false });
      this.#drafts.set(moment, draft);
      return moment === this.moment;
    };
    return this.give({ command, says, input: { take, putBack } });
  }

  /**
   * @param {Faces} faces
   * @param {string} dice
   */
  giveDice(faces, dice) {
    const { prompt } = faces;
    const take = () => {
      faces.sent = true;
    };
    const putBack = () => {
      faces.sent = false;
      // So that a slip can be typed over.
      if (faces.filled.length && !isTyping()) faces.goTo(faces.firstSlip);
      return true;
    };
    const done = () => {
      for (const [id, own] of this.rolls) if (own === faces) this.rolls.delete(id);
      // An undo may have opened it again by now.
      this.#openRoll();
    };
    const says = `${prompt.who}'s ${prompt.name}: ${faces.text || "rolled by Fracas"}`;
    const command = { dice, actor: prompt.who_id };
    this.give({ command, says, input: { take, putBack }, done, roll: { faces, text: faces.text } });
  }

  /** Enter never has Fracas roll, and never chooses between two readings. */
  enterDice() {
    const { faces } = this;
    if (faces?.complete) this.giveDice(faces, faces.complete);
    else if (faces) faces.asked = true;
  }

  /** Once the screen has moved on, what was typed meanwhile goes to the roll that has come up. */
  useTypedAhead() {
    if (this.outbox.movingOn || !this.ahead) return;
    const { faces } = this;
    const [first, ...later] = this.ahead.split("\n");
    const fits = faces && !faces.text;
    if (fits) faces.append(first);
    if (fits && later.length) this.enterDice();
    const left = fits || this.takeAsKey(first) ? later : [first, ...later];
    // The rest can wait for the next roll only if this one has gone.
    this.ahead = this.outbox.movingOn ? left.join("\n") : "";
    if (!this.ahead) this.unused = [this.unused, ...left].join(" ").trim();
  }

  /**
   * Whether digits that no roll wanted have some other use, which changes nothing in the fight.
   * @param {string} _digits
   */
  takeAsKey(_digits) {
    return false;
  }
}
