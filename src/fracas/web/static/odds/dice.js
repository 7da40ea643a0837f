// The odds of any dice, alone or beside others, and a roll of them.

/** @import { DiceChart, ExactDice, DiceRoll } from "api" */
/** @import { Wanted } from "./address.js" */
/** @import { Chart } from "./shapes.js" */
import { histogram, percent, ratio } from "../figures/charts.js";
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, field, form, submit, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { choices, linesView, notesView, savingView } from "./chart.js";
import { answer, COLUMNS, exactTable, IN_BACKGROUND, pairsOf, trouble } from "./exact.js";
import { PICTURE_WIDTH } from "./picture.js";
import { lineChart } from "./shapes.js";

const USUAL_DICE = "2d6";
const MOST_DICE = 8;
/** @type {[string, string][]} */
const WAYS = [
  ["exactly", "Exactly"],
  ["at_least", "At least"],
  ["at_most", "At most"],
];

export class DiceOdds {
  #rolls = 0;
  /** The number of the roll to show, or 0 for none. */
  #roll = 0;
  #boxes = 0;
  /** The key of the box that was last added. */
  #added = 0;

  /**
   * @param {Wanted} wanted By the page's address.
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor({ dice, way }, changed, signal) {
    this.asked = dice.length ? dice : [USUAL_DICE];
    this.typed = this.asked.map((text) => ({ key: ++this.#boxes, text }));
    this.way = way;
    this.changed = changed;
    /** @type {Query<ExactDice>} */
    this.odds = new Query(signal);
    /** @type {Query<DiceChart>} */
    this.chart = new Query(signal);
    /** @type {Query<DiceRoll[]>} */
    this.rolled = new Query(signal);
  }

  wanted() {
    return { dice: this.asked, way: this.way };
  }

  /** @param {boolean} rolling */
  #ask(rolling) {
    for (const query of [this.odds, this.chart]) if (query.refusal) query.forget();
    const typed = this.typed.map(({ text }) => text.trim()).filter(Boolean);
    if (typed.length) this.asked = typed;
    this.#roll = rolling ? ++this.#rolls : 0;
    this.changed();
  }

  view() {
    const [dice, show] = [this.asked, this.way ?? "exactly"];
    const alone = dice.length === 1 && show === "exactly";
    this.odds.want(alone ? dice : null, (signal) =>
      ask("POST /odds/dice", { body: { dice: dice[0] }, signal, ...IN_BACKGROUND }),
    );
    const body = { dice, show };
    const { value: chart } = this.chart.want(alone && !this.odds.value ? null : body, (signal) =>
      ask("POST /odds/dice/table", { body, signal, ...IN_BACKGROUND }),
    );
    const { value: rolls, refusal } = this.rolled.want(this.#roll || null, (signal) =>
      Promise.all(dice.map((own) => ask("POST /rolls", { body: { dice: own }, signal }))),
    );
    const shown = alone ? this.odds : this.chart;
    const ways = choices("The chance of each total", WAYS, show, (way) => {
      this.way = way;
      this.#ask(false);
    });
    return h(
      "section.odds",
      h("h2", "Dice"),
      form(() => this.#ask(false), this.#fields()),
      // Dice that are too many for exact odds can still be rolled.
      h(
        "div",
        { role: "status" },
        rolls?.map(({ expression, results }) =>
          results.map((line) => h("p.pool", rolls.length > 1 && `${expression}: `, line)),
        ),
      ),
      refusal && !shown.refusal && !shown.pending && trouble(refusal.message),
      ways,
      alone
        ? answer(this.odds, (odds) => [figures(odds), h(".saving", chart && saving(chart, true))])
        : answer(this.chart, compared),
    );
  }

  #fields() {
    const several = this.typed.length > 1;
    const boxes = this.typed.map((own, at) => {
      const type = (/** @type {string} */ text) => {
        own.text = text;
      };
      const remove = () => {
        this.typed.splice(at, 1);
        this.#ask(false);
      };
      const box = textBox(own.text, type, { required: !several, focus: own.key === this.#added });
      return h(
        ".dice",
        { key: own.key },
        field(at ? `Dice ${at + 1}` : "Such as 4d6kh3, 3d6! or d20+5 adv", box),
        several && button("×", remove, { class: "quiet", "aria-label": `Remove dice ${at + 1}` }),
      );
    });
    const add = () => {
      this.#added = ++this.#boxes;
      this.typed.push({ key: this.#added, text: "" });
    };
    return h(
      ".row.of-dice",
      boxes,
      submit("Show the odds"),
      button("Roll them", () => this.#ask(true), { "data-repeats": true }),
      this.typed.length < MOST_DICE && button("Compare with other dice", add),
    );
  }
}

/** @type {(reply: DiceChart) => Chart} */
const chartOf = ({ title, totals, lines, notes }) => ({
  title,
  subtitle: lines.map(({ name }) => name).join(", "),
  along: "Total",
  steps: totals,
  legend: "",
  lines: lines.map((own) => ({ ...own, name: `${own.name}, mean ${Number(own.mean.toFixed(2))}` })),
  isChance: true,
  notes,
});

/** @type {(reply: DiceChart, columns?: boolean) => ReturnType<typeof savingView>} */
function saving(reply, columns) {
  const chart = chartOf(reply);
  return savingView(chart, () => lineChart(chart, PICTURE_WIDTH, columns), reply);
}

/** @param {DiceChart} reply */
function compared(reply) {
  const chart = chartOf(reply);
  return [h("h3", chart.title), linesView(chart), notesView(chart), saving(reply)];
}

/** @param {ExactDice} odds */
function figures({ expression, reading, distribution, mean, beyond, higher, equal, lower }) {
  const [pairs, endless] = [pairsOf(distribution), beyond !== "0"];
  const caption = higher ? "Difference" : "Total";
  const summary = higher
    ? Object.entries({ higher, equal, lower })
        .map(([what, chance]) => `${what} ${percent(ratio(chance ?? "0"))}`)
        .join(", ")
    : `mean ${Number(ratio(mean).toFixed(2))}`;
  return [
    h("h3", expression, h("small", summary)),
    reading && h("p", reading),
    histogram(endless ? likely(pairs) : pairs, caption, COLUMNS),
    endless && h("p.hint", "Dice explode without limit. The chart leaves out the rarest totals."),
    exactTable(caption, distribution),
  ];
}

/**
 * Without the long tails of exploding dice, which would squeeze the rest into a few columns.
 * @param {[number, number][]} pairs
 */
function likely(pairs) {
  const least = Math.max(...pairs.map(([, chance]) => chance)) / 200;
  const matters = pairs.map(([, chance]) => chance >= least);
  return pairs.slice(matters.indexOf(true), matters.lastIndexOf(true) + 1);
}
