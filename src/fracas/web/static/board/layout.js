// Where a board's places, tokens and lines go, in the units of its drawing.

import { arrange } from "./grid.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{a: number, b: number, band: string}} Pair Two places, by number.
 * @typedef {Pair & {from: Point, to: Point, middle: Point}} Line
 * @typedef {object} Needs What one place must have room for.
 * @property {number} notes Lines of text under its heading.
 * @property {number} tokens
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {(Box & {slots: Point[], saying: number})[]} boxes Each with the lines kept for
 *   what it says, so that nothing moves when that changes.
 * @property {Line[]} lines
 * @property {Pair[]} unjoined Those between which no line can be drawn.
 */

export const TOKEN = { width: 54, height: 60 };
/** The height of a place's name, and of each line of text under it. */
export const HEADING = 22;
export const NOTE = 13;
/** In a narrower place, what it says takes two lines. */
const ONE_LINE = 250;
const MARGIN = 3;
const GAP = { x: 38, y: 24 };
/** What a row or a column with no place in it adds to the gap. */
const EMPTY = { x: 22, y: 16 };
const STEPS = new Map(Object.entries({ far: 2, distant: 3 }));
/** No pair further apart in the grid than this many rows can see each other past the rest. */
const MOST_ROWS = 3;

const CROWD = 12;

/**
 * @typedef {"phone" | "side" | "desk" | "tv"} Where
 * @typedef {{width: number, columns: number, silent: boolean}} Room Nobody acts on a silent one.
 */

/**
 * A crowd needs wider places. A TV cannot scroll, so it draws everything smaller instead.
 * @type {(where: Where, tokens: number) => Room}
 */
export function roomFor(where, tokens) {
  const crowd = tokens > CROWD;
  if (where === "tv") return { width: crowd ? 880 : 640, columns: 4, silent: true };
  const [width, columns] = { phone: [360, 2], side: [420, 3], desk: [500, 3] }[where];
  return { width, columns: columns - Number(crowd), silent: false };
}

/**
 * Most redraws ask for just what the last one did.
 * @template {unknown[]} Args
 * @template Result
 * @param {(...args: Args) => Result} work
 * @returns {(...args: Args) => Result}
 */
function keepingLast(work) {
  /** @type {{key: string, result: Result} | undefined} */
  let last;
  return (...args) => {
    const key = JSON.stringify(args);
    if (last?.key !== key) last = { key, result: work(...args) };
    return last.result;
  };
}

const cellsOf = keepingLast((/** @type {string[][]} */ bands, /** @type {number} */ columns) =>
  arrange(bands.length, (a, b) => STEPS.get(bands[a][b]) ?? 1, columns),
);

export const layOut = keepingLast(layoutOf);

/**
 * Where each row or column starts.
 * @type {(used: number[], size: (n: number) => number, axis: "x" | "y") => Map<number, number>}
 */
function startsOf(used, size, axis) {
  const starts = new Map();
  let at = MARGIN;
  for (const [index, n] of used.entries()) {
    if (index) at += GAP[axis] + EMPTY[axis] * (n - used[index - 1] - 1);
    starts.set(n, at);
    at += size(n);
  }
  return starts;
}

/** @param {number[]} all */
const distinct = (all) => [...new Set(all)].sort((a, b) => a - b);

/**
 * @param {string[][]} bands Between each two places.
 * @param {Needs[]} needs
 * @param {Room} room
 * @returns {Layout}
 */
