// Attacks that stand in a grid, and the actions that are joined from its cells.

/** @import { GridView } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { Hand } from "./hand.js" */
import { percent } from "../../figures/charts.js";
import { button, check, field, keyCap, submit, textBox } from "../../ui/controls.js";
import { h } from "../../ui/h.js";

/** @type {(hand: Hand, grid: GridView, name: string) => Child} */
function cellView(hand, grid, name) {
  const action = hand.named(name);
  if (!action) return h("td");
  const target = hand.gridTarget;
  const weighed = target && !action.objection;
  const figures = weighed ? hand.gm?.odds(hand.plain(name, [target])) : undefined;
  const fate = figures?.after?.[target ?? ""];
  const [first, second] =
    figures?.dice && fate
      ? [percent(figures.chances?.hits ?? 0), `avg ${fate.mean_loss.toFixed(1)}`]
      : grid.brief[name];
  const times = hand.cells.filter((cell) => cell === name).length;
  const shown = [
    h("span.unseen", name),
    h("b", action.objection ? "–" : first || "●"),
    second && h("small", second),
    times > 1 && h("em", `×${times}`),
    target && hand.gm?.winning.ofAct(hand.plain(name, [target])),
  ];
  const props = { class: action.objection ? "cell barred" : "cell", "aria-pressed": times > 0 };
  return h(
    "td",
    button(shown, () => hand.pickCell(name), props),
  );
}

/** @type {(hand: Hand, grid: GridView) => Child} */
export function gridView(hand, grid) {
  const { plan, gm, gridTarget: target } = hand;
  const heads = grid.columns.map((column) => h("th", { scope: "col" }, column));
  const rows = grid.cells.map((cells, index) =>
    h(
      "tr",
      h("th", { scope: "row" }, grid.rows[index]),
      cells.map((name) => cellView(hand, grid, name)),
    ),
  );
  const best = [keyCap("b"), plan.search ? "Finding the best…" : "Find the best"];
  return [
    h(
      "table.pairs",
      { "data-repeats": true },
      h("caption", gm && target ? `Chance to hit ${target}, and the damage` : "Pick a pair"),
      h("thead", h("tr", h("td"), heads)),
      h("tbody", rows),
    ),
    h(
      ".row",
      grid.most > 1 &&
        check("Join several from one row", plan.joining, (on) => (plan.joining = on)),
      gm && target && button(best, () => hand.findBest(), { key: "best" }),
    ),
  ];
}

/**
 * The cells of the planned action, and saving it or taking it off the sheet.
 * @type {(hand: Hand, grid: GridView) => Child}
 */
export function joinedView(hand, grid) {
  const { plan, cells } = hand;
  if (Object.hasOwn(grid.saved, plan.action)) {
    return h(
      ".row.parts",
      button(`Remove this ${grid.word}`, () => hand.remove(), { class: "quiet" }),
    );
  }
  if (!cells.length || !grid.word) return null;
  const parts = cells.map((cell, index) =>
    button(`${cell} ×`, () => hand.chooseCells(cells.filter((_, at) => at !== index)), {
      key: index,
      "aria-label": `Take off ${cell}`,
    }),
  );
  const taken = Object.keys(grid.saved).find(
    (name) => name.toLowerCase() === plan.name.trim().toLowerCase(),
  );
  return [
    h(
      ".row.parts",
      cells.length > 1 && parts,
      !plan.naming && button(`Save this ${grid.word}`, () => (plan.naming = true)),
    ),
    plan.naming &&
      h(
        "form.row.naming",
        { onsubmit: () => hand.save() },
        field(
          `Name of the ${grid.word}`,
          textBox(plan.name, (text) => (plan.name = text), { focus: true }),
        ),
        submit([taken ? `Replace ${taken}` : "Save", hand.gm && keyCap("Enter")]),
        button("Not now", () => hand.cancel()),
      ),
  ];
}
