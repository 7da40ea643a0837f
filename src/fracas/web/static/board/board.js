// Draws a board. A fight or the editor says what is on it, and what a press or a drop does.

/** @import { Child, Props } from "../ui/h.js" */
/** @import { Layout, Line, Pair, Point } from "./layout.js" */
import { button } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { redraw } from "../ui/page.js";
import { draggable, heldAt, wasDropped } from "./dragging.js";
import { HEADING, holds, layOut, NOTE, roomFor, TOKEN } from "./layout.js";
import { fitted, initials, wrapped } from "./text.js";

/**
 * @typedef {object} Control What a place and a token have in common.
 * @property {string} name
 * @property {string} [label] For a screen reader, after the name.
 * @property {(string | false | undefined)[]} [classes]
 * @property {(() => unknown) | false} [press]
 * @property {boolean} [pressed]
 * @property {{text: string, best?: boolean} | false} [winning]
 *
 * @typedef {object} TokenParts
 * @property {string} id
 * @property {number} [health] A share.
 * @property {boolean} [wounded] For one whose share is a secret.
 * @property {string | false} [odds]
 * @property {string | false} [mark] A sign or two at its side.
 * @property {Drag | false} [drag]
 * @typedef {Control & TokenParts} Token
 *
 * @typedef {object} Drag
 * @property {string} key See `draggable`.
 * @property {(place: string) => unknown} drop
 * @property {boolean} byTouch
 * @property {string} [says] What the other places say while it is held.
 *
 * @typedef {{text: string, kind: string}} Note
 * @typedef {Control & {says: string, notes: Note[], tokens: Token[]}} Place
 *
 * @typedef {object} Field
 * @property {Place[]} places
 * @property {readonly (readonly string[])[]} bands Two places and their band. Any others are near.
 * @property {(a: string, b: string) => boolean} [barred] Whether a barrier stands between them.
 * @property {(a: string, b: string) => unknown} [pressLine]
 * @property {(event: KeyboardEvent, pressed: boolean) => boolean} [leavesKey] To the page.
 * @property {import("./layout.js").Where} [where]
 * @property {Child} [caption]
 */

const RADIUS = 17;
const MOST_LISTED = 6;

const NARROW = matchMedia("(max-width: 720px)");
NARROW.addEventListener("change", redraw);

/** As board.css sets a note of that kind. @param {string} kind */
const fontOf = (kind) => (kind === "goal" ? "bold 11px" : "11px");

/**
 * The notes that a place has in a fight and in the editor alike.
 * @type {(goalsOf: string[], ground: string[]) => Note[]}
 */
export const situationNotes = (goalsOf, ground) => [
  ...goalsOf.map((side) => ({ kind: "goal", text: `⚑ Goal: ${side}` })),
  ...(ground.length ? [{ kind: "ground", text: `▲ ${ground.join(", ")}` }] : []),
];

/** @type {(side: number, hidden: boolean) => (string | false)[]} */
export const sideClasses = (side, hidden) => [
  `side-${Math.min(side, 2)}`,
  side > 0 && "foe",
  hidden && "hidden",
];

/** @type {(field: Field) => Child} */
export function boardView(field) {
  const { places, where = "desk" } = field;
  const tokens = places.flatMap((place) => place.tokens);
  const layout = layOut(
    bandTable(field),
    places.map((place) => ({ notes: place.notes.length, tokens: place.tokens.length })),
    roomFor(NARROW.matches ? "phone" : where, tokens.length),
  );
  const { width, height, boxes, lines } = layout;
  const lifted = tokens.find(({ drag }) => drag && heldAt(drag.key));
  const held = lifted?.drag ? heldAt(lifted.drag.key) : null;
  const placeAt = (/** @type {Point} */ at) => places[boxes.findIndex((box) => holds(box, at))];
  // In this order, Tab goes from each place through those who stand in it.
  const says = (/** @type {Place} */ place) =>
    (lifted?.drag && !place.tokens.includes(lifted) && lifted.drag.says) || place.says;
  const drawn = places.flatMap((place, n) => [
    placeView(field, { ...place, says: says(place) }, boxes[n], (held && placeAt(held)) === place),
    ...place.tokens.map((token, at) => tokenView(field, token, boxes[n].slots[at], placeAt)),
  ]);
  return h(
    "figure.board",
    h(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "The board" },
      lines.map((line) => lineView(field, line)),
      drawn,
      lifted && held && h("g.piece.held", placed(lifted, held), disc(lifted)),
    ),
    h("figcaption", unjoinedView(field, layout), field.caption),
  );
}

/** @param {Field} field */
function bandTable({ places, bands }) {
  const numbers = new Map(places.map(({ name }, n) => [name, n]));
  const table = places.map(() => places.map(() => "near"));
  for (const [one, other, band] of bands) {
    const [a, b] = [numbers.get(one) ?? 0, numbers.get(other) ?? 0];
    [table[a][b], table[b][a]] = [band, band];
  }
  return table;
}

/** @type {(field: Field, control: Control, ...classes: (string | false)[]) => Props} */
function controlProps({ leavesKey }, { name, label, classes = [], press, pressed }, ...more) {
  const props = {
    class: [...classes, ...more].filter(Boolean).join(" "),
    "aria-label": [name, label].filter(Boolean).join(", "),
  };
  if (!press) return { ...props, role: "img" };
  return {
    ...props,
    role: "button",
    tabindex: 0,
    "aria-pressed": pressed,
    onclick: () => wasDropped() || press(),
    onkeydown: (event) => {
      if (!["Enter", " "].includes(event.key) || leavesKey?.(event, Boolean(pressed))) return;
      event.preventDefault();
      return event.repeat || press();
    },
  };
}

