// The selected combatant, and the short forms that change them.

/** @import { CombatantView, Command } from "api" */
/** @import { Option } from "../../ui/controls.js" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { button, field, form, keyCap, submit } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { itemList } from "../items.js";
import { onField } from "../order.js";
import { confirmedSelect, giveAndClose, habitChecks, leavingButtons } from "./giving.js";
import { effectItems, markItem, onList } from "./standing.js";

/** @type {(screen: GmScreen, who: CombatantView, verb: "damage" | "restore") => Child} */
function amountForm(screen, who, verb) {
  const { typed, picture, tools } = screen;
  const { terms } = picture.view;
  const tracks = Object.keys(who.full).map((own) => /** @type {const} */ ([own, terms[own]]));
  const [title, asks] = verb === "damage" ? ["Damage", "Damage"] : ["Heal", "Healing"];
  const go = () => {
    const amount = typed.get(verb);
    const rest = { targets: [who.id], track: typed.get("track", tracks[0][0]) };
    const command = verb === "damage" ? { damage: amount, ...rest } : { restore: amount, ...rest };
    giveAndClose(screen, { command, says: `${title} ${who.name} ${amount}` }, verb);
  };
  return form(
    go,
    h(
      ".row",
      field(`${asks}, or dice`, typed.firstBox(verb, tools.openings)),
      tracks.length > 1 && field("To", typed.select("track", tracks, tracks[0][0])),
      submit(title),
    ),
    verb === "damage" && h("p.hint", "It applies as it is, past any defense."),
  );
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
function renameForm(screen, who) {
  const name = `name ${who.id}`;
  const go = () => {
    const to = screen.typed.get(name);
    const given = { command: { rename: who.id, to }, says: `Rename ${who.name} to ${to}` };
    giveAndClose(screen, given, name);
  };
  const box = screen.typed.firstBox(name, screen.tools.openings);
  return form(go, h(".row", field("New name", box), submit("Rename")));
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
function moreLists(screen, who) {
  const { picture, tools, combatants } = screen;
  const targets = [who.id];
  /**
   * @param {[title: string, go: string]} words
   * @param {readonly Option[]} options
   * @param {string} now
   * @param {(value: string) => Command} command
   */
  const list = ([title, go], options, now, command) =>
    confirmedSelect(screen, { name: `${title} ${who.id}`, title, options, now, go }, (value) => ({
      command: command(value),
      says: `${go}: ${who.name}`,
    }));
  const own = picture.standing.find((mark) => mark.kind === "tactics" && mark.who?.id === who.id);
  const tactics = new Map([["", "As their side"]]);
  for (const { value, title } of tools.tactics) tactics.set(value, title);
  if (own && !tactics.has(own.value)) tactics.set(own.value, own.value);
  /** @type {Option[]} */
  const others = combatants
    .filter((other) => other !== who && onField(other))
    .map((other) => [other.id, other.name]);
  const tacticsList = list(["Tactics", "Set"], [...tactics], own?.value ?? "", (value) => ({
    set: { tactics: value || null },
    targets,
  }));
  if (picture.view.between) return tacticsList;
  return [
    picture.places.length > 1 &&
      list(["Put at", "Move"], picture.places, who.place, (place) => ({ move: targets, place })),
    tacticsList,
    list(["Acts before", "Reorder"], [["", "–"], ...others], "", (before) => ({
      reorder: who.id,
      before,
    })),
    list(["Goes over to", "Change sides"], picture.sides, who.side, (side) => ({ side, targets })),
  ];
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
function moreForm(screen, who) {
  const { tools } = screen;
  const targets = [who.id];
  /** @type {(title: string, command: Command) => Child} */
  const give = (title, command) =>
    button(title, () => giveAndClose(screen, { command, says: `${title}: ${who.name}` }));
  const actAs = () => {
    tools.openTool("");
    screen.actAs(who.id);
  };
  const inParty = who.side === screen.picture.sides[0];
  const comingAndGoing = screen.picture.view.between
    ? inParty
      ? give("Retire", { attendance: "retired", targets })
      : give("Stop keeping", { leave: "remove", targets })
    : [
        who.status === "standing" && [
          !screen.outside && button(`Act as ${who.name}`, actAs),
          leavingButtons(screen, who.name, { targets }),
        ],
        !onField(who) && give("Bring in now", { enter: targets }),
        give("Remove", { leave: "remove", targets }),
      ];
  return [
    h(
      ".row",
      comingAndGoing,
      inParty &&
        give(who.npc ? "Give them a seat" : "Make them your own", {
          set: { npc: !who.npc },
          targets,
        }),
      button("Rename", () => tools.openTool("rename")),
    ),
    h(".row", habitChecks(screen, who.name, { targets }, [who])),
    moreLists(screen, who),
  ];
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
function absentButton({ run }, { id, name, absent }) {
  const attendance = absent ? "present" : "absent";
  const mark = () => run({ attendance, targets: [id] }, `${name} is ${attendance}`);
  return button(absent ? "Is back" : "Absent", mark);
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
export function combatantView(screen, who) {
  const { tools, picture, run } = screen;
  /** @type {(name: string, title: string, letter?: string) => Child} */
  const tab = (name, title, letter) =>
    button(
      [title, letter && keyCap(letter)],
      () => tools.openTool(tools.tool === name ? "" : name),
      { "aria-pressed": tools.tool === name },
    );
  const open = {
    damage: () => amountForm(screen, who, "damage"),
    restore: () => amountForm(screen, who, "restore"),
    rename: () => renameForm(screen, who),
    more: () => moreForm(screen, who),
  }[tools.tool];
  const facts = [
    who.side,
    who.npc && "your own",
    who.absent && "absent",
    who.status === "standing" ? who.health : who.status,
    picture.places.length > 1 && who.place,
  ];
  const marks = picture.standing.filter((mark) => mark.holds_for.includes(who.id));
  const on = [...effectItems(who, run), ...marks.map((mark) => markItem(screen, mark))];
  // The buttons come before all that can grow, so that they stay under the pointer.
  return [
    h("h2", who.name, h("small", facts.filter(Boolean).join(" · "))),
    h(
      ".row.tight",
      tab("damage", "Damage", "t"),
      tab("restore", "Heal", "l"),
      tab("tag", "Tag", "g"),
      tab("items", "Items", "i"),
      picture.view.between
        ? who.side === picture.sides[0] && absentButton(screen, who)
        : button([who.hidden ? "Reveal" : "Hide", keyCap("h")], () => tools.flipHidden()),
      tab("edit", "Edit", "e"),
      tab("more", "More"),
    ),
    open && h(".tool", { key: tools.tool }, open()),
    tools.tool !== "edit" && tools.edits.begun(who) && h("p.warn", "An edit is not yet applied."),
    h("p.hint.summary", tools.details?.summary),
    onList(on, `What is on for ${who.name}`),
    itemList(who),
    who.notes && h("p.notes", { tabindex: 0 }, who.notes),
  ];
}
