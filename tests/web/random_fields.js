// Lays out seeded random fields, and holds each against a search of every arrangement.

import { apart, arrange } from "/static/board/grid.js";
import { layOut, roomFor, TOKEN } from "/static/board/layout.js";

export function check() {
  const BANDS = ["close", "near", "far", "distant"];
  const found = { faults: [], true: 0, untrue: 0, lines: 0, labels: 0 };
  let seed = 1;
  const below = (most) => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };
  const fits = (cells, steps) =>
    cells.every((a, n) =>
      cells.slice(0, n).every((b, m) => Math.min(apart(a, b), 3) === steps[n][m]),
    );
  const canBeTrue = (steps, columns, cells = []) =>
    fits(cells, steps) &&
    (cells.length === steps.length ||
      Array.from({ length: columns * (Math.ceil(steps.length / columns) + 3) }).some((_, at) =>
        canBeTrue(steps, columns, [
          ...cells,
          { column: at % columns, row: Math.floor(at / columns) },
        ]),
      ));
  const overlap = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

  for (let round = 0; round < 240; round++) {
    const count = round ? 2 + below(round % 8 ? 3 : 9) : 60;
    const steps = Array.from({ length: count }, () => Array(count).fill(0));
    for (let a = 0; a < count; a++) {
      for (let b = 0; b < a; b++) steps[a][b] = steps[b][a] = [1, 1, 1, 2, 2, 3][below(6)];
    }
    const needs = steps.map(() => ({ notes: below(3), tokens: below(9) }));
    const room = roomFor(["phone", "side", "desk", "tv"][below(4)], below(30));
    const bands = steps.map((row) => row.map((own) => BANDS[own]));
    const { width, boxes, lines, unjoined } = layOut(bands, needs, room);
    const fault = (what) => found.faults.push([what, room, steps]);

    const told = [...lines, ...unjoined];
    if (new Set(told.map(({ a, b }) => `${a} ${b}`)).size !== (count * (count - 1)) / 2)
      fault("pairs");
    if (told.some(({ a, b, band }) => bands[a][b] !== band)) fault("band");
    if (boxes.some((a, n) => boxes.slice(0, n).some((b) => overlap(a, b)))) fault("overlap");
    if (boxes.some((box) => box.x < 0 || box.x + box.width > width)) fault("outside");
    const spills = (box) => (slot) =>
      slot.x + TOKEN.width / 2 > box.x + box.width + 0.01 ||
      slot.y + TOKEN.height / 2 > box.y + box.height;
    if (boxes.some((box) => box.slots.some(spills(box)))) fault("token");
    found.lines += lines.length;
    found.labels += unjoined.length;
    if (count > 4) continue;
    const isTrue = fits(
      arrange(count, (a, b) => steps[a][b], room.columns),
      steps,
    );
    if (!isTrue && canBeTrue(steps, room.columns)) fault("untrue");
    found[isTrue ? "true" : "untrue"] += 1;
  }
  return found;
}
