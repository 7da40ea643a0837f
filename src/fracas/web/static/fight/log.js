// The log, and what the last input changed.

/** @import { Die, LogLine, View } from "api" */
/** @import { Child } from "../ui/h.js" */
import { h } from "../ui/h.js";

/**
 * The fields of a line of the kind `Rolled`. An older Fracas did not save all of them.
 * @typedef {object} Rolled
 * @property {{name: string} | null} who
 * @property {string} purpose
 * @property {string} dice
 * @property {Die[]} pool
 * @property {string} reading
 * @property {string} how
 */

const BETWEEN_THE_LINES = ["RoundBegan", "TurnBegan", "Chose", "NotedPrivately"];

/** @type {(die: Die) => Child} */
function dieView({ face, fate, label, dropped, exploded }) {
  const shown = fate ? ["−", "0", "+"][(face ?? 0) + 1] : face;
  const kinds = [dropped && "dropped", label && "first"].filter(Boolean).join(" ");
  return [h("span.die", { class: kinds, title: label || null }, shown, exploded && "!"), " "];
}

/** @type {(line: LogLine) => Child} */
function wording({ kind, text, fields }) {
  const { who, purpose, dice, pool, reading, how } = /** @type {Partial<Rolled>} */ (fields);
  if (kind !== "Rolled" || !reading || pool?.[0]?.face == null) return text;
  return [
    who ? `${who.name} rolls ${purpose}` : `Roll for ${purpose}`,
    `, ${dice}: `,
    pool.map(dieView),
    `= ${reading}`,
    how !== "rolled" && ` (${how})`,
  ];
}

/**
 * Players get no figure for an enemy's wound, so “is hurt” adds nothing just before “is down”.
 * @param {LogLine[]} lines
 */
const withoutRepeats = (lines) =>
  lines.filter(({ kind, fields }, index) => {
    const next = lines.at(index + 1)?.fields;
    if (kind !== "Hurt" || "amount" in fields || next?.status !== "down") return true;
    return JSON.stringify(next.who) !== JSON.stringify(fields.who);
  });

/** @type {(lines: LogLine[]) => Child} */
export const linesView = (lines) =>
  h(
    "ol.log",
    withoutRepeats(lines).map((line) =>
      h("li", { key: line.number, class: line.kind }, wording(line)),
    ),
  );

/**
 * The box keeps to its end by itself, unless the reader has scrolled up.
 * @type {(lines: LogLine[], before?: Child) => Child}
 */
export function logView(lines, before) {
  const props = { tabindex: 0, role: "region", "aria-label": "Log" };
  return h(".scroll.logbox", props, h("div", before, linesView(lines)));
}

/**
 * The last things that happened, for where the log is not in view.
 * @type {(log: LogLine[], most: number, sinceKind?: string) => Child}
 */
export function latestLines(log, most, sinceKind) {
  const lines = log.slice(log.findLastIndex((line) => line.kind === sinceKind) + 1);
  const told = withoutRepeats(lines)
    .filter((line) => !BETWEEN_THE_LINES.includes(line.kind))
    .slice(-most);
  return h(
    "ol.log.latest",
    told.map((line) => h("li", wording(line))),
  );
}

/**
 * One table of all whose health, status or effects the last input changed.
 * @type {(before: View, after: View) => Child}
 */
export function changeTable(before, after) {
  const earlier = new Map(Object.values(before.combatants).map((who) => [who.id, who]));
  const rows = Object.values(after.combatants).flatMap((who) => {
    const was = earlier.get(who.id);
    if (!was) return [];
    const numbers = Object.keys(who.full)
      .filter((track) => who.tracks[track] !== was.tracks[track])
      .map((track) => `${after.terms[track]} ${was.tracks[track]} → ${who.tracks[track]}`);
    const arrives = was.status === "expected" && who.status === "standing";
    const notes = [
      ...(who.status === was.status ? [] : [arrives ? "arrives" : who.status]),
      ...who.effects
        .map(([name]) => name)
        .filter((name) => !was.effects.some(([old]) => old === name)),
    ];
    if (!numbers.length && !notes.length) return [];
    return h(
      "tr",
      h("th", { scope: "row" }, who.name),
      h("td", numbers.join(", ")),
      h("td", notes.join(", ")),
    );
  });
  return rows.length > 0 && h("table.changes", h("caption.eyebrow", "Just now"), h("tbody", rows));
}
