// A table of an action's odds, while one or two things are varied.

/** @import { ActionIn, ActionTable, Variable, TableFigure } from "api" */
/** @import { Wanted } from "./address.js" */
/** @import { Chart } from "./shapes.js" */
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, check, field, select } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { Axis } from "./axis.js";
import { choices, linesView, notesView, numbersView, savingView } from "./chart.js";
import { answer, IN_BACKGROUND, trouble } from "./exact.js";
import { Fixed } from "./fixed.js";
import { PICTURE_WIDTH } from "./picture.js";
import { heatMap, lineChart, MOST_LINES } from "./shapes.js";

const AS_A_FORECAST = /** @type {const} */ ({ background: "forecast", seconds: 150 });
/** With more lines than this, a heat map is easier to read. */
const FEW_LINES = 6;
const MOST_SHADED = 100;

export class OddsTable {
  #axes;
  #fixing;
  /** What was last asked for: a box that is being typed in does not count yet. */
  #vary;
  #fixed;
  #show;
  #chart;
  #overrule;

  /**
   * @param {Pick<Wanted, "vary" | "fixed" | "show" | "chart" | "overrule">} wanted
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor({ vary, fixed, show, chart, overrule }, changed, signal) {
    this.#axes = [new Axis(vary[0]), new Axis(vary[1])];
    this.#fixing = new Fixed(fixed);
    this.#vary = vary;
    this.#fixed = this.#fixing.texts;
    this.#show = show;
    this.#chart = chart;
    this.#overrule = overrule;
    this.changed = changed;
    /** @type {Query<Variable[]>} */
    this.offers = new Query(signal);
    /** @type {Query<ActionTable>} */
    this.table = new Query(signal);
  }

  get isWanted() {
    return this.#vary.length > 0;
  }

  wanted() {
    return { ...this.#asked, show: this.#show, chart: this.#chart };
  }

  get #asked() {
    return { vary: this.#vary, fixed: this.#fixed, overrule: this.#overrule };
  }

  /** Another encounter has other names and numbers. */
  clear() {
    this.#axes = [new Axis(), new Axis()];
    this.#fixing = new Fixed();
    [this.#vary, this.#fixed, this.#show, this.#chart] = [[], [], undefined, undefined];
    this.offers.previous = undefined;
  }

  /**
   * What was varied of one who has given way to another is now the other's.
   * @param {Map<string, string>} names The new for each old one.
   */
  rename(names) {
    /** @param {string} text */
    const renamed = (text) => {
      const old = [...names.keys()].find((own) => /^[.:]/.test(text.replace(own, "")));
      return old && text.startsWith(old) ? names.get(old) + text.slice(old.length) : text;
    };
    for (const own of [...this.#axes, ...this.#fixing.rows]) own.what = renamed(own.what);
    this.#show &&= renamed(this.#show);
    this.#readAxes();
  }

  #readAxes() {
    if (!this.#axes[0].isPicked) this.#axes.reverse();
    this.#vary = this.#axes.map((axis) => axis.text).filter(Boolean);
    this.#fixed = this.#fixing.texts;
  }

  /** @param {ActionIn | null} action Null while none is picked. */
  controls(action) {
    const { previous: offers = [] } = this.offers.want(action, (signal) =>
      ask("POST /odds/action/variables", { body: action ?? undefined, signal, ...IN_BACKGROUND }),
    );
    const body = action && { ...action, ...this.#asked };
    this.table.want(this.isWanted ? body : null, (signal) =>
      ask("POST /odds/action/table", { body: body ?? undefined, signal, ...AS_A_FORECAST }),
    );
    const done = () => {
      this.#readAxes();
      this.changed();
    };
    const [first, second] = this.#axes;
    const others = (/** @type {Axis} */ own) => offers.filter(({ what }) => what !== own.what);
    const swap = () => {
      this.#axes.reverse();
      done();
    };
    const anyway = (/** @type {boolean} */ on) => {
      this.#overrule = on;
      done();
    };
    return (
      action && [
        first.view("Vary, for a table", others(second), done),
        first.isPicked && [
          second.view("And also vary", others(first), done),
          this.#fixing.view(
            others(first).filter(({ what }) => what !== second.what),
            done,
          ),
          h(
            ".row",
            check("Even where the rules forbid it", this.#overrule, anyway),
            this.#vary.length > 1 && button("Swap the two", swap),
          ),
        ],
      ]
    );
  }

  view() {
    const { refusal } = this.table;
    if (refusal?.kind !== "objection") return answer(this.table, (table) => this.#figures(table));
    return trouble(`${refusal.message} To see the odds, tick “Even where the rules forbid it”.`);
  }

  /** @param {ActionTable} table */
  #figures(table) {
    const find = (/** @type {string | undefined} */ key) =>
      table.figures.find((own) => own.key === key);
    const figure = find(this.#show) ?? find(table.main) ?? table.figures[0];
    const chart = chartOf(table, figure, this.offers.previous ?? []);
    /** @type {[string, string][]} */
    const kinds = [];
    if (chart.lines.length <= MOST_LINES) kinds.push(["lines", "Lines"]);
    if (chart.steps.length <= MOST_SHADED) kinds.push(["heat", "Heat map"]);
    const usual = chart.lines.length > FEW_LINES || typeof chart.steps[0] === "string";
    const liked = this.#chart ?? (usual ? "heat" : "lines");
    const [kind] = kinds.find(([own]) => own === liked) ?? kinds[0];
    const shown = select(
      table.figures.map(({ key, title }) => [key, title]),
      figure.key,
      (key) => {
        this.#show = key;
        this.changed();
      },
    );
    const draw = () => (kind === "heat" ? heatMap(chart) : lineChart(chart, PICTURE_WIDTH));
    return [
      h(
        ".row",
        field("Show", shown),
        choices("Drawn as", kinds, kind, (own) => {
          this.#chart = own;
          this.changed();
        }),
      ),
      h("h3", chart.title, h("small", table.title)),
      kind === "heat" ? numbersView(chart, true) : linesView(chart),
      notesView(chart),
      savingView(chart, draw, { markdown: figure.markdown, csv: table.csv }),
    ];
  }
}

/**
 * The first thing that is varied runs along the chart, and each value of the second is a line.
 * @type {(table: ActionTable, figure: TableFigure, offers: Variable[]) => Chart}
 */
function chartOf(table, figure, offers) {
  /** @param {string} what */
  const named = (what) =>
    offers.find((own) => [what, `*:${what}`].includes(own.what))?.label ?? what;
  const [first, second = ["", [""]]] = Object.entries(table.axes);
  const turned = second[1].length > MOST_SHADED;
  const [[along, steps], [legend, names]] = turned ? [second, first] : [first, second];
  const lines = names.map((name, line) => {
    const cells = steps.map((_, at) =>
      turned ? line * steps.length + at : at * names.length + line,
    );
    return {
      name: String(name),
      values: cells.map((cell) => figure.values[cell]),
      texts: cells.map((cell) => figure.texts[cell]),
    };
  });
  return {
    title: figure.title,
    subtitle: `${table.title} (${table.encounter})`,
    along: named(along),
    steps,
    legend: named(legend),
    lines,
    isChance: figure.is_chance,
    notes: [...figure.reasons, ...table.notes],
  };
}
