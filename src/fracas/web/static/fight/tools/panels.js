// The GM's panels for bringing in more combatants, and for the whole fight.

/** @import { Command } from "api" */
/** @import { Option } from "../../ui/controls.js" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { button, check, field, form, submit } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { giveAndClose, habitChecks, leavingButtons } from "./giving.js";
import { goalParts } from "./goal.js";
import { markItem, onList, rulesItem } from "./standing.js";

/** @type {(screen: GmScreen) => Child} */
function addForm(screen) {
  const { typed, picture, combatants, tools } = screen;
  const { sides, places } = picture;
  const last = combatants.findLast((who) => who.side !== sides[0])?.kind;
  const usual = picture.kinds.find((own) => own === last) ?? picture.kinds.at(-1);
  const kind = typed.get("kind", usual);
  const foes = new Map(tools.foes.map((foe) => [`bestiary:${foe.name}`, foe]));
  const foe = foes.get(kind);
  /** @type {Option[]} */
  const shipped = [...foes].map(([value, { name, rank, role }]) => [
    value,
    `${name} (${[rank !== null && `rank ${rank}`, role, "Fracas"].filter(Boolean).join(", ")})`,
  ]);
  const choices = [...picture.kinds, ...shipped];
  const own = combatants.find((who) => who.kind === kind)?.side ?? sides.at(-1) ?? "";
  const [count, side] = [typed.get("count", "1"), typed.get("side", own)];
  const [called, at, hidden] = [typed.get("called").trim(), typed.get("at"), typed.get("hidden")];
  const go = () => {
    const optional = Object.entries({ use: called && kind, at, hidden }).filter(([, on]) => on);
    const command = { add: called || kind, keys: { count, side, ...Object.fromEntries(optional) } };
    const says = `Add ${count} ${called || (foe?.name ?? kind)}`;
    giveAndClose(screen, { command, says }, "called", "count", "side", "at", "hidden");
  };
  const tick = check("Hidden", Boolean(hidden), (on) => typed.set("hidden", on ? "true" : ""));
  return form(
    go,
    h(
      ".fields",
      field("Who", typed.select("kind", choices, usual, { focus: tools.openings })),
      field("Under a new name", typed.box("called")),
      field("How many, or dice", typed.box("count", { required: true }, "1")),
      field("Side", typed.select("side", sides, own)),
      places.length > 1 && field("At", typed.select("at", [["", "as before"], ...places])),
    ),
    foe && h("p.hint", foe.about),
    h(".row", tick, submit("Add")),
  );
}

/** @type {(screen: GmScreen) => Child} */
export function addPanel(screen) {
  const removed = screen.picture.removed.map(({ id, name }) => {
    const says = `Bring back ${name}`;
    return button(says, () => giveAndClose(screen, { command: { enter: [id] }, says }));
  });
  return [
    h("h2", "Reinforcements"),
    h(
      "p.hint",
      "Anyone in this fight, in your bestiary, or in the unofficial one that comes with Fracas. ",
      "For someone new, copy one under a new name, and then Edit.",
    ),
    addForm(screen),
    removed.length > 0 && h("fieldset", h("legend", "Absent, or removed"), h(".row", removed)),
  ];
}

/**
 * @param {GmScreen} screen
 * @param {string} title
 * @param {string} go
 * @param {(text: string) => Command} command
 */
export function lineForm(screen, title, go, command) {
  const text = screen.typed.get(title);
  return form(
    () => giveAndClose(screen, { command: command(text), says: `${title}: ${text}` }, title),
    h(
      ".row",
      field(title, screen.typed.box(title, { required: true })),
      h("button", { type: "submit" }, go),
    ),
  );
}

/** @type {(screen: GmScreen) => Child} */
export function tablePanel(screen) {
  const { picture, combatants, tools } = screen;
  /** @type {(says: string, command: Command) => Child} */
  const give = (says, command) => button(says, () => giveAndClose(screen, { command, says }));
  const sides = picture.sides.map((side) => {
    const cast = combatants.filter((who) => who.side === side);
    const targets = cast.filter((who) => who.status === "standing").map((who) => who.id);
    const surprise = () =>
      giveAndClose(screen, { command: { tag: ["surprised"], targets }, says: `Surprise ${side}` });
    const goal = Object.hasOwn(picture.goals, side) ? "Change the goal" : "Set a goal";
    return h(
      "fieldset",
      h("legend", side),
      goalParts(screen, side),
      h(
        ".row",
        button(goal, () => tools.openGoal(side)),
        targets.length > 0 && button("They are surprised", surprise),
      ),
      h(".row", habitChecks(screen, side, { sides: [side] }, cast)),
      h(".row", leavingButtons(screen, side, { sides: [side] })),
    );
  });
  const marks = [...rulesItem(picture), ...picture.standing.map((mark) => markItem(screen, mark))];
  return [
    h("h2", "The table"),
    h(
      ".row",
      give("End the scene", { end_scene: true }),
      give("End the fight", { end_fight: true }),
      picture.places.length > 1 && button("Ground", () => tools.openPanel("ground")),
    ),
    sides,
    h(
      "fieldset",
      h("legend", "Notes, dice and places"),
      lineForm(screen, "A note for the log", "Write", (note) => ({ note })),
      lineForm(screen, "A note for you alone", "Keep", (note) => ({ note, secret: true })),
      lineForm(screen, "Any dice", "Roll", (roll) => ({ roll })),
      lineForm(screen, "Overrule the last roll with", "Overrule", (dice) => ({
        overrule_roll: dice,
      })),
      lineForm(screen, "A new place", "Add", (name) => ({ new_place: name })),
    ),
    marks.length > 0 && h("fieldset", h("legend", "What is on"), onList(marks, "All that is on")),
  ];
}
