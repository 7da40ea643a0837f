// The action that is being planned. Its odds come last, so that nothing moves when they arrive.

/** @import { ActionView, Figures, PreviewView } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { Hand } from "./hand.js" */
import {
  fateRows,
  folded,
  harmWords,
  lossChart,
  percent,
  phrases,
  touched,
} from "../../figures/charts.js";
import { ask } from "../../net/requests.js";
import { button, keyCap } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { adjustView, fieldsView } from "./asides.js";
import { missing } from "./fields.js";
import { joinedView } from "./grid.js";
import { destinationView } from "./moving.js";

/** @type {(hand: Hand, action: ActionView, name: string) => Child} */
function targetChip(hand, action, name) {
  const { gm, targets } = hand;
  const ticked = targets.includes(name);
  const title = h(
    "span.aimed",
    action.area && h("i", { "aria-hidden": true }, ticked ? "☑" : "☐"),
    h("b", name),
    action.area && name === gm?.selected && keyCap("Space"),
  );
  const odds = gm && action.aim !== "anyone" && phrases(harmWords(hand.fateOf(name)).slice(0, 2));
  const chance = !action.area && gm?.winning.ofAct(hand.act([name]));
  return button([title, odds, chance], () => hand.aim(name), {
    key: hand.combatants[name].id,
    class: hand.canAimAt(name) ? "target" : "target barred",
    "aria-pressed": ticked,
  });
}

/**
 * Where there is a board, its tokens are the targets.
 * @type {(hand: Hand, action: ActionView) => Child}
 */
function targetsView(hand, action) {
  const all =
    action.area &&
    action.targets.length > 1 &&
    button("All in reach", () => (hand.targets = action.targets));
  if (hand.screen.picture.board) {
    const how = action.catches ? "Tap a place, or each who is caught." : "Tap a token to aim.";
    const odds = hand.gm && action.purpose === "attack" && " Each shows the chance to hurt them.";
    const space = hand.gm && action.area && [" ", keyCap("Space"), ` ticks ${hand.gm.selected}.`];
    return h(".row", h("p.hint", action.objection ?? [how, odds], space), all);
  }
  const chips = hand.candidates.map((name) => targetChip(hand, action, name));
  return [
    action.objection && h("p.hint", action.objection),
    h("p.eyebrow", action.area ? "Who is caught?" : "On whom?"),
    h(".targets", all, chips),
  ];
}

/**
 * Everyone who is aimed at, or what is still to be chosen.
 * @type {(hand: Hand, action: ActionView) => string}
 */
function aimedAt(hand, action) {
  const { targets, plan } = hand;
  if (action.aim === "place") return plan.place ? `to ${plan.place}` : "Pick a place.";
  if (targets.length) return `on ${folded(targets)}`;
  if (!hand.aiming) return "";
  if (action.target_optional) return "with nobody named";
  return action.area ? "Tick those who are caught." : "Pick a target.";
}

/**
 * A player gets no odds, but may know what their own roll needs.
 * @type {(hand: Hand, wanted: boolean) => PreviewView | undefined}
 */
function preview(hand, wanted) {
  const { preview: query, picture } = hand.screen;
  const body = hand.act();
  query.want(wanted ? [picture.version, body] : null, (signal) =>
    ask("POST /table/preview", { body, signal, background: "odds" }),
  );
  const refusal = query.refusal?.message;
  return refusal ? { dice: "", explanation: "", chances: {}, refusal } : query.value;
}

/**
 * What the roll of an action that is made of its settings needs, as they are filled in.
 * @type {(hand: Hand, figures?: Figures | PreviewView) => Child}
 */
function needsView(hand, figures) {
  const lacking = missing(hand.fields);
  const titles = new Map(hand.fields.map(({ name, title }) => [name, title]));
  // The rules call a setting by its key.
  const refusal = figures?.refusal.replace(/`([^`]+)`/g, (_, key) => titles.get(key) ?? key);
  const chances = Object.entries(figures?.chances ?? {}).map(
    ([what, chance]) => `${what}: ${percent(chance)}`,
  );
  const told = figures
    ? [
        h("p", figures.explanation, " ", refusal && h("span.warn", refusal)),
        h("p", h("b", phrases(chances)), " ", !hand.gm && figures.dice),
      ]
    : h("p", lacking ? `${lacking.title} is still to be chosen.` : "Working it out…");
  return h(".needs", { role: "status", tabindex: 0 }, told);
}

/** @type {(hand: Hand, figures: Figures | undefined, built: boolean) => Child} */
function outlook({ targets }, figures, built) {
  const groups = touched(figures).filter((group) => group.fate.loss.length > 1);
  const first = groups.find(({ names }) => names.some((n) => targets.includes(n))) ?? groups.at(0);
  const anything = figures && (figures.dice || figures.refusal || touched(figures).length > 0);
  return h(
    ".outlook",
    figures &&
      h(
        "div",
        anything && (figures.after || !built) && fateRows(figures),
        figures.dice && h("p.pool", figures.dice),
        !built && figures.explanation && h("p", figures.explanation),
        figures.supposing &&
          h("p.hint", figures.supposing, !figures.unweighed && " That is what Enter would take."),
      ),
    first && lossChart(first.names[0], first.fate),
  );
}

/** @type {(hand: Hand) => Child} */
export function planView(hand) {
  const { plan, gm, action, fields, ready, title } = hand;
  const built = Boolean(action) && fields.some(({ setting }) => setting.needed);
  const own = gm ? undefined : preview(hand, built && !missing(fields));
  if (!action) return null;
  const figures = ready ? gm?.odds(hand.act(), true) : undefined;
  const enter = gm && (() => hand.enter());
  const main = fields.filter(({ setting }) => setting.main);
  const rest = fields.filter(({ setting }) => !setting.main);
  const { grid } = hand.hand;
  const chance = ready && gm?.winning.ofAct(hand.act());
  // The page must not scroll while cells are being picked.
  const key = hand.cells.length ? "" : action.name;
  return h(
    "section.plan",
    {
      key,
      "aria-label": `Plan: ${title}`,
      reveal: !plan.joining,
      class: gm && hand.aiming && "weighed",
    },
    h("h3", title, h("small", plan.joined.length ? "" : action.about)),
    grid && joinedView(hand, grid),
    fieldsView(main, plan, enter),
    action.aim === "place" && destinationView(hand),
    hand.aiming && targetsView(hand, action),
    adjustView(rest, plan, enter),
    h(
      ".go",
      built && needsView(hand, figures ?? own),
      h(
        ".row",
        button(["Go", gm && ready && !plan.naming && keyCap("Enter"), chance], () => hand.go(), {
          class: "primary",
          disabled: !ready,
        }),
        button("Cancel", () => {
          plan.naming = false;
          hand.cancel();
        }),
        h("span.gist", aimedAt(hand, action)),
      ),
    ),
    gm && outlook(hand, figures, built),
  );
}
