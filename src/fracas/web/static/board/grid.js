// Puts places on a grid so that near ones are neighbors, far ones two apart and distant ones three.
// It hangs on their distances alone, so nobody's coming or going rearranges the board.

/** @typedef {{column: number, row: number}} Cell */
/** @typedef {(a: number, b: number) => number} Steps How many cells should lie between two. */

/** Of two arrangements that are as true, the lower wins, and then the one in reading order. */
const ROW_COST = 0.04;
const ORDER_COST = 0.001;
/** Shared out so that a few places are searched in full, and many still take no time. */
const EFFORT = 5000;

/** @type {(a: Cell, b: Cell) => number} */
export const apart = (a, b) => Math.max(Math.abs(a.column - b.column), Math.abs(a.row - b.row));

/**
 * The cell of each of `count` places, by a beam search that adds one place at a time.
 * @type {(count: number, steps: Steps, columns: number) => Cell[]}
 */
export function arrange(count, steps, columns) {
  const rows = Math.ceil(count / columns) + 3;
  const cells = Array.from({ length: rows * columns }, (_, at) => ({
    column: at % columns,
    row: Math.floor(at / columns),
  }));

  /** @type {(taken: Cell[], cell: Cell) => number} */
  function costOfAdding(taken, cell) {
    const n = taken.length;
    const usual = ROW_COST * cell.row + (ORDER_COST * (cell.column + cell.row)) / (n + 1);
    return taken.reduce(
      (sum, own, m) => sum + (Math.min(apart(own, cell), 3) - steps(n, m)) ** 2,
      usual,
    );
  }

  let beam = [{ taken: /** @type {Cell[]} */ ([]), cost: 0 }];
  for (let placed = 0; placed < count; placed++) {
    beam = beam
      .flatMap(({ taken, cost }) =>
        cells
          .filter((cell) => !taken.includes(cell))
          .map((cell) => ({ taken, cell, cost: cost + costOfAdding(taken, cell) })),
      )
      .sort((a, b) => a.cost - b.cost)
      .slice(0, Math.ceil(EFFORT / count ** 2))
      .map(({ taken, cell, cost }) => ({ taken: [...taken, cell], cost }));
  }
  return beam[0].taken;
}
