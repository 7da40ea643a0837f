// The order of play.

/** @import { CombatantView, Picture, PublicPicture, View } from "api" */
/** @import { Child, Children, Props } from "../ui/h.js" */
import { button } from "../ui/controls.js";
import { h } from "../ui/h.js";

/**
 * @typedef {object} Options
 * @property {readonly string[]} sides The players' first.
 * @property {boolean} places Whether to say where each one stands.
 * @property {string} [selected] An id.
 * @property {(who: CombatantView) => void} [pick] Makes the rows buttons.
 * @property {(who: CombatantView) => Child} [note] One more chip.
 * @property {Set<string>} [unfolded] The kinds of crowd that are opened into rows.
 * @property {boolean} [follow] Whether the one who is up is kept in view.
 */

/** @typedef {{view: View, order: string[]}} Shown */

/** The nearest first. */
export const BANDS = ["close", "near", "far", "distant"];
const FOLD_FROM = 4;

/** @type {(picture: Shown) => CombatantView[]} */
export const inOrder = ({ view, order }) => order.map((name) => view.combatants[name]);

/** Goblin 2 comes before Goblin 10. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @param {CombatantView} who */
export const onField = (who) => ["standing", "down"].includes(who.status);

/**
 * The players' first.
 * @type {(picture: Picture | PublicPicture) => readonly string[]}
 */
export const sidesIn = (picture) =>
  "sides" in picture
    ? picture.sides
    : [...new Set([picture.party, ...inOrder(picture).map((who) => who.side)])];

/**
 * The lowest share that is left of any kind of health, for one whose numbers are known.
 * @param {CombatantView} who
 */
export function shareOfHealth({ full, tracks }) {
  const shares = Object.entries(full).map(([track, most]) => (most ? tracks[track] / most : 1));
  return shares.length ? Math.min(...shares) : undefined;
}

/** @type {(sides: readonly string[], side: string) => string} */
export const sideClass = (sides, side) => `side-${Math.min(sides.indexOf(side), 2)}`;

/** @type {(who: Pick<CombatantView, "tracks" | "full">, terms: View["terms"]) => Child} */
export function bars(who, terms) {
  const rows = Object.entries(who.tracks).map(([track, value]) => {
    const full = who.full[track];
    const share = full ? value / full : 0;
    const meter =
      track in who.full && h("i", { class: share <= 0.34 && "low", style: { "--share": share } });
    const number = h("b", meter ? `${value}/${full}` : value);
    return h("span.track", { class: !meter && "plain" }, h("small", terms[track]), number, meter);
  });
  return rows.length > 0 && h("span.tracks", { class: rows.length > 2 && "many" }, rows);
}

/** @type {(who: CombatantView, name: string, more: string) => Child} */
function effectChip(who, name, more) {
  const plain = who.plain.includes(name);
  const words = [plain && "tag", who.from_ground.includes(name) && "here", more].filter(Boolean);
  const small = words.length > 0 && h("small", ` ${words.join(", ")}`);
  return h("span.chip.effect", { class: plain && "plain" }, name, small);
}

/**
 * What is on a crowd whose rows are folded away, and on how many of it.
 * @param {CombatantView[]} run
 */
function crowdChips(run) {
  const standing = run.filter((who) => who.status === "standing");
  const names = new Set(standing.flatMap((who) => who.effects.map(([name]) => name)));
  const all = [...names].map((name) => {
    const holders = standing.filter((who) => who.effects.some(([own]) => own === name));
    return effectChip(holders[0], name, `×${holders.length}`);
  });
  return all.length > 0 && h("span.chips", all);
}

/** @type {(who: CombatantView, view: View, extra: Child) => Child} */
function chips(who, { terms, between }, extra) {
  const items = Object.entries(who.items).filter(([, { uses }]) => between && uses > 0);
  const all = [
    who.absent && h("span.chip.status", "absent"),
    who.status !== "standing" && h("span.chip.status", who.status),
    who.hidden && h("span.chip.secret", "hidden"),
    who.npc && h("span.chip", `${terms.gm}'s own`),
    who.auto && h("span.chip", "auto"),
    extra && h("span.chip", extra),
    who.remark && h("span.chip", who.remark),
    ...who.effects.map(([name, clock]) => effectChip(who, name, clock)),
    ...items.map(([name, { uses }]) => h("span.chip", `${name} ×${uses}`)),
  ];
  return all.some(Boolean) && h("span.chips", all);
}

