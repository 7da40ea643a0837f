// The pane in which the game's foes and the GM's own are searched, looked at and put on a side.

/** @import { Foe, Game } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
import { choiceFor } from "../forms/choices.js";
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, field, label, select, textBox, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { bringConditions, keptAs, madeUpOn } from "./conditions.js";
import { dropFromGoals } from "./goals.js";
import { same } from "./names.js";
import { askInOrder } from "./order.js";
import { entriesOf, memberName, membersOf, sideName, spliceSide } from "./sides.js";
import { isMap, Spot } from "./spot.js";

/** Three quick presses are three foes. */
const REPEATS = { "data-repeats": true };

export class FoeSearch {
  words = "";
  role = "";
  rank = "";
  /** The key of the foe whose numbers are open. */
  open = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @type {Query<Foe[]>} */
    this.all = new Query(signal);
    /** @type {Query<Foe[]>} */
    this.found = new Query(signal);
    /** @type {Query<string[]>} */
    this.numbers = new Query(signal);
  }
}

/** @param {Foe} foe */
const keyOf = ({ name, kept }) => `${kept} ${name}`;

/** @type {(editor: Editor, index: number) => Child} */
export const bestiaryButton = (editor, index) =>
  button(
    "+ From the bestiary",
    () => {
      editor.show({ part: "bestiary", side: index });
      editor.focused = { on: "foes" };
    },
    { "aria-label": `From the bestiary, to ${sideName(editor.sides[index])}`, class: "quiet" },
  );

/** @type {(editor: Editor, game: Game) => Child} */
export function bestiaryPane(editor, game) {
  const { search, changes } = editor.shelves;
  const side = editor.sides[editor.draft.pane.side ?? 0];
  if (!side) return h("p.hint", "Pick a part from the list.");
  const path = { ruleset: game.name };
  /** @type {(query: Query<Foe[]>, words: string) => Query<Foe[]>} */
  const want = (query, words) =>
    query.want([path, words, changes], (signal) =>
      askInOrder("GET /bestiaries/{ruleset}", { path, query: { words }, signal }),
    );
  const all = want(search.all, "").previous ?? [];
  const query = search.words.trim() ? want(search.found, search.words.trim()) : search.all;
  const found = (query.previous ?? all).filter(
    ({ role, rank }) => ["", role].includes(search.role) && ["", `${rank}`].includes(search.rank),
  );
  /** @type {(key: "words" | "role" | "rank") => (value: string) => void} */
  const setter = (key) => (value) => {
    search[key] = value;
  };
  /** @type {(key: "role" | "rank") => Child} */
  const filter = (key) => {
    const values = [...new Set(all.map((foe) => `${foe[key] ?? ""}`))].filter(Boolean);
    values.sort((a, b) => a.localeCompare(b, [], { numeric: true }));
    return field(label(key), select([["", "any"], ...values], search[key], setter(key)));
  };
  const box = textBox(search.words, setter("words"), {
    type: "search",
    maxlength: 200,
    placeholder: "A name, or words of the notes",
    focus: editor.focused.on === "foes" && editor.focused,
  });
  const clear = () => Object.assign(search, { words: "", role: "", rank: "" });
  return [
    h("h2", `From the bestiary, to ${sideName(side)}`),
    h(".foe-search", field("Search", box), filter("role"), filter("rank")),
    query.refusal && h(".trouble", { role: "alert" }, h("p", worded(query.refusal.message))),
    h(
      ".heading",
      h("p.hint", { role: "status" }, query.pending ? "Looking…" : tally(found, all)),
      found.length < all.length && button("Show all", clear, { class: "quiet" }),
    ),
    h(
      "ul.items.foes",
      found.map((foe) => foeView(editor, game, side, foe)),
    ),
    h(
      "p.hint",
      "Those marked Fracas are our own inventions, and unofficial. " +
        "To have a sheet of yours here, press “Keep in the bestiary” on it. " +
        "Start its notes as in “Rank 3 brute.” to give it a rank and a role.",
    ),
  ];
}

/** @type {(found: Foe[], all: Foe[]) => string} */
const tally = (found, all) =>
  all.length
    ? `${found.length} of ${all.length}. Rank 1 is the weakest.`
    : "There are no foes yet.";

