// Chooses the page: by the link's role, and for the GM by what follows the #.

/** @import { Page, Visit } from "./ui/page.js" */
import { dropTokenFromHash, isAnotherLink, token } from "./net/link.js";
import { RETRY_MILLISECONDS } from "./net/query.js";
import { noAnswer, Refusal } from "./net/refusal.js";
import { ask, isWaiting } from "./net/requests.js";
import { button } from "./ui/controls.js";
import { h } from "./ui/h.js";
import { masthead } from "./ui/masthead.js";
import { notice } from "./ui/notices.js";
import { attempt, pause, show } from "./ui/page.js";
import { dropDoubledPresses } from "./ui/presses.js";

/** @typedef {(visit: Visit, ...words: string[]) => Promise<Page>} Opener */

/**
 * Each is loaded when it is wanted, so a phone fetches only its own.
 * @type {(role: string, name: string) => Promise<Opener>}
 */
async function openerFor(role, name) {
  if (role !== "gm") return (await import("./fight/players.js")).openPlayers;
  if (name === "fight") return (await import("./fight/page.js")).openFight;
  if (name === "campaign") return (await import("./campaign/page.js")).openCampaign;
  if (name === "day") return (await import("./day/page.js")).openDay;
  if (name === "build") return (await import("./building/page.js")).openBuild;
  if (name === "house") return (await import("./house/page.js")).openHouse;
  if (name === "edit") return (await import("./editor/page.js")).editorPage;
  if (name === "odds") return (await import("./odds/odds.js")).openOdds;
  const home = await import("./home/home.js");
  return name === "solo" ? home.openSoloSeat : home.openHome;
}

const NO_LINK = new Refusal({
  error: "refused",
  message: "This table takes a link. Ask your game master for yours, and open the whole of it.",
});

let leaving = new AbortController();
let visits = 0;
/** @type {Page | undefined} */
let shown;

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const key = ++visits;
  /** @param {Page} page */
  const enter = (page) => {
    shown = page;
    show(() => [h(".waiting", { hidden: !isWaiting() }), h(".visit", { key }, page.view())]);
  };

  notice("");
  enter({ view: () => null });
  // A server that is slow to start, or a connection that comes back, needs no press.
  while (true) {
    try {
      const page = await opened(signal);
      if (!signal.aborted) enter(page);
      return;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Refusal)) throw error;
      enter({ view: () => closedView(error) });
      if (!error.unanswered) return;
      await pause(RETRY_MILLISECONDS, signal);
    }
  }
}

/** @param {AbortSignal} signal */
async function opened(signal) {
  if (!token) throw NO_LINK;
  const me = await ask("GET /me", { signal });
  // A player's stays, so that the address can be kept or passed to another device.
  if (me.role === "gm") dropTokenFromHash();
  const [name, ...words] = location.hash.slice(2).split("/").map(decodeURIComponent);
  const open = await openerFor(me.role, name).catch((error) => {
    throw error instanceof TypeError ? noAnswer() : error;
  });
  return open({ signal, me }, ...words);
}

/** @param {Refusal} refusal */
const closedView = (refusal) => [
  masthead(),
  h(
    "main.closed",
    h("h1", "That did not open"),
    h("p", refusal.message),
    // A browser remembers that a script failed to load, until the page is reloaded.
    h(
      ".row",
      button("Try again", () => location.reload()),
    ),
  ),
];

async function leave() {
  const wanted = location.hash;
  if (shown?.mayLeave && !((await shown.mayLeave()) && location.hash === wanted)) return;
  if (isAnotherLink()) location.reload();
  else await route();
}

dropDoubledPresses();
addEventListener("hashchange", () => attempt(leave));
attempt(route);
