// The form of a set of house rules.

/** @import { Game, HouseRules } from "api" */
/** @import { Schema } from "../forms/schema.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { OpenSet } from "./set.js" */
import { conditionFields } from "../editor/conditions.js";
import { faultOf, listed } from "../editor/names.js";
import { rulingsForms } from "../editor/parts.js";
import { choiceFor } from "../forms/choices.js";
import { told } from "../forms/problems.js";
import { button, field, textBox, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";

/** @type {Schema} */
const NOTES = { type: "string", lines: true };

/** @type {(set: OpenSet, game: Game | undefined, kept?: HouseRules) => Child} */
export function formView(set, game, kept) {
  const { forms, root, checked } = set;
  forms.tell({ ...checked });
  const body = game
    ? [
        forms.input(root.at("notes"), NOTES, "Notes"),
        h("h2", "Rulings"),
        h("p.hint", "Change only what your table plays differently. The rest stay as written."),
        rulingsForms(forms, root.at("rulings"), /** @type {Schema} */ (game.schemas.rulings)),
        conditionsView(set, game),
        forms.model(root, { beside: ["ruleset", "notes", "rulings", "conditions", "$schema"] }),
      ]
    : textView(set);
  const lines = forms
    .place(body)
    .map((own) => h("li", !game && own.line && `Line ${own.line}: `, worded(told(own))));
  const { refusal } = set.query;
  const users = kept?.used_by ?? [];
  const name = textBox(set.typed.name, (typed) => set.change({ name: typed }), {
    id: "house-name",
    placeholder: "Such as: Gritty",
  });
  return [
    set.isNew
      ? field("Name", name)
      : h(
          "p.hint",
          users.length
            ? `A change reaches ${listed([...users])}, and any file that names this set.`
            : "To use it, pick it in an encounter's editor or on a campaign's page.",
        ),
    refusal && h(".trouble", { role: "alert" }, h("p", worded(refusal.message))),
    h("div", { role: "status" }, lines.length > 0 && h(".trouble", h("ul", lines))),
    body,
  ];
}

/** For a file that the forms cannot show. @param {OpenSet} set */
const textView = (set) =>
  field(
    "The file",
    h("textarea", {
      rows: 14,
      value: set.typed.text,
      oninput: ({ currentTarget }) => set.change({ text: currentTarget.value, data: null }),
    }),
  );

/** @type {(set: OpenSet, game: Game) => Child} */
function conditionsView(set, game) {
  const { forms, root, checked } = set;
  const table = root.at("conditions");
  const names = table.names.map((name) => name.trim());
  const { known_condition: known = [], game_condition: games = [] } = checked?.choices ?? {};
  /** @param {string} name */
  const add = (name) => {
    const fault = faultOf("condition", name, names);
    notice(fault);
    if (!fault) table.at(name).set({});
  };
  /** @param {string} name */
  const entry = (name) => {
    const spot = table.at(name).called(name);
    const remove = () =>
      set.undoably(`Removed ${name}.`, () => (names.length > 1 ? spot : table).set(undefined));
    return h(
      ".entry.own",
      { key: name, role: "group", "aria-label": name },
      h(
        ".heading",
        h("h3", name),
        button("✕", remove, { class: "quiet icon", "aria-label": `Remove ${name}` }),
      ),
      h("p.does", choiceFor(known, name)?.about || "It does nothing yet."),
      choiceFor(games, name) && h("p.hint", `It takes the place of the game's own ${name}.`),
      conditionFields(forms, spot, game),
    );
  };
  const own = listed(games.map(({ value }) => value).filter((name) => name !== "surprised"));
  return [
    h("h2", "Conditions"),
    h("p.hint", "Add one of your own", own && `, or give other rules to the game's ${own}`, "."),
    forms.slot(table),
    names.map(entry),
    forms.adder(table, { title: "Conditions", add, placeholder: "A new condition" }),
  ];
}
