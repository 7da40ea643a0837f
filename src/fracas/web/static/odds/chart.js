// A chart on the screen, its numbers, and the ways to take it away.

/** @import { Child } from "../ui/h.js" */
/** @import { Chart, Drawing, Shape } from "./shapes.js" */
import { button, worded } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { PICTURE_WIDTH, pictureOf } from "./picture.js";
import { heatOf, lineChart } from "./shapes.js";

/** What the page's and the card's margins take of the window. */
const MARGINS = 80;
const MOST_ROWS = 2500;

/** @type {(chart: Chart) => Child} */
export function linesView(chart) {
  const width = Math.max(220, Math.min(PICTURE_WIDTH, innerWidth - MARGINS));
  const { shapes, height } = lineChart(chart, width);
  const said = `${chart.title}, by ${chart.along}. The numbers are in the table that follows.`;
  return [
    h(
      "svg.lines",
      { role: "img", "aria-label": said, viewBox: `0 0 ${width} ${height}`, width },
      shapes.map(drawn),
    ),
    h("details.more", h("summary", "The numbers"), numbersView(chart, false)),
  ];
}

/** @param {Shape} shape */
function drawn(shape) {
  const color = `light-dark(${shape.color.join(", ")})`;
  const style = { fill: color };
  if ("text" in shape) {
    const { x, y, size, anchor, bold } = shape;
    const font = { "font-size": size, "text-anchor": anchor, "font-weight": bold && "bold" };
    return h("text", { x, y, style, ...font }, shape.text);
  }
  if ("points" in shape) {
    const pen = { "stroke-width": shape.width, "stroke-dasharray": shape.dash?.join(" ") || null };
    return h("polyline", { points: shape.points.join(" "), style: { stroke: color }, ...pen });
  }
  if ("corners" in shape) return h("polygon", { points: shape.corners.join(" "), style });
  return h("rect", { x: shape.x, y: shape.y, width: shape.width, height: shape.height, style });
}

/**
 * With `shaded` it is the heat map.
 * @type {(chart: Chart, shaded: boolean) => Child}
 */
export function numbersView(chart, shaded) {
  const { along, steps, legend, lines } = chart;
  if (steps.length > MOST_ROWS) return h("p.hint", "They are too many to list. Save the CSV.");
  const { color } = heatOf(chart);
  /** @type {(value: number | null, text: string) => Child} */
  const cell = (value, text) =>
    value === null || !shaded
      ? h("td", { class: value === null && "none" }, text)
      : h("td.shaded", { style: { background: color(value) } }, text);
  const rows = steps.map((step, at) =>
    h(
      "tr",
      h("th", { scope: "row" }, step),
      lines.map(({ values, texts }) => cell(values[at], texts[at])),
    ),
  );
  const names = lines.map(({ name }) => name || (chart.isChance ? "Chance" : "Mean"));
  // Beside many columns, a long name over the rows would leave a phone no room for them.
  const heads = [legend ? h("span.unseen", along) : along, ...names];
  const head = h(
    "tr",
    heads.map((name) => h("th", { scope: "col" }, name)),
  );
  return [
    legend &&
      h("p.axes", h("span", "Down: ", h("b", along)), h("span", "Across: ", h("b", legend))),
    h(
      ".numbers",
      { tabindex: 0, role: "region", "aria-label": chart.title },
      h("table", h("thead", head), h("tbody", rows)),
    ),
  ];
}

/** @type {(chart: Chart) => Child} */
export const notesView = ({ notes }) =>
  h(
    "ul.supposed",
    notes.map((note) => h("li", worded(note))),
  );

/**
 * @param {Chart} chart
 * @param {() => Drawing} draw
 * @param {{markdown: string, csv: string}} texts
 */
export function savingView(chart, draw, { markdown, csv }) {
  const words = `${chart.subtitle} ${chart.title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const name = words?.join("-").slice(0, 100) ?? "odds";
  const savePicture = async () => {
    const picture = await pictureOf(chart, draw());
    if (picture) download(`${name}.png`, picture);
    else notice("This browser cannot make so large a picture. Take fewer values.");
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(markdown);
      notice("Copied as Markdown.");
    } catch {
      // The clipboard is closed to pages from another computer.
      download(`${name}.md`, markdown);
      notice("This browser keeps its clipboard closed, so the Markdown is saved as a file.");
    }
  };
  // Without the mark, Excel reads other letters than ASCII in the local code page.
  const saveCsv = () => download(`${name}.csv`, /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv);
  return h(
    ".row",
    button("Save as a picture", savePicture),
    button("Copy as Markdown", copy),
    button("Save as CSV", saveCsv),
  );
}

/**
 * @param {string} title
 * @param {[value: string, name: string][]} options
 * @param {string} now
 * @param {(value: string) => void} pick
 */
export const choices = (title, options, now, pick) =>
  h(
    ".row.tight",
    { role: "group", "aria-label": title },
    options.map(([own, name]) => button(name, () => pick(own), { "aria-pressed": own === now })),
  );