function layoutOf(bands, needs, { width, columns: most, silent }) {
  const cells = cellsOf(bands, most);
  const columns = distinct(cells.map(({ column }) => column));
  const rows = distinct(cells.map(({ row }) => row));
  const gaps = Math.max(...startsOf(columns, () => 0, "x").values()) + MARGIN;
  const narrow = (width - gaps) / columns.length;
  const lefts = startsOf(columns, () => narrow, "x");
  // One that has a row of two to itself is as near to both columns if it fills the row.
  const pairOfColumns = columns.length === 2 && columns[1] - columns[0] === 1;
  const widths = cells.map(({ row }) =>
    pairOfColumns && cells.filter((own) => own.row === row).length === 1
      ? width - 2 * MARGIN
      : narrow,
  );
  const abreast = widths.map((own) => Math.max(1, Math.floor(own / TOKEN.width)));
  const saying = widths.map((own) => (silent ? 0 : own < ONE_LINE ? 2 : 1));
  const tops = needs.map(({ notes }, n) => HEADING + (saying[n] + notes) * NOTE + 2);
  const heights = needs.map(
    ({ tokens }, n) => tops[n] + TOKEN.height * Math.max(1, Math.ceil(tokens / abreast[n])) + 2,
  );
  /** @param {number} row */
  const heightOf = (row) => Math.max(...heights.filter((_, n) => cells[n].row === row));
  const starts = startsOf(rows, heightOf, "y");

  const boxes = cells.map(({ column, row }, n) => {
    const x = widths[n] > narrow ? MARGIN : (lefts.get(column) ?? 0);
    const y = starts.get(row) ?? 0;
    const slots = Array.from({ length: needs[n].tokens }, (_, index) => ({
      x: x + (widths[n] / abreast[n]) * ((index % abreast[n]) + 0.5),
      y: y + tops[n] + TOKEN.height * (Math.floor(index / abreast[n]) + 0.5),
    }));
    return { x, y, width: widths[n], height: heightOf(row), slots, saying: saying[n] };
  });
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN;
  const near = (/** @type {Pair} */ { a, b }) => Math.abs(cells[a].row - cells[b].row) <= MOST_ROWS;
  return { width, height, boxes, ...join(bands, boxes, near) };
}

/** @type {(box: Box, point: Point) => boolean} */
export const holds = (box, { x, y }) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/**
 * The facing points of two stretches: the middle of what they share, or else their nearest ends.
 * @type {(a: number, aSize: number, b: number, bSize: number) => number[]}
 */
function facing(a, aSize, b, bSize) {
  const [low, high] = [Math.max(a, b), Math.min(a + aSize, b + bSize)];
  if (low < high) return [(low + high) / 2, (low + high) / 2];
  return a < b ? [high, low] : [low, high];
}

/** @type {(from: Point, to: Point, share: number) => Point} */
const along = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/**
 * A line is drawn only where it passes no other place, and its label can be read one way only.
 * @param {string[][]} bands
 * @param {Box[]} boxes
 * @param {(pair: Pair) => boolean} mayJoin
 */
function join(bands, boxes, mayJoin) {
  const pairs = bands.flatMap((row, a) =>
    row.slice(a + 1).map((band, n) => ({ a, b: a + 1 + n, band })),
  );
  const candidates = pairs.filter(mayJoin).map((pair) => {
    const [one, other] = [boxes[pair.a], boxes[pair.b]];
    const xs = facing(one.x, one.width, other.x, other.width);
    const ys = facing(one.y, one.height, other.y, other.height);
    const [from, to] = [0, 1].map((end) => ({ x: xs[end], y: ys[end] }));
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return { pair, length, line: { ...pair, from, to, middle: along(from, to, 0.5) } };
  });
  /** @type {Map<Pair, Line>} */
  const drawn = new Map();
  for (const { pair, length, line } of candidates.sort((a, b) => a.length - b.length)) {
    if (length > GAP.x + GAP.y + 2 * EMPTY.x) break;
    const points = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => along(line.from, line.to, share));
    const blocked = boxes.some((box) => points.some((point) => holds(box, point)));
    const unclear = [...drawn.values()].some(({ middle, band }) => {
      const [x, y] = [Math.abs(middle.x - line.middle.x), Math.abs(middle.y - line.middle.y)];
      return x < GAP.x && y < NOTE && (band !== line.band || x + y > 1);
    });
    if (!blocked && !unclear) drawn.set(pair, line);
  }
  return { lines: [...drawn.values()], unjoined: pairs.filter((pair) => !drawn.has(pair)) };
}