/** @type {(text: string, x: number, y: number, kind: string | false) => Child} */
function pill(text, x, y, kind) {
  const width = 7.5 * text.length + 6;
  return h(
    "g.pill",
    { class: kind, transform: `translate(${x} ${y})` },
    h("rect", { x: -width / 2, y: -7.5, width, height: 15, rx: 7.5 }),
    h("text", { y: 4 }, text),
  );
}

/** @type {(winning: Control["winning"], x: number, y: number) => Child} */
const winningPill = (winning, x, y) =>
  winning &&
  pill(`${winning.best ? "★" : ""}${winning.text}`, x, y, winning.best ? "ahead" : "wins");

/** @type {(field: Field, place: Place, box: Layout["boxes"][0], over: boolean) => Child} */
function placeView(field, place, { x, y, width, height, saying }, over) {
  const { name, says, notes, winning } = place;
  const room = width - 12;
  /** @type {(kind: string, text: string, n: number) => Child} */
  const line = (kind, text, n) => h("text", { class: kind, x: 8, y: HEADING + 9 + n * NOTE }, text);
  const label = [says, place.label, ...notes.map(({ text }) => text)].filter(Boolean).join(", ");
  return h(
    "g.place",
    {
      ...controlProps(field, { ...place, label }, over && "over"),
      key: name,
      transform: `translate(${x} ${y})`,
    },
    h("rect", { width, height, rx: 12 }),
    h("text.name", { x: 8, y: 17 }, fitted(name, room - (winning ? 44 : 0), "bold 13px")),
    saying > 0 && wrapped(says, room, "11px", saying).map((text, n) => line("says", text, n)),
    notes.map(({ text, kind }, n) => line(kind, fitted(text, room, fontOf(kind)), saying + n)),
    winningPill(winning, width - 28, 13),
  );
}

/** @type {(token: Token, at: Point) => Props} */
const placed = ({ classes = [] }, { x, y }) => ({
  class: classes.filter(Boolean).join(" "),
  transform: `translate(${x} ${y})`,
});

/** @type {(token: Token) => Child} */
const disc = ({ name, health, wounded }) =>
  h(
    "g",
    { transform: "translate(0 -2)" },
    h("circle.halo", { r: RADIUS + 4 }),
    h("circle.disc", { r: RADIUS - 3.5 }),
    health !== undefined && [
      h("circle.lost", { r: RADIUS - 0.5 }),
      h("circle.health", { r: RADIUS - 0.5, pathLength: 1, "stroke-dasharray": `${health} 1` }),
    ],
    wounded && h("path.wound", { d: "M6 -16L17 -5M10 -19L20 -9" }),
    h("text.initials", { y: 4 }, initials(name)),
  );

/**
 * @param {Field} field
 * @param {Token} token
 * @param {Point} at
 * @param {(at: Point) => Place | undefined} placeAt
 */
function tokenView(field, token, at, placeAt) {
  const { id, name, odds, mark, drag, winning } = token;
  const { width, height } = TOKEN;
  /** @param {Point} where */
  const drop = (where) => {
    const place = placeAt(where);
    // A hurried tap slides a little.
    if (place?.tokens.includes(token)) return token.press ? token.press() : undefined;
    return drag && place && drag.drop(place.name);
  };
  return h(
    "g.piece",
    {
      ...placed(token, at),
      ...controlProps(field, token, Boolean(drag) && "loose"),
      ...(drag && draggable(drag.key, drop, drag.byTouch)),
      key: `token ${id}`,
    },
    h("rect", { x: 2 - width / 2, y: 1 - height / 2, width: width - 4, height: height - 2, rx: 8 }),
    disc(token),
    h("text.name", { y: 25.5 }, fitted(name, width - 2, "10px")),
    mark && h("text.mark", { x: -21, y: 11 }, mark),
    odds && pill(odds, 0, -21, "odds"),
    winningPill(winning, 0, 21),
  );
}

/** @type {(field: Field, line: Line) => Child} */
function lineView(field, { a, b, band, from, to, middle }) {
  const [one, other] = [field.places[a].name, field.places[b].name];
  const { pressLine, barred } = field;
  const control = {
    name: `${one} and ${other} are ${band}`,
    label: barred?.(one, other) ? "with a barrier between" : "",
    classes: [band, barred?.(one, other) && "barred"],
    press: pressLine && (() => pressLine(one, other)),
  };
  const { x, y } = middle;
  return h(
    "g.line",
    { ...controlProps(field, control), key: JSON.stringify([one, other]) },
    h("rect", { x: x - 22, y: y - 22, width: 44, height: 44, rx: 8 }),
    h("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
    h("text", { x, y: y + (from.y === to.y ? -5 : 4) }, band),
    barred?.(one, other) &&
      h("path.wall", { d: from.y === to.y ? `M${x} ${y}v18` : `M${x + 18} ${y}h26` }),
  );
}

/**
 * The distances that have no line. Of many, only those are listed that are not near.
 * @type {(field: Field, layout: Layout) => Child}
 */
function unjoinedView({ places, pressLine }, { unjoined }) {
  const listed = unjoined.filter(({ band }) => band !== "near" || unjoined.length <= MOST_LISTED);
  /** @param {Pair} pair */
  const label = ({ a, b, band }) => {
    const [one, other] = [places[a].name, places[b].name];
    const words = h("span", `${one} to ${other}: `, h("b", band));
    return pressLine ? button(words, () => pressLine(one, other), { key: `${a} ${b}` }) : words;
  };
  const rest = listed.length < unjoined.length && h("span", "Any two with no label are near.");
  return unjoined.length > 0 && h("p.distances", listed.map(label), rest);
}
