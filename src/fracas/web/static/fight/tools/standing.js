// What is on: standing answers, real dice, changed rulings, effects.

/** @import { CombatantView, Command, Standing } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { button } from "../../ui/controls.js";
import { h } from "../../ui/h.js";

/** @type {(key: string, title: Child, about: Child, off?: Child) => Child} */
export const item = (key, title, about, off) =>
  h("li", { key }, h("span", h("b", title), about && h("small", about)), off);

/** @type {(name: string, off: () => void) => Child} */
export const cross = (name, off) => button("✕", off, { class: "quiet icon", "aria-label": name });

/** @type {(items: Child[], name: string, kind?: string) => Child} */
export const onList = (items, name, kind) =>
  items.length > 0 && h("ul.on", { "aria-label": name, class: kind }, items);

/** @type {(screen: GmScreen, mark: Standing) => Child} */
export function markItem({ run }, { kind, name, title, about, side, who, off }) {
  const whom = who?.name ?? side ?? "everyone";
  const called = kind === "ruling" ? `Your ruling. ${title}` : `${title}, for ${whom}`;
  const says = `Take off ${called}`;
  const takeOff = cross(says, () => run(/** @type {Command} */ (off), says));
  return item(JSON.stringify([kind, name, side, who?.id]), called, about, takeOff);
}

/**
 * How this fight's rules differ from the game's. It is empty if they do not.
 * @type {(picture: import("api").Picture) => Child[]}
 */
export function rulesItem({ house_rules: name, changed_rulings: lines }) {
  const title = name ? `House rules: ${name}` : "Not as the game is written";
  return name || lines.length ? [item("rules", title, lines.join(" "))] : [];
}

/** @type {(who: CombatantView, run?: GmScreen["run"]) => Child[]} */
export const effectItems = (who, run) =>
  [...new Set(who.effects.map(([name]) => name))].map((name) => {
    const clocks = who.effects.flatMap(([own, clock]) => (own === name && clock) || []);
    const does = Object.hasOwn(who.explained, name) && who.explained[name];
    const about = [
      who.plain.includes(name) ? "A plain tag, which changes no roll." : does,
      who.from_ground.includes(name) && `While at ${who.place}.`,
      clocks.length > 0 && `Lasts ${clocks.join(", and ")}.`,
    ].filter(Boolean);
    const says = `Remove ${name}`;
    const off = run && cross(says, () => run({ untag: [name], targets: [who.id] }, says));
    return item(`effect ${name}`, name, about.join(" "), off);
  });

/**
 * Answers and rulings can bear on any turn. The rest is shown for those who are playing now, but
 * for real dice: each roll shows those, and a stray press here would have Fracas roll it.
 * @type {(screen: GmScreen) => Child}
 */
export function deskMarks(screen) {
  const { standing, view } = screen.picture;
  const playing = [screen.acting || view.actor_id, view.prompt?.who_id];
  const shown = standing.filter(
    ({ kind, holds_for: ids }) =>
      ["answer", "ask", "ruling"].includes(kind) ||
      (kind !== "real_dice" && ids.some((id) => playing.includes(id))),
  );
  const items = shown.map((mark) => markItem(screen, mark));
  return !view.outcome && onList(items, "What is on", "brief");
}

/** @type {(picture: import("api").PublicPicture) => Child} */
export function seatMarks({ standing }) {
  const marks = standing.map(({ kind, name, title, about }) => item(kind + name, title, about));
  return onList(marks, "What is on for you");
}
