// A chart as a PNG that stands alone. It is painted, since the page may load no picture of its own.

/** @import { Chart, Drawing, Shape } from "./shapes.js" */
import { COLORS, FONT, widthOf, words } from "./shapes.js";

export const PICTURE_WIDTH = 860;
const MARGIN = 28;
const SHARPNESS = 2;
/** Some phones make no larger canvas. */
const MOST_PIXELS = 16_000_000;

/** @type {(chart: Chart, drawing: Drawing) => Promise<Blob | null>} */
export function pictureOf(chart, drawing) {
  const width = Math.max(drawing.width, 520);
  const head = paragraphs(width, [
    [chart.title, 20, true],
    [chart.subtitle, 14, false],
  ]);
  const notes = [...chart.notes, "Exact odds, from Fracas."];
  const foot = paragraphs(
    width,
    notes.map((note) => [note, 12, false]),
  );
  const parts = [head, drawing, foot];
  const height = parts.reduce((sum, part) => sum + part.height + 12, 2 * MARGIN - 12);
  const scale = Math.min(SHARPNESS, Math.sqrt(MOST_PIXELS / (width + 2 * MARGIN) / height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [(width + 2 * MARGIN) * scale, height * scale];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.translate(MARGIN, MARGIN);
  for (const part of parts) {
    for (const shape of part.shapes) paint(pen, shape);
    pen.translate(0, part.height + 12);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @type {(width: number, texts: [text: string, size: number, bold: boolean][]) => Drawing} */
function paragraphs(width, texts) {
  const shapes = [];
  let height = 0;
  for (const [text, size, bold] of texts.filter(([text]) => text)) {
    const lines = [""];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (lines.at(-1) && widthOf(longer, size, bold) > width) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    const color = bold ? COLORS.ink : COLORS.soft;
    for (const line of lines) {
      shapes.push(words(line, 0, height + size * 0.7, { size, bold, color }));
      height += size * 1.4;
    }
  }
  return { shapes, width, height };
}

/** @type {(pen: CanvasRenderingContext2D, shape: Shape) => void} */
function paint(pen, shape) {
  [pen.fillStyle, pen.strokeStyle] = [shape.color[0], shape.color[0]];
  pen.beginPath();
  if ("text" in shape) {
    pen.font = `${shape.bold ? "bold " : ""}${shape.size}px ${FONT}`;
    pen.textAlign = shape.anchor === "middle" ? "center" : shape.anchor;
    pen.textBaseline = "middle";
    pen.fillText(shape.text, shape.x, shape.y);
  } else if ("points" in shape) {
    for (const [x, y] of shape.points) pen.lineTo(x, y);
    [pen.lineWidth, pen.lineJoin] = [shape.width, "round"];
    pen.setLineDash(shape.dash ?? []);
    pen.stroke();
  } else if ("corners" in shape) {
    for (const [x, y] of shape.corners) pen.lineTo(x, y);
    pen.fill();
  } else {
    pen.fillRect(shape.x, shape.y, shape.width, shape.height);
  }
}
