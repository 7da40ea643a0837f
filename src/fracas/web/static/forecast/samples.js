// Asking for simulated figures, and showing them with their intervals.

/** @import { Rate } from "api" */
import { Refusal } from "../net/refusal.js";
import { h } from "../ui/h.js";
import { pause } from "../ui/page.js";

/** A quick figure comes first, and then better ones. With fewer, no plans would be tried. */
export const QUICK_FIGHTS = 30;
export const FULL_FIGHTS = 2000;
const STAGES = [QUICK_FIGHTS, 200, FULL_FIGHTS];
/** A figure from fewer fights would only mislead. */
const FEWEST_FIGHTS = 30;
const TOO_SLOW =
  "It is too large, or this computer too busy, to forecast here. " +
  "In a terminal, `fracas sim` takes the time that it needs.";

/** How a forecast is asked for. After 20 seconds the server answers with what it has. */
export const IN_BACKGROUND = /** @type {const} */ ({ background: "forecast", seconds: 60 });

/**
 * The work of a query for a forecast. It waits first, in case more changes are coming.
 * @template {{fights: number}} T
 * @param {number} milliseconds
 * @param {(fights: number, signal: AbortSignal) => Promise<T | undefined>} request
 * @returns {(signal: AbortSignal, meanwhile: (value: T) => void) => Promise<T>}
 */
export const inStages = (milliseconds, request) => async (signal, meanwhile) => {
  await pause(milliseconds, signal);
  /** @type {T | undefined} */
  let best;
  for (const fights of STAGES) {
    const result = answered(await request(fights, signal));
    if (result.fights > (best?.fights ?? FEWEST_FIGHTS - 1)) best = result;
    if (result.fights < fights) break;
    meanwhile(result);
  }
  if (!best) throw new Refusal({ error: "slow", message: TOO_SLOW });
  return best;
};

/**
 * A server that is closing answers with nothing.
 * @type {<T>(reply: T | undefined) => T}
 */
export function answered(reply) {
  if (reply) return reply;
  throw new Refusal({ error: "unanswered", message: "Fracas stopped before it had the figures." });
}

/**
 * How far to trust what a query shows, for the stylesheet.
 * @param {{value: unknown, pending: boolean, refusal: unknown}} query
 */
export function stateOf({ value, pending, refusal }) {
  if (refusal) return "off";
  if (!value) return "old";
  return pending ? "rough" : "settled";
}

/**
 * Never 0% or 100% from a sample, unless the interval says so too. Its bound stands in.
 * @param {Rate} sample
 */
export function percent({ rate, low, high }) {
  const whole = Math.round(rate * 100);
  if (whole === 100 && low < 1) return `>${Math.floor(low * 100)}%`;
  return whole === 0 && high > 0 ? `<${Math.ceil(high * 100)}%` : `${whole}%`;
}

/** @param {Rate} sample */
export const span = ({ low, high }) => `${Math.floor(low * 100)} to ${Math.ceil(high * 100)}%`;

/**
 * The interval, or what stands in for it while a better figure is on its way. An interval covers
 * only the luck of the dice, and the longer run may find a team plan that is worth far more.
 * @type {(result: {fights: number}, win: Rate, query: {pending: boolean}) => string}
 */
export const spanOnceSure = ({ fights }, win, { pending }) =>
  pending && fights < FULL_FIGHTS ? "a first look" : span(win);

export const gauge = (won = 0, drawn = 0) =>
  h(
    ".gauge",
    { "aria-hidden": true },
    h("i.won", { style: { width: `${won * 100}%` } }),
    h("i.drawn", { style: { width: `${drawn * 100}%` } }),
  );
