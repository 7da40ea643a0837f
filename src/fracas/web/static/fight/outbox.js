// Commands on their way to the server. They go in the order in which they were given, and each
// stays on the screen until it is in the fight or has been handed back.

/** @import { Command } from "api" */
import { Refusal } from "../net/refusal.js";
import { attempt } from "../ui/page.js";
import { isTyping } from "./focus.js";

const RETRY_MILLISECONDS = 1000;
/** These answer what is on the screen, and mean nothing once the fight has moved on. */
const OF_THE_MOMENT = ["action", "answer", "dice", "end_turn", "break_off"];
const MOVED_ON = new Refusal({
  error: "stale",
  message: "The fight moved on before this was sent.",
});
const GIVEN_UP = new Refusal({
  error: "given up",
  message: "No answer came, so this may have been done. Look at the log before you send it again.",
});

/**
 * What someone typed or chose for a command.
 * @typedef {object} Input
 * @property {() => void} take Clears it away, so that the next thing can be typed.
 * @property {() => boolean} putBack Shows it again, unless something else has taken its place.
 */

/**
 * @typedef {object} Given
 * @property {Command} command
 * @property {string} says What it is called on the screen, with all that was typed for it.
 * @property {Input} [input]
 * @property {(reply: unknown) => void} [done]
 * @property {{faces: import("./faces.js").Faces, text: string}} [roll] The dice that it gives.
 */

/**
 * @typedef {Given & {
 *   moment: string | null,
 *   version?: number | string,
 *   sent?: Promise<void>,
 *   unanswered?: boolean,
 *   retryNow?: () => void,
 *   stop: AbortController,
 * }} Sending
 * @typedef {{given: Given, refusal: Refusal, shownAgain: boolean, takesEnter: boolean}} Refused
 */

/**
 * @typedef {object} Sender
 * @property {{version: number | string}} picture
 * @property {string} moment
 * @property {string} ahead
 * @property {(command: Command, version: any, signal: AbortSignal) => Promise<unknown>} post
 * @property {() => void} useTypedAhead
 * @property {() => void} dropRefusedDice
 * @property {{forgetPicture: () => void}} stream
 * @property {AbortSignal} signal
 */

export class Outbox {
  /** @type {Sending[]} */
  sending = [];
  /** @type {Refused[]} */
  refused = [];

  /** @param {Sender} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** Whether what is on the screen has been answered, and what comes next is not yet known. */
  get movingOn() {
    return this.sending.some((own) => own.moment && !this.#overtaken(own));
  }

  /**
   * A second press of something that is still on its way is ignored.
   * @param {Given} given
   */
  give({ command, says, input, done, roll }) {
    const moment = OF_THE_MOMENT.some((key) => key in command) ? this.screen.moment : null;
    const same = (/** @type {Sending} */ own) =>
      !this.#overtaken(own) && JSON.stringify(own.command) === JSON.stringify(command);
    if (moment ? this.movingOn : !input && this.sending.some(same)) return false;
    this.refused = this.refused.filter((own) => own.given.input && !own.shownAgain);
    this.sending.push({ command, says, input, done, roll, moment, stop: new AbortController() });
    input?.take();
    this.sendNext();
    return true;
  }

  /** A command carries the version that it follows, so it waits for the one before it to show. */
  sendNext() {
    const next = this.sending.find((own) => !this.#overtaken(own));
    if (!next || next.version !== undefined) return;
    next.version = this.screen.picture.version;
    next.sent = attempt(() => this.#send(next));
  }

  /** Wait until each command is in the fight, or has been handed back. */
  async settled() {
    while (this.sending.length) await this.sending[0].sent;
  }

  /** @param {Refused} refused */
  dismiss(refused) {
    this.refused = this.refused.filter((own) => own !== refused);
  }

  /** @param {Sending} sending */
  giveUp(sending) {
    sending.stop.abort(GIVEN_UP);
    sending.retryNow?.();
  }

  /**
   * The stream can show a command's result before its reply comes, or when that is lost.
   * @param {Sending} sending
   */
  #overtaken({ version }) {
    return version !== undefined && version !== this.screen.picture.version;
  }

  /** @param {Sending} sending */
  async #send(sending) {
    try {
      if (sending.moment && sending.moment !== this.screen.moment) throw MOVED_ON;
      const reply = await this.#untilAnswered(sending);
      this.screen.stream.forgetPicture();
      sending.done?.(reply);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      // A late refusal must not take the keyboard from someone who has gone on to the next thing.
      const takesEnter = !isTyping() && !this.screen.ahead;
      const shownAgain = sending.input?.putBack() ?? false;
      this.refused.push({ given: sending, refusal, shownAgain, takesEnter });
      this.screen.dropRefusedDice();
    } finally {
      this.sending = this.sending.filter((own) => own !== sending);
      this.sendNext();
      this.screen.useTypedAhead();
    }
  }

  /**
   * It always goes with its first version, so it cannot apply twice.
   * @param {Sending} sending
   */
  async #untilAnswered(sending) {
    const signal = AbortSignal.any([sending.stop.signal, this.screen.signal]);
    while (true) {
      try {
        return await this.screen.post(sending.command, sending.version, signal);
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof Refusal && error.unanswered)) throw error;
      }
      sending.unanswered = true;
      await new Promise((resolve) => {
        sending.retryNow = () => resolve(null);
        setTimeout(resolve, RETRY_MILLISECONDS);
      });
    }
  }
}
