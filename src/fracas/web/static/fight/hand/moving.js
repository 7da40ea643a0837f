// A move that is being planned. Its place is picked on the board.

/** @import { Way } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { Hand } from "./hand.js" */
import { h } from "../../ui/h.js";
import { notice } from "../../ui/notices.js";
import { groundAt, meaning } from "../order.js";

/**
 * A game that does not say what it costs has at least named it.
 * @param {Way} way
 */
export const costOf = ({ cost, action }) => cost || action;

/** @type {(hand: Hand, place: string) => Way[]} */
function waysTo(hand, place) {
  const { ways } = hand.hand;
  return Object.hasOwn(ways, place) ? ways[place].filter((way) => hand.named(way.action)) : [];
}

/**
 * The way that was picked by its button, or that Go would take; else the first that is allowed.
 * @type {(hand: Hand, place: string) => Way | undefined}
 */
export function wayTo(hand, place) {
  const { plan } = hand;
  const ways = waysTo(hand, place);
  const holds = !plan.guessed || plan.place === place;
  const planned = ways.find(({ action }) => holds && action === plan.action);
  return planned ?? ways.find(({ objection }) => !objection) ?? ways.at(0);
}

/** @type {(hand: Hand, place: string) => void} */
export function moveTo(hand, place) {
  const { plan, action: before } = hand;
  const action = hand.named(wayTo(hand, place)?.action ?? "");
  if (!action) return;
  const begun = Object.keys(plan.givenSettings).length > 0 || (before?.area && plan.targets.length);
  if (before && before !== action && begun) {
    return notice(`Finish or cancel ${hand.title} first, so that what you set for it is not lost.`);
  }
  const guessed = plan.guessed || before !== action;
  hand.choose(action);
  Object.assign(plan, { place, guessed });
}

/** @type {(hand: Hand) => Child} */
export function destinationView(hand) {
  const { plan, me, screen } = hand;
  const { view } = screen.picture;
  const way = waysTo(hand, plan.place).find(({ action }) => action === plan.action);
  if (!way) return h("p.hint", "Tap a place on the board.");
  const goal = view.goals.find((own) => own.side === me.side && own.place === plan.place);
  return h(
    ".destination",
    h(
      "p",
      h("b", plan.place),
      ` is ${hand.hand.distances[plan.place]}`,
      way.cost && `: ${way.cost}`,
      ".",
    ),
    way.objection && h("p.warn", `Not by the rules: ${way.objection}.`),
    goal && h("span.meaning", h("span.chip", "goal"), " ", goal.text),
    groundAt(view, plan.place).map(meaning),
  );
}
