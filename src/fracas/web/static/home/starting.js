// Starting a fight, from the home page or from the editor.

/** @import { NewCampaign, NewFight, Picture } from "api" */
import { campaignPage, readCampaign } from "../campaign/watch.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, check, submit } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { listen } from "../ui/page.js";

/**
 * The question of whom a solo player plays.
 * @typedef {{source: NewFight, party: string[], ticked: Set<string>, open: AbortController}} Choice
 * @type {Choice | null}
 */
let choice = null;

/** @param {import("api").SavedFight} fight */
export const pageOf = (fight) => `#/${fight.solo ? "solo" : "fight"}/${fight.id}`;

/**
 * Start a fight from an `example` or a `text`, and go to it. The page must show `startOptions`.
 * @param {NewFight} source
 */
export async function start(source) {
  const from = location.hash;
  if (localStorage.solo !== "true") return begin(source, from);
  const party = await partyOf(source);
  if (location.hash !== from) return;
  if (party.length === 1) return begin({ ...source, solo: party }, from);
  askWhomToPlay(source, party);
}

/** @type {(source: NewFight, from: string) => Promise<void>} */
async function begin(source, from) {
  const body = { ...source, typed_dice: localStorage.realDice === "true" };
  const fight = await ask("POST /fights", { body });
  goOn(from, pageOf(fight), `${fight.heading} has begun.`);
}

/**
 * Make a campaign, and go to it.
 * @param {NewCampaign} body
 */
export async function newCampaign(body) {
  const from = location.hash;
  const { id, name } = await ask("POST /campaigns", { body });
  goOn(from, campaignPage(id), `${name} has begun.`);
}

/**
 * A late reply must not take anyone away from a page that they have gone on to.
 * @type {(from: string, page: string, news: string) => boolean}
 */
export function goOn(from, page, news) {
  const stayed = location.hash === from;
  if (stayed) location.assign(page);
  else notice(news, ["Go to it", () => location.assign(page)]);
  return stayed;
}

/** @param {NewFight} source */
async function partyOf({ example, text, campaign }) {
  if (campaign) {
    const { characters } = await readCampaign(campaign);
    return characters
      .filter(({ attendance, sheet }) => attendance === "present" && !sheet.npc)
      .map(({ name }) => name);
  }
  const draft = example ? await ask("GET /examples/{name}", { path: { name: example } }) : { text };
  const { cast, problems } = await ask("POST /drafts", { body: { text: draft.text ?? "" } });
  if (problems.length) throw new Refusal({ error: "encounter", message: problems[0].message });
  return cast.filter((who) => who.side === cast[0].side && !who.npc).map((who) => who.name);
}

/** @type {(source: NewFight, party: string[]) => void} */
function askWhomToPlay(source, party) {
  closeChoice();
  choice = { source, party, ticked: new Set(party.slice(0, 1)), open: new AbortController() };
  const { signal } = choice.open;
  // Whatever is done elsewhere may change the encounter, and this would start the old one.
  /** @param {Event} event */
  const elsewhere = ({ target }) =>
    target instanceof Element && !target.closest(".whom, #notices") && closeChoice();
  listen("pointerdown", elsewhere, signal);
  listen("focusin", elsewhere, signal);
  listen("keydown", (e) => (e.key === "Escape" || e.ctrlKey || e.metaKey) && closeChoice(), signal);
  listen("hashchange", closeChoice, signal);
}

function closeChoice() {
  choice?.open.abort();
  choice = null;
}

/** @param {Choice} asked */
function choiceView({ source, party, ticked }) {
  const play = () => {
    const solo = party.filter((name) => ticked.has(name));
    return solo.length > 0 && begin({ ...source, solo }, location.hash);
  };
  const boxes = party.map((name) =>
    check(name, ticked.has(name), (on) => (on ? ticked.add(name) : ticked.delete(name))),
  );
  return h(
    "form.whom",
    { "aria-label": "Whom do you play?", onsubmit: play },
    h("h2", "Whom do you play?"),
    h(".row", boxes),
    h("p.hint", "The tactics play everyone else."),
    h(
      ".row",
      submit("Play", { disabled: !ticked.size, focus: true }),
      // It submits too, so that the form takes only one of the two presses.
      h(
        "button",
        { type: "submit", onclick: () => party.map((n) => ticked.add(n)) },
        "All of them",
      ),
      button("Cancel", closeChoice, { class: "quiet" }),
    ),
  );
}

/** @type {(title: string, key: string) => import("../ui/h.js").Child} */
const remembered = (title, key) =>
  check(title, localStorage[key] === "true", (on) => localStorage.setItem(key, String(on)));

/**
 * A campaign's party takes its real dice into the next fight. So between fights the box shows
 * theirs too, and takes them off.
 * @typedef {{picture?: Picture, goingOff: boolean, takeOff: () => unknown}} PartyDice
 */

/** @param {PartyDice} [party] */
function realDiceCheck(party) {
  const typed = party?.picture?.typed ?? [];
  const everyone = Object.keys(party?.picture?.view.combatants ?? {});
  const carried = typed.length > 0 && typed.length === everyone.length && !party?.goingOff;
  return check("We roll real dice", carried || localStorage.realDice === "true", (on) => {
    localStorage.setItem("realDice", String(on));
    return on ? undefined : party?.takeOff();
  });
}

/** @param {PartyDice} [party] */
export const startOptions = (party) => [
  h(".row", realDiceCheck(party), remembered("I play alone, with no GM", "solo")),
  choice && choiceView(choice),
];