/** @type {(who: CombatantView, options: Options, props: Props, ...children: Children) => Child} */
function holder(who, { sides, selected, pick, follow }, props, ...children) {
  const up = who.active && !who.done;
  const classes = [
    "who",
    sideClass(sides, who.side),
    up && "active",
    who.done && "done",
    who.status !== "standing" && "out",
    props.class,
  ];
  const chosen = who.id === selected;
  const own = {
    ...props,
    key: who.id,
    class: classes.filter(Boolean).join(" "),
    "aria-current": up ? "step" : null,
    reveal: follow && (up || chosen) && `${up} ${chosen}`,
  };
  if (!pick) return h("div", { ...own, "aria-label": null }, children);
  return button(children, () => pick(who), { ...own, "aria-pressed": chosen });
}

/** @type {(who: CombatantView, view: View, options: Options) => Child} */
function row(who, view, options) {
  const mark = who.done && who.status === "standing" ? "✓" : who.active && "▶";
  return h(
    "li",
    { key: who.id },
    holder(
      who,
      options,
      {},
      h("span.initiative", mark, h("small", who.initiative)),
      h("span.name", who.name, options.places && h("small", who.place)),
      bars(who, view.terms) || (who.status === "standing" && h("span.word", who.health)),
      chips(who, view, options.note?.(who)),
    ),
  );
}

/** @type {(who: CombatantView, options: Options) => Child} */
function token(who, options) {
  const share = shareOfHealth(who);
  return holder(
    who,
    options,
    { class: "token", "aria-label": `${who.name}, ${who.status}, ${who.health}` },
    h(
      "b",
      who.name.slice(who.kind.length).trim() || who.name,
      (who.effects.length > 0 || who.hidden) && "•",
    ),
    share !== undefined
      ? h("i", { style: { "--share": share } })
      : h("small", who.status === "standing" ? who.health : who.status),
  );
}

/** @type {(run: CombatantView[], view: View, options: Options) => Children} */
function crowd(run, view, options) {
  const { unfolded } = options;
  const { kind, id } = run[0];
  const open = unfolded?.has(kind) ?? false;
  const standing = run.filter((who) => who.status === "standing").length;
  const title = [`${kind} ×${run.length}`, h("small", `${standing} standing`)];
  const head = unfolded
    ? button(title, () => unfolded.delete(kind) || unfolded.add(kind), {
        class: "fold",
        "aria-expanded": open,
      })
    : h("p.fold", title);
  return [
    h(
      "li.group",
      { key: id },
      head,
      !open &&
        h(
          ".tokens",
          run.map((who) => token(who, options)),
        ),
      !open && crowdChips(run),
    ),
    ...(open ? run.map((who) => row(who, view, options)) : []),
  ];
}

/** @type {(picture: Shown, options: Options) => Child} */
export function orderList(picture, options) {
  const { view } = picture;
  /** @type {CombatantView[][]} */
  const runs = [];
  for (const who of inOrder(picture)) {
    const run = runs.at(-1);
    if (run && run[0].kind === who.kind && run[0].side === who.side) run.push(who);
    else runs.push([who]);
  }
  const items = runs.flatMap((run) =>
    run.length < FOLD_FROM ? run.map((who) => row(who, view, options)) : crowd(run, view, options),
  );
  return h("ol.order", items);
}

/**
 * The conditions that a place gives, each with what it does.
 * @type {(view: View, place: string) => [name: string, does: string][]}
 */
export const groundAt = ({ ground }, place) =>
  Object.entries(Object.hasOwn(ground, place) ? ground[place] : {});

/** @type {(effect: [name: string, does: string]) => Child} */
export const meaning = ([name, does]) => h("span.meaning", h("span.chip.effect", name), " ", does);

/**
 * What the effects on the rows do, for a screen whose rows cannot be opened.
 * What the ground gives is told under the board.
 * @type {(picture: PublicPicture) => Child}
 */
export function legend({ view, board }) {
  const effects = Object.values(view.combatants)
    .filter(onField)
    .flatMap((who) =>
      Object.entries(who.explained).filter(([name]) => !(board && who.from_ground.includes(name))),
    );
  const distinct = [...new Map(effects.map((effect) => [effect.join(), effect])).values()];
  return distinct.length > 0 && h("p.legend", distinct.map(meaning));
}
