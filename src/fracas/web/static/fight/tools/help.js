// The keys, and the commands of the command line.

/** @import { Looked, Verb } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { Query } from "../../net/query.js";
import { ask } from "../../net/requests.js";
import { worded } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { waitingView } from "./waiting.js";

const KEYS = [
  ["1 – 9", "Pick an action or an answer, or type the faces of a roll"],
  ["0", "Move, or something else"],
  ["m", "Move on the board: to the next place, with each press"],
  ["j  k", "Next or previous combatant, or target"],
  ["Space", "Add the selected one to an area, or take them out"],
  ["a", "Aim an area at the selected one's place"],
  ["Arrows  b", "In a grid of attacks: another cell, or the best"],
  ["Enter", "Whatever is marked with it"],
  ["Shift+R", "Let Fracas roll real dice"],
  ["Esc", "Back"],
  ["c", "Winning chances beside each choice, on or off"],
  ["n", "Next turn"],
  ["t  l", "Damage, heal"],
  ["g  i", "Tag or condition, items"],
  ["h  e", "Hide, edit"],
  ["u  Ctrl+Z", "Undo"],
  ["Shift+U", "Undo the whole action"],
  ["/", "The command line"],
  ["?", "This help"],
];

/** @type {(rows: string[][]) => Child} */
const list = (rows) =>
  h(
    "dl.help",
    rows.map(([term, about]) => [h("dt", h("code", term)), h("dd", worded(about))]),
  );

/** @param {readonly Verb[]} verbs */
const rowsOf = (verbs) => verbs.map(({ usage, about }) => [usage, about]);

export class Help {
  /**
   * What `help WORD` has found, which then stands first.
   * @type {Looked | null}
   */
  found = null;

  /** @param {GmScreen} screen */
  constructor({ signal, path }) {
    this.path = path;
    /** @type {Query<Verb[]>} */
    this.query = new Query(signal);
  }

  view() {
    const { path, found } = this;
    const query = this.query.want(true, (signal) => ask("GET /fights/{id}/help", { path, signal }));
    const verbs = query.value ?? [];
    const topics = [...new Set(verbs.map(({ topic }) => topic))].map((topic) => [
      h("h3", topic),
      list(rowsOf(verbs.filter((verb) => verb.topic === topic))),
    ]);
    return [
      found?.asked && [h("h2", `Help on ${found.asked}`), list(rowsOf(found.verbs ?? []))],
      h("h2", "Keys"),
      list(KEYS),
      h("h2", "Commands"),
      list([["[ACTOR:] ACTION [TARGET, ...]", "Act."]]),
      query.value ? topics : waitingView(query),
    ];
  }
}
