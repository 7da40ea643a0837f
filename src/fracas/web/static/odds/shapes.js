// A chart as plain shapes, so that the screen and the saved picture are drawn from the same ones.

/**
 * @typedef {{name: string, values: (number | null)[], texts: string[]}} Line
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} subtitle
 * @property {string} along What the `steps` are values of.
 * @property {(number | string)[]} steps
 * @property {string} legend What the lines are values of; empty if their names say it.
 * @property {Line[]} lines
 * @property {boolean} isChance
 * @property {string[]} notes
 *
 * @typedef {[day: string, night: string]} Color
 * @typedef {{color: Color, x: number, y: number, width: number, height: number}} Box
 * @typedef {{color: Color, points: number[][], width: number, dash?: number[]}} Stroke
 * @typedef {{color: Color, corners: number[][]}} Mark
 * @typedef {object} Words
 * @property {Color} color
 * @property {string} text
 * @property {number} x
 * @property {number} y The middle of the line.
 * @property {number} size
 * @property {"start" | "middle" | "end"} anchor
 * @property {boolean} [bold]
 * @typedef {Box | Stroke | Mark | Words} Shape
 * @typedef {{shapes: Shape[], width: number, height: number}} Drawing
 */

/** @type {Record<"ink" | "soft" | "rule" | "blank", Color>} */
export const COLORS = {
  ink: ["#2a211b", "#efe7d8"],
  soft: ["#63564a", "#b2a999"],
  rule: ["#e2d9c4", "#3d3947"],
  blank: ["#ece9e2", "#2d2a35"],
};
/** @type {Color[]} */
const OF_LINES = [
  ["#b3362b", "#f0906a"],
  ["#1767a8", "#74b6f0"],
  ["#2f7a3a", "#92cd83"],
  ["#7a4bb0", "#bfa3ee"],
  ["#9a6a00", "#f0c469"],
  ["#0b7f7c", "#6cc9c0"],
  ["#b02f7d", "#f094c8"],
  ["#4d4d4d", "#cfcfcf"],
];
const DASHES = [[], [7, 4], [2, 4]];
export const MOST_LINES = OF_LINES.length * DASHES.length;
/** The corners and the turn of each line's mark, since color alone must not tell them apart. */
const MARKS = [
  [12, 0],
  [4, 0.5],
  [3, 0],
  [4, 0],
  [3, 0.5],
  [5, 0],
  [3, 0.25],
  [3, 0.75],
];
const TEXT = 13;
export const FONT = 'system-ui, "Segoe UI", "Liberation Sans", sans-serif';
const ruler = document.createElement("canvas").getContext("2d");

