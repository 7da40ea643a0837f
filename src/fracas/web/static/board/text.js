// Text in a drawing neither wraps nor ends in an ellipsis by itself.

const FAMILY = 'system-ui, "Segoe UI", "Liberation Sans", sans-serif';
const LETTERS = new Intl.Segmenter();
const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** Every redraw asks for the same ones. @type {Map<string, number>} */
const widths = new Map();
const MOST_KEPT = 10_000;

/** @type {(text: string, font: string) => number} */
function widthOf(text, font) {
  const key = `${font} ${text}`;
  if (!widths.has(key)) {
    if (widths.size > MOST_KEPT) widths.clear();
    pen.font = `${font} ${FAMILY}`;
    widths.set(key, pen.measureText(text).width);
  }
  return widths.get(key) ?? 0;
}

/** @param {string} text */
const lettersOf = (text) => [...LETTERS.segment(text)].map((own) => own.segment);

/**
 * As much of it as has room. A number at its end stays, since it tells one from the next.
 * @type {(text: string, width: number, font: string) => string}
 */
export function fitted(text, width, font) {
  if (widthOf(text, font) <= width) return text;
  const [, start, number] = text.match(/^(.*?)( \d+)?$/s) ?? [];
  const letters = lettersOf(start);
  const cut = () => `${letters.join("").trimEnd()}…${number?.trim() ?? ""}`;
  while (letters.length > 1 && widthOf(cut(), font) > width) letters.pop();
  return cut();
}

/** @type {(text: string, width: number, font: string, most: number) => string[]} */
export function wrapped(text, width, font, most) {
  const words = text.split(" ");
  const fits = (/** @type {string} */ start) => fitted(start, width, font) === start;
  const count = words.findLastIndex((_, n) => fits(words.slice(0, n + 1).join(" "))) + 1;
  if (most < 2 || !count || count === words.length) return [fitted(text, width, font)];
  const [first, rest] = [words.slice(0, count), words.slice(count)].map((own) => own.join(" "));
  return [first, ...wrapped(rest, width, font, most - 1)];
}

/**
 * "Goblin 2" as "G2", and "Mira" as "Mi".
 * @param {string} name
 */
export function initials(name) {
  const [first, second = ""] = lettersOf(name);
  return first + (name.match(/ (\d+)$/)?.[1] ?? second.trim());
}
