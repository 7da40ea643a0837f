// A fight on the board: who stands where, and for whoever acts, their aim and their move.

/** @import { BoardView, CombatantView, OutcomeFigures, View } from "api" */
/** @import { Note, Place, Token } from "../board/board.js" */
/** @import { Where } from "../board/layout.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { GmScreen } from "./gm.js" */
/** @import { Hand } from "./hand/hand.js" */
/** @import { AnyScreen } from "./screen.js" */
import { boardView, sideClasses, situationNotes } from "../board/board.js";
import { percent } from "../figures/charts.js";
import { redraw } from "../ui/page.js";
import { costOf, moveTo, wayTo } from "./hand/moving.js";
import { byName, groundAt, inOrder, meaning, onField, shareOfHealth, sidesIn } from "./order.js";

/**
 * What only the GM can do with a token.
 * @typedef {object} Handling
 * @property {string} selectedId
 * @property {(who: CombatantView) => void} select
 * @property {(who: CombatantView, place: string) => void} put
 *
 * @typedef {{hand?: Hand | null, gm?: Handling, where?: Where}} Options
 */

const MARKS = new Map(Object.entries({ protect: "♥", defeat: "◎" }));

/** @type {(screen: AnyScreen, options: Options) => Child} */
export function fightBoard(screen, options) {
  const { board, places, view } = screen.picture;
  if (!board) return null;
  const { hand, gm, where } = options;
  const sides = sidesIn(screen.picture);
  const cast = inOrder(screen.picture)
    .filter(onField)
    .sort((a, b) => sides.indexOf(a.side) - sides.indexOf(b.side) || byName(a.name, b.name));
  const barriers = board.zones.filter((zone) => zone.barrier);
  /** @type {(name: string) => Place} */
  const place = (name) => {
    const own = hand ? choiceAt(hand, name) : { says: "", classes: [] };
    const here = cast.filter((who) => who.place === name);
    const caught = hand?.caughtAt(name) ?? [];
    return {
      ...own,
      name,
      notes: notesAt(view, board, name),
      tokens: here.map((who) => tokenOf(screen, options, who, { sides, caught })),
      classes: [
        ...(own.classes ?? []),
        board.zones.some((zone) => zone.places.includes(name)) && "zoned",
        barriers.some((zone) => zone.places.includes(name)) && "walled",
      ],
    };
  };
  const zones = board.zones.map(({ name, does }) => /** @type {[string, string]} */ ([name, does]));
  const lying = [...places.flatMap((name) => groundAt(view, name)), ...zones];
  const explained = new Map(lying.filter(([, does]) => does).map((own) => [own.join(), own]));
  return boardView({
    places: places.map(place),
    bands: board.bands,
    barred: (a, b) => barriers.some((own) => own.places.includes(a) !== own.places.includes(b)),
    // As with any button, one that was only clicked leaves Enter to what the screen marks with it.
    leavesKey: ({ key }, pressed) => !screen.tabbed || (key === "Enter" && pressed && Boolean(gm)),
    where,
    caption: [...explained.values()].map(meaning),
  });
}

const THREE_COLUMNS = matchMedia("(min-width: 1241px)");
THREE_COLUMNS.addEventListener("change", redraw);

/**
 * The GM's stays in view beside the desk where there is room, and is on the desk otherwise.
 * @type {(screen: GmScreen, hand: Hand | null, where: "desk" | "side") => Child}
 */
export const gmBoard = (screen, hand, where) =>
  THREE_COLUMNS.matches === (where === "side") &&
  fightBoard(screen, { hand, gm: screen.handling, where });

/** @type {(view: View, board: BoardView, place: string) => Note[]} */
function notesAt(view, board, place) {
  const ground = groundAt(view, place).map(([name]) => name);
  const zones = board.zones.filter(({ places }) => places.includes(place));
  const goalsOf = view.goals.filter((goal) => goal.place === place).map(({ side }) => side);
  return [
    ...situationNotes(goalsOf, ground),
    ...zones.map(({ name, barrier }) => ({ kind: "zone", text: `${barrier ? "▣" : "◌"} ${name}` })),
  ];
}

/**
 * What a place means for the action that is planned, or else for a move.
 * @type {(hand: Hand, place: string) => Omit<Place, "name" | "notes" | "tokens">}
 */