/** @type {(text: string, size?: number, bold?: boolean) => number} */
export function widthOf(text, size = TEXT, bold = false) {
  if (!ruler) return text.length * size * 0.6;
  ruler.font = `${bold ? "bold " : ""}${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** @type {(text: string, x: number, y: number, more?: Partial<Words>) => Words} */
export const words = (text, x, y, more) => ({
  color: COLORS.ink,
  size: TEXT,
  anchor: "start",
  text,
  x,
  y,
  ...more,
});

/** @param {Chart} chart */
const figuresOf = (chart) =>
  chart.lines.flatMap((line) => line.values).filter((own) => own !== null);

/**
 * Round values from 0 that take in every figure.
 * @param {Chart} chart
 */
function scaleOf(chart) {
  const figures = figuresOf(chart);
  const low = figures.reduce((least, own) => Math.min(least, own), 0);
  const high = figures.reduce((most, own) => Math.max(most, own), 0) || Number(low === 0);
  const step = roundStep((high - low) / 5);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}

/** @param {number} least */
function roundStep(least) {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * ([1, 2, 5].find((times) => times * unit >= least * (1 - 1e-9)) ?? 10);
}

/** @type {(value: number, chart: Chart) => string} */
const tick = (value, { isChance }) =>
  `${Number((value * (isChance ? 100 : 1)).toPrecision(6))}${isChance ? "%" : ""}`;

/** @type {(line: number, x: number, y: number) => Mark} */
function mark(line, x, y) {
  const [sides, turn] = MARKS[line % MARKS.length];
  const reach = sides > 5 ? 4 : 5.5;
  const angles = Array.from({ length: sides }, (_, at) => (2 * Math.PI * (at + turn)) / sides);
  const corners = angles.map((own) => [x + reach * Math.sin(own), y - reach * Math.cos(own)]);
  return { color: OF_LINES[line % OF_LINES.length], corners };
}

/** @type {(line: number, points: number[][]) => Stroke} */
const stroke = (line, points) => ({
  color: OF_LINES[line % OF_LINES.length],
  dash: DASHES[Math.floor(line / OF_LINES.length)],
  width: 2,
  points,
});

/** @type {(text: string, width: number) => string} */
function cutTo(text, width) {
  const share = width / widthOf(text);
  return share >= 1 ? text : `${text.slice(0, Math.floor(text.length * share) - 2)}…`;
}

/** @type {(chart: Chart, width: number) => Drawing} */
function legendOf({ legend, lines }, width) {
  if (lines.length === 1 && !lines[0].name) return { shapes: [], width, height: 0 };
  /** @type {Shape[]} */
  const shapes = legend ? [words(legend, 0, 10, { bold: true })] : [];
  let [x, y] = [legend ? widthOf(legend, TEXT, true) + 14 : 0, 10];
  for (const [line, { name: whole }] of lines.entries()) {
    const name = cutTo(whole, width - 32);
    const room = 32 + widthOf(name);
    if (x && x + room > width) [x, y] = [0, y + 22];
    const sample = [x, x + 26].map((end) => [end, y]);
    shapes.push(stroke(line, sample), mark(line, x + 13, y), words(name, x + 32, y));
    x += room + 16;
  }
  return { shapes, width, height: y + 20 };
}

/**
 * Numbers that rise stand at their own distances, and anything else at even ones.
 * @type {(steps: Chart["steps"], left: number, right: number) => {xs: number[], labels: Words[]}}
 */
function alongOf(steps, left, right) {
  const numbers = steps.filter((step) => typeof step === "number");
  const rises =
    numbers.length === steps.length && numbers.every((own, at) => !at || own > numbers[at - 1]);
  const places = rises ? numbers : steps.map((_, at) => at);
  const [first, span] = [places[0], places[places.length - 1] - places[0]];
  const widest = steps.reduce((most, step) => Math.max(+most, widthOf(String(step))), 0);
  const margin = Math.max(+widest / 2, (right - left) / steps.length / 2);
  const unit = span ? (right - left - 2 * margin) / span : 0;
  /** @param {number} place */
  const xOf = (place) => (span ? left + margin + (place - first) * unit : (left + right) / 2);
  const xs = places.map(xOf);
  const style = /** @type {const} */ ({ anchor: "middle", color: COLORS.soft });
  const gap = +widest + 10;
  if (rises && xs.some((x, at) => at && x - xs[at - 1] < gap)) {
    const every = Math.max(1, roundStep(gap / unit));
    const start = Math.ceil(first / every);
    const count = Math.floor((first + span) / every) - start + 1;
    const round = Array.from({ length: count }, (_, at) => (start + at) * every);
    return { xs, labels: round.map((own) => words(String(own), xOf(own), 0, style)) };
  }
  // Words that would run into each other take turns on several rows.
  const rows = rises || !span ? 1 : Math.min(steps.length, Math.ceil(gap / unit));
  const labels = steps.map((step, at) => words(String(step), xs[at], (at % rows) * 16, style));
  return { xs, labels };
}

/**
 * One line would hide another that has the same figures, so they share it.
 * @param {Line[]} lines
 */
function distinct(lines) {
  /** @type {Map<string, Line>} */
  const found = new Map();
  for (const line of lines) {
    const same = found.get(line.values.join());
    found.set(line.values.join(), same ? { ...same, name: `${same.name} = ${line.name}` } : line);
  }
  return [...found.values()];
}

/**
 * A line has a gap where there is no figure. With `columns`, the one line is drawn as bars.
 * @type {(chart: Chart, width: number, columns?: boolean) => Drawing}
 */
export function lineChart(chart, width, columns = false) {
  const lines = distinct(chart.lines);
  const { shapes, height: under } = legendOf({ ...chart, lines }, width);
  const scale = scaleOf(chart);
  const left = Math.max(...scale.map((own) => widthOf(tick(own, chart)))) + 10;
  const [top, right] = [under + 34, width - 4];
  const bottom = top + Math.min(320, width * 0.7);
  const [least, most] = [scale[0], scale[scale.length - 1]];
  /** @param {number} value */
  const yOf = (value) => bottom - ((value - least) / (most - least)) * (bottom - top);
  shapes.push(words(chart.isChance ? "Chance" : "Mean", 0, under + 10, { bold: true }));
  for (const value of scale) {
    const points = [left, right].map((x) => [x, yOf(value)]);
    shapes.push({ color: value ? COLORS.rule : COLORS.soft, width: 1, points });
    const style = /** @type {const} */ ({ anchor: "end", color: COLORS.soft });
    shapes.push(words(tick(value, chart), left - 8, yOf(value), style));
  }
  const { xs, labels } = alongOf(chart.steps, left, right);
  const foot = bottom + 40 + Math.max(0, ...labels.map(({ y }) => y));
  shapes.push(...labels.map((own) => ({ ...own, y: own.y + bottom + 16 })));
  shapes.push(words(chart.along, (left + right) / 2, foot, { anchor: "middle", bold: true }));
  for (const [at, x] of xs.entries()) {
    if (lines.some(({ values }) => values[at] === null)) {
      shapes.push(words("n/a", x, bottom - 10, { anchor: "middle", color: COLORS.soft }));
    }
  }
  const apart = xs.reduce((gap, x, at) => (at ? Math.min(gap, x - xs[at - 1]) : gap), 60);
  for (const [line, { values }] of lines.entries()) {
    /** @type {number[][][]} */
    const runs = [[]];
    for (const [at, value] of values.entries()) {
      if (value === null) runs.push([]);
      else runs[runs.length - 1].push([xs[at], yOf(value)]);
    }
    if (columns) {
      const wide = Math.max(1, apart * 0.85);
      for (const [x, y] of runs.flat()) {
        shapes.push({ color: OF_LINES[0], x: x - wide / 2, y, width: wide, height: yOf(0) - y });
      }
      continue;
    }
    for (const run of runs) {
      const marked = apart >= 9 || run.length === 1 ? run : [];
      shapes.push(stroke(line, run), ...marked.map(([x, y]) => mark(line, x, y)));
    }
  }
  return { shapes, width, height: foot + 12 };
}

/**
 * The color of a figure, from the chart's least to its greatest. Dark text can be read on all.
 * @param {Chart} chart
 */
export function heatOf(chart) {
  const sorted = figuresOf(chart).sort((one, other) => one - other);
  const [low = 0, high = 0] = [sorted.at(0), sorted.at(-1)];
  /** @param {number} value */
  const color = (value) => {
    const share = high > low ? (value - low) / (high - low) : 0;
    const parts = [90, 160, 230].map((end) => Math.round(247 + (end - 247) * share));
    return `rgb(${parts.join(" ")})`;
  };
  return { low, high, color };
}

/** @type {(chart: Chart) => Drawing} */
export function heatMap(chart) {
  const { steps, lines, along, legend } = chart;
  const { low, high, color } = heatOf(chart);
  const texts = lines.flatMap((line) => [line.name, ...line.texts]);
  const cell = Math.max(56, ...texts.map((text) => widthOf(text) + 16));
  const left = Math.max(...[along, ...steps].map((own) => widthOf(String(own), TEXT, true))) + 14;
  const [top, tall, middle] = [legend ? 48 : 24, 28, /** @type {const} */ ("middle")];
  const right = left + cell * lines.length;
  /** @type {Shape[]} */
  const shapes = [words(along, left - 10, top - 12, { anchor: "end", bold: true })];
  shapes.push(words(legend, left, 10, { bold: true }));
  for (const [row, step] of steps.entries()) {
    shapes.push(words(String(step), left - 10, top + (row + 0.5) * tall, { anchor: "end" }));
  }
  /** @type {(value: number | null) => Color} */
  const fill = (value) => (value === null ? COLORS.blank : [color(value), color(value)]);
  for (const [column, { name, values, texts }] of lines.entries()) {
    const x = left + column * cell;
    shapes.push(words(name, x + cell / 2, top - 12, { anchor: middle }));
    for (const [row, value] of values.entries()) {
      const y = top + row * tall;
      shapes.push({ color: fill(value), x, y, width: cell - 1, height: tall - 1 });
      shapes.push(words(texts[row], x + cell / 2, y + tall / 2, { anchor: middle }));
    }
  }
  const y = top + steps.length * tall + 24;
  const all = lines.flatMap((line) => line.values);
  const ends = [low, high].map(
    (own) => lines.flatMap((line) => line.texts)[all.indexOf(own)] ?? "",
  );
  const start = left + widthOf(ends[0]) + 8;
  for (let part = 0; part < 20; part++) {
    const own = fill(low + ((high - low) * part) / 19);
    shapes.push({ color: own, x: start + part * 8, y: y - 6, width: 9, height: 12 });
  }
  shapes.push(words(ends[0], left, y), words(ends[1], start + 168, y));
  const width = Math.max(right, start + 240, left + widthOf(legend, TEXT, true));
  return { shapes, width, height: y + 12 };
}
