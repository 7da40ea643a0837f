// A combatant's actions.

/** @import { ActionView } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { Hand } from "./hand.js" */
import { chanceWords, fateWords, harmWords, phrases } from "../../figures/charts.js";
import { button, keyCap } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { usesLeft } from "../items.js";
import { gridView } from "./grid.js";
import { planView } from "./planning.js";

const FRIENDLY = ["heal", "help"];

/**
 * The board lies between the actions and Go, since it is where they are aimed.
 * @type {(hand: Hand, board?: Child) => Child}
 */
export function handView(hand, board) {
  const { grid, actions } = hand.hand;
  const cells = new Set(grid?.cells.flat());
  const listed = actions.filter(({ name, purpose }) => !cells.has(name) && purpose !== "reaction");
  const { goals } = hand.screen.picture.view;
  const atTheWayOut = goals.some(
    ({ kind, side, place }) =>
      kind === "escape" && side === hand.me.side && place === hand.me.place,
  );
  /** @param {ActionView} action */
  const goes = ({ aim, name }) => aim === "place" || (atTheWayOut && name === "escape");
  const others = listed.filter((action) => !action.number && !goes(action));
  const moves = listed.filter(
    (action) => !action.number && goes(action) && (action.aim !== "place" || hand.places.length),
  );
  /** @type {(action: ActionView) => Child} */
  const plain = (action) =>
    button([action.name, hand.gm?.winning.ofAction(hand, action.name)], () => hand.choose(action), {
      key: action.name,
      "aria-pressed": action === hand.action,
      focus: action === [...moves, ...others][0] && hand.plan.others,
    });
  return [
    h(
      ".cards",
      { class: hand.gm && "weighed" },
      listed.filter((action) => action.number).map((action) => card(hand, action)),
    ),
    grid && actions.some((action) => cells.has(action.name)) && gridView(hand, grid),
    moves.length > 0 && h(".row.moves", h("span", `At ${hand.me.place}`), moves.map(plain)),
    others.length > 0 &&
      h(
        "details.more",
        { open: hand.plan.others > 0 },
        h("summary", hand.gm && keyCap(0), "Something else", hand.gm?.winning.ofAny(others)),
        h(".row", others.map(plain)),
      ),
    board,
    planView(hand),
  ];
}

/** @type {(hand: Hand, action: ActionView) => Child} */
function card(hand, action) {
  const { actor } = hand.hand;
  const target = hand.likely(action);
  const asked = target ? hand.gm?.odds(hand.plain(action.name, [target])) : undefined;
  const figures = asked?.after ? asked : undefined;
  const fate = figures?.after?.[target ?? ""];
  const words = [
    ...(FRIENDLY.includes(action.purpose) ? chanceWords(figures) : []),
    ...fateWords(fate),
  ];
  const own = target === actor ? undefined : figures?.after?.[actor];
  const price = own ? [...harmWords(own).slice(0, own.hurt ? 1 : 0), ...own.costs] : [];
  const number = hand.gm && action.number && action.number < 10 && keyCap(action.number);
  const saved = Object.hasOwn(hand.hand.grid?.saved ?? {}, action.name);
  const item = Object.hasOwn(hand.me.items, action.name) && hand.me.items[action.name];
  return button(
    [
      h("span.title", number, h("span", action.name), item && h("em", usesLeft(item.uses))),
      h("small", action.objection ?? ((!saved && !item && figures?.dice) || action.about)),
      words.length > 0 && h("span.fate", h("b", target), phrases(words)),
      price.length > 0 &&
        h("span.fate", { class: !own?.hurt && "cost" }, h("b", actor), phrases(price)),
      figures?.supposing && h("small", `if ${figures.unweighed || "answers are as suggested"}`),
      hand.gm?.winning.ofAction(hand, action.name, target),
    ],
    () => hand.choose(action),
    {
      key: action.name,
      class: action.objection ? "card barred" : "card",
      "aria-pressed": action.name === hand.plan.action,
    },
  );
}
