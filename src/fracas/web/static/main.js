// Chooses the page: by the link's role, and for the GM by what follows the #.

import { get } from "./api.js";
import { fill, h, masthead, notice } from "./dom.js";
import { editor } from "./editor.js";
import { gmScreen } from "./gm.js";
import { home, soloSeat } from "./home.js";
import { oddsPage } from "./odds.js";
import { playersScreen } from "./players.js";

const PAGES = { fight: gmScreen, solo: soloSeat, edit: editor, odds: oddsPage };
const app = document.getElementById("app");
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

let leaving = new AbortController();

/** A page gets its own node, and a signal for when it is left. */
async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, ...rest] = location.hash.slice(2).split("/").map(decodeURIComponent);
  const page = h(".page");
  notice("");
  fill(app, page);
  try {
    const me = await get("/me");
    const show = me.role === "gm" ? (PAGES[name] ?? home) : playersScreen;
    if (!signal.aborted) await show({ page, signal, me }, ...rest);
  } catch (error) {
    if (!error.refusal) throw error;
    fill(page, masthead(), h("main.closed", h("h1", "That did not open"), h("p", error.message)));
  }
}

// The answer to a first click can arrive before the second, which would then land on a new picture.
addEventListener("click", (event) => {
  const repeated = event.detail > 1 && event.target.closest("button") && !event.target.closest(".stepper, .pairs");
  if (repeated) event.preventDefault(), event.stopPropagation();
}, { capture: true });

addEventListener("hashchange", route);
route();