function choiceAt(hand, place) {
  const { action, me, plan, gm } = hand;
  const band = place === me.place ? "here" : hand.hand.distances[place];
  if (action && action.aim !== "place") {
    const caught = hand.caughtAt(place);
    const reached = action.targets.filter((name) => hand.combatants[name].place === place);
    const some = caught.length < reached.length ? `${caught.length} of ${reached.length}` : "";
    return caught.length
      ? { says: `${band} · catches ${some || caught.length}`, press: () => hand.catchAt(place) }
      : { says: band };
  }
  const way = wayTo(hand, place);
  if (!way) return { says: band };
  return {
    says: `${band} · ${costOf(way)}`,
    label: way.objection ?? "",
    classes: [way.objection !== null && "barred"],
    press: () => moveTo(hand, place),
    pressed: Boolean(action) && plan.place === place,
    winning: gm?.winning.figureOf(hand.plain(way.action, [], { place })),
  };
}

/**
 * @param {AnyScreen} screen
 * @param {Options} options
 * @param {CombatantView} who
 * @param {{sides: readonly string[], caught: string[]}} context
 * @returns {Token}
 */
function tokenOf(screen, { hand, gm }, who, { sides, caught }) {
  const { name, id, status } = who;
  const goals = screen.picture.view.goals.filter((goal) => goal.who.some((own) => own.id === id));
  const marks = new Set(goals.map(({ kind }) => MARKS.get(kind)));
  const up = who.active && !who.done;
  const aim = hand?.aiming ? aimAt(hand, who, Boolean(gm)) : undefined;
  const about = [
    status === "standing" ? who.health : status,
    up && "up now",
    who.hidden && "hidden",
  ];
  const mover = hand?.me === who && hand.places.some((own) => wayTo(hand, own)) ? hand : undefined;
  const key = JSON.stringify([screen.moment, id, Boolean(mover)]);
  return {
    id,
    name,
    health: shareOfHealth(who),
    mark: [...marks].join(""),
    wounded: who.health === "hurt" && shareOfHealth(who) === undefined,
    press: pressOf(who, { hand, gm }),
    pressed: gm && gm.selectedId === id,
    ...aim,
    label: [...about, aim?.label].filter(Boolean).join(", "),
    classes: [
      ...sideClasses(sides.indexOf(who.side), who.hidden),
      up && "up",
      status !== "standing" && "out",
      caught.includes(name) && "caught",
      ...(aim?.classes ?? []),
    ],
    drag: mover
      ? { key, byTouch: !mover.aiming, drop: (place) => moveTo(mover, place) }
      : gm && { key, byTouch: false, drop: (place) => gm.put(who, place), says: "put here, free" },
  };
}

/**
 * What a tap on a token does, unless an action is being aimed.
 * @type {(who: CombatantView, options: Options) => Token["press"]}
 */
function pressOf(who, { hand, gm }) {
  // Tokens cover much of their place.
  if (hand?.action?.aim === "place" && wayTo(hand, who.place)) return () => moveTo(hand, who.place);
  if (gm) return () => gm.select(who);
  return hand?.attackOn(who) && (() => hand.attack(who));
}

/** @type {(hand: Hand, who: CombatantView, gm: boolean) => Partial<Token>} */
function aimAt(hand, { name }, gm) {
  const legal = hand.canAimAt(name);
  const act = hand.act([name]);
  const fate = legal ? hand.fateOf(name) : undefined;
  const [means, odds] = fate ? headline(fate, hand.action?.purpose) : [];
  return {
    // A setting may stretch its range, so one who has faded can still be tapped.
    press: (gm || hand.candidates.includes(name)) && (() => hand.aim(name)),
    pressed: hand.targets.includes(name),
    classes: ["aiming", !legal && "unreached", hand.gm?.selected === name && "chosen"],
    label: legal ? odds && `${means} ${odds}` : "cannot be aimed at",
    odds,
    winning: !hand.action?.area && hand.gm?.winning.figureOf(act),
  };
}

/**
 * The one figure that a token has room for, after what it means.
 * @type {(fate: OutcomeFigures, purpose?: string) => string[]}
 */
function headline({ hurt, mean_loss: loss, gains }, purpose) {
  if (purpose === "attack") return ["hurt", percent(hurt)];
  if (purpose === "heal") return ["regains", `+${Math.max(0, -loss).toFixed(1)}`];
  const [gain] = Object.entries(gains);
  return gain ? [gain[0], percent(gain[1])] : [];
}
