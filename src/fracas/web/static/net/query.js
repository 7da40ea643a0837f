// Something that a view wants from the server, and does not wait for.

import { attempt, pause } from "../ui/page.js";
import { Refusal } from "./refusal.js";

export const RETRY_MILLISECONDS = 2000;

/**
 * The view says on each redraw what it wants. If that has changed, the old request is aborted, so a
 * late reply cannot pass for a new one.
 * @template T
 */
export class Query {
  /** @type {T | undefined} */
  value;
  /**
   * The last value of all, to show as out of date while the next is on its way.
   * @type {T | undefined}
   */
  previous;
  /** @type {Refusal | undefined} */
  refusal;
  pending = false;
  #wanted = "null";
  #current = new AbortController();

  /** @param {AbortSignal} signal The page's. */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * @param {unknown} key What is wanted, as plain data; or null for nothing.
   * @param {(signal: AbortSignal, meanwhile: (value: T) => void) => Promise<T>} work
   */
  want(key, work) {
    if (JSON.stringify(key) === this.#wanted) return this;
    this.forget();
    this.#wanted = JSON.stringify(key);
    this.pending = key !== null;
    const signal = AbortSignal.any([this.signal, this.#current.signal]);
    if (this.pending) attempt(() => this.#fetch(work, signal));
    return this;
  }

  /** The next `want` asks afresh. */
  forget() {
    this.#current.abort();
    this.#current = new AbortController();
    Object.assign(this, { value: undefined, refusal: undefined, pending: false });
    this.#wanted = "null";
  }

  /**
   * @param {Parameters<Query<T>["want"]>[1]} work
   * @param {AbortSignal} signal
   */
  async #fetch(work, signal) {
    /** @param {T} value */
    const keep = (value) => {
      signal.throwIfAborted();
      Object.assign(this, { value, previous: value, refusal: undefined });
    };
    do {
      try {
        keep(await work(signal, keep));
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof Refusal)) throw error;
        this.refusal = error;
        if (error.unanswered) await pause(RETRY_MILLISECONDS, signal);
      }
    } while (this.refusal?.unanswered);
    this.pending = false;
  }
}
