// What a forecast hangs on: the play, how its fights ended, and the rulings.

/** @import { EditorForecast, Play, RulingsTried } from "api" */
/** @import { Query } from "../net/query.js" */
/** @import { Child } from "../ui/h.js" */
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { percent, span } from "./samples.js";

const UNSETTLED = "In a terminal, `fracas sim --try-rulings` takes the time that it needs.";

/**
 * Each part has a fixed size and scrolls, so that nothing below moves as figures come in.
 * @type {(title: string, content: Child) => Child}
 */
const part = (title, content) =>
  h("div", { tabindex: 0, role: "group", "aria-label": title }, h("p.eyebrow", title), content);

/** @type {(figure: string, ...words: Child[]) => Child} */
const line = (figure, ...words) => h("p.share", h("b", figure), h("span", words));

/** @type {(how: string, play?: Play) => Child} */
const played = (how, play) =>
  line(play ? percent(play.win) : "…", how, play && h("small", ` (${span(play.win)})`));

/** @param {EditorForecast} result */
const playView = ({ play, plans }) => [
  played("played well", play.smart),
  played("played carelessly", play.simple),
  Object.entries(plans).map(([side, { words, tactics }]) =>
    h("p", h("b", `${side}: `), `${words}. `, h("small", "Tactics: ", h("code", tactics))),
  ),
];

/** @param {EditorForecast} result */
const endingsView = ({ endings }) =>
  endings.map(({ winner, words, share }) =>
    line(percent(share), winner === null ? "a draw" : `won by ${winner}`, h("small", `: ${words}`)),
  );

/** @param {Query<RulingsTried>} query */
function rulingsView(query) {
  const { value, refusal, pending } = query;
  if (value) {
    const rest = value.unsettled.length > 0 && h("p", worded(UNSETTLED));
    return [value.words.map((paragraph) => h("p", paragraph)), rest];
  }
  const waiting = pending ? "Trying the other values of each…" : "They are tried next.";
  return [
    h("p.hint", worded(refusal?.message ?? waiting)),
    refusal && !refusal.unanswered && button("Try the rulings again", () => query.forget()),
  ];
}

/** @type {(result: EditorForecast | undefined, rulings: Query<RulingsTried>) => Child} */
export const groundsView = (result, rulings) =>
  h(
    ".grounds",
    { class: !result && "awaited" },
    part(
      "The verdict",
      result && [
        h("p.verdict", [...result.warnings, result.verdict].join(" ")),
        result.rating && h("p", h("small", result.rating)),
      ],
    ),
    part("The play", result && playView(result)),
    part("How it ends", result && endingsView(result)),
    part("Rulings that decide it", result && rulingsView(rulings)),
  );
