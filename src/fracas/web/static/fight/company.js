// For the GM: who has their seat open, and whom the table is waiting for.

/** @import { CombatantView, Connected, Picture } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { AnyScreen } from "./screen.js" */
import { h } from "../ui/h.js";

const WORDS = { here: "connected", background: "in the background", away: "not connected" };

/** @type {(connected: Connected[], wanted: (own: Connected) => boolean) => keyof WORDS} */
function stateOf(connected, wanted) {
  const own = connected.filter(wanted);
  return own.some((link) => !link.background) ? "here" : own.length ? "background" : "away";
}

/** @type {(connected: Connected[], who: CombatantView) => keyof WORDS} */
const seatState = (connected, who) => stateOf(connected, (own) => own.seats.includes(who.id));

/**
 * Nothing for a seat, while the news may be old, or at a table that nobody else can join.
 * @param {AnyScreen} screen
 */
function companyOf(screen) {
  const { picture, stream } = screen;
  const { connected } = stream;
  if (!connected || !("sides" in picture)) return null;
  const me = /** @type {import("./gm.js").GmScreen} */ (screen).me;
  if (!connected.length && !me.lan && !me.public_url) return null;
  const party = Object.values(picture.view.combatants)
    .filter((who) => who.side === picture.sides[0] && !who.npc)
    .sort((one, other) => one.name.localeCompare(other.name));
  return { picture, connected, party, known: stream.link === "live" };
}

/** @type {(picture: Picture, party: CombatantView[]) => [CombatantView[], string]} */
function awaited({ view }, party) {
  const { prompt, outcome } = view;
  if (!prompt) return [party.filter((who) => !outcome && who.active && !who.done), "to act"];
  return [
    party.filter((who) => who.id === prompt.who_id),
    prompt.dice.length ? "to roll" : "to answer",
  ];
}

/** @type {(screen: AnyScreen) => Child} */
export function companyView(screen) {
  const company = companyOf(screen);
  if (!company) return null;
  const { picture, connected, party, known } = company;
  const [wanted, what] = awaited(picture, party);
  /** @type {(key: string, name: Child, state: keyof WORDS, due?: boolean) => Child} */
  const item = (key, name, state, due) =>
    h("li", { key, class: `${state}${due ? " due" : ""}` }, name, " ", h("small", WORDS[state]));
  const seats = [...wanted, ...party.filter((who) => !wanted.includes(who))].map((who) => {
    const due = wanted.includes(who);
    const name = due ? ["Waiting for ", h("strong", who.name), ` ${what} ·`] : who.name;
    return item(who.id, name, seatState(connected, who), due);
  });
  const shared = connected.some((own) => own.role === "players");
  return h(
    "ul.connected",
    { "aria-label": "Who is connected", tabindex: 0 },
    known
      ? [seats, shared && item("players", "Players' screen", "here")]
      : h("li", "Who is connected is not known"),
  );
}

/**
 * Beside a question, for a GM whose players are at their seats.
 * @type {(screen: AnyScreen, id: string | null) => Child}
 */
export function absenceNote(screen, id) {
  const company = companyOf(screen);
  const who = company?.party.find((own) => own.id === id);
  if (!who || !company?.known || !company.connected.some((own) => own.seats.length)) return null;
  const state = seatState(company.connected, who);
  return state !== "here" && h("span.warn", ` · ${WORDS[state]}`);
}