/** @type {(editor: Editor, game: Game, side: Spot, foe: Foe) => Child} */
function foeView(editor, game, side, foe) {
  const { search } = editor.shelves;
  const open = search.open === keyOf(foe);
  const flip = () => {
    search.open = open ? "" : keyOf(foe);
  };
  const grade = [foe.rank !== null && `rank ${foe.rank}`, foe.role].filter(Boolean).join(" ");
  return h(
    "li",
    { key: keyOf(foe), "aria-label": `${foe.name}${foe.kept ? ", yours" : ""}` },
    h(
      ".heading",
      h("b", foe.name),
      h("small", grade),
      h("small.whose", { class: foe.kept && "yours" }, foe.kept ? "Yours" : "Fracas"),
    ),
    foe.about && h("p", foe.about),
    h(
      ".heading",
      button(`Numbers ${open ? "▴" : "▾"}`, flip, { key: "numbers", "aria-expanded": open }),
      counter(editor, game, side, foe),
    ),
    open && numbersView(editor, game, foe),
  );
}

/** @type {(editor: Editor, game: Game, foe: Foe) => Child} */
function numbersView({ shelves }, { name: ruleset }, { name, kept }) {
  const { value, refusal } = shelves.search.numbers.want(
    [ruleset, name, kept, shelves.changes],
    (signal) =>
      ask("GET /bestiaries/{ruleset}/numbers", {
        path: { ruleset },
        query: { name, kept },
        signal,
      }),
  );
  if (!value) return h("p.hint", refusal ? worded(refusal.message) : "Looking…");
  return h(
    "ul.foe-numbers",
    value.map((line) => h("li", line)),
  );
}

/**
 * Where a side has this foe. The notes tell it from another sheet of the same name.
 * @type {(side: Spot, foe: Foe) => number}
 */
const placeOf = (side, foe) =>
  membersOf(side).findIndex((member) =>
    member.at("use").text
      ? !foe.kept && same(memberName(member), foe.name)
      : same(memberName(member).replace(/( again)+$/, ""), foe.name.replace(/( again)+$/, "")) &&
        member.at("notes").text === new Spot(foe.sheet).at("notes").text,
  );

/** @type {(editor: Editor, game: Game, side: Spot, foe: Foe) => Child} */
function counter(editor, game, side, foe) {
  const { draft, forms, root, shelves } = editor;
  const { previous: kept = [] } = shelves.conditions(game);
  const place = placeOf(side, foe);
  if (place < 0) {
    const own = foe.kept ? keptAs(kept, madeUpOn(editor, game, [foe.sheet])) : {};
    const first = () => add(editor, side, foe, { ...foe.conditions, ...own });
    return h(".count", REPEATS, button("Add", first));
  }
  const count = side.at(place, "count").called("the count");
  const number = Number(count.text || 1);
  const whole = Number.isInteger(number);
  const fewer = () =>
    draft.step(`one ${foe.name} fewer`, () => {
      if (number > 1) return count.set(`${number - 1}`);
      const name = memberName(side.at(place));
      spliceSide(side, place, 1);
      notice(dropFromGoals(root, game, [name]));
    });
  const more = () => draft.step(`one more ${foe.name}`, () => count.set(`${number + 1}`));
  return h(
    ".count",
    REPEATS,
    forms.slot(count),
    button("−", fewer, { "aria-label": "One fewer", disabled: !whole }),
    textBox(count.text, (text) => count.set(text || undefined), {
      "aria-label": "How many, or dice",
      placeholder: "1",
    }),
    button("Add", more, { disabled: !whole }),
  );
}

/** @type {(editor: Editor, side: Spot, foe: Foe, conditions: Record<string, unknown>) => void} */
function add({ draft, root, sides }, side, foe, conditions) {
  const sheet = new Spot(structuredClone(foe.sheet));
  const taken = sides.flatMap(membersOf).map(memberName);
  let { name } = foe;
  while (taken.some((own) => same(own, name))) name += " again";
  sheet.at("name").set(name);
  sheet.at("count").set("1");
  sheet.at("at").set(side.at(0, "at").value);
  const known = draft.checked?.choices.game_condition ?? [];
  const lacking = Object.entries(conditions).filter(([own]) => !choiceFor(known, own));
  draft.step(`adding ${name}`, () => {
    spliceSide(side, entriesOf(side).length, 0, sheet.value);
    bringConditions(root, Object.fromEntries(lacking));
    bringCatalog(root.at("catalog"), new Spot(structuredClone(foe.catalog)));
  });
}

/**
 * What the encounter lacks goes among its own additions, which are its last layer of keys.
 * @type {(catalog: Spot, needs: Spot) => void}
 */
function bringCatalog(catalog, needs) {
  const layers = catalog.items;
  const last = layers.findLastIndex(isMap);
  const own = isMap(catalog.value) ? catalog : catalog.at(last < 0 ? layers.length : last);
  const paths = needs.names.flatMap((key) =>
    isMap(needs.at(key).value) ? needs.at(key).names.map((name) => [key, name]) : [[key]],
  );
  for (const path of paths) {
    const has = layers.some((layer) => new Spot(layer).at(...path).value !== undefined);
    if (!has) own.at(...path).set(needs.at(...path).value);
  }
}
