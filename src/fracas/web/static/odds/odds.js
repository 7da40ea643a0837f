// The odds page: any dice, or any action in an encounter.

/** @import { Page, Visit } from "../ui/page.js" */
import { ask } from "../net/requests.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { listen } from "../ui/page.js";
import { ActionOdds } from "./action.js";
import { keepAddress, readAddress } from "./address.js";
import { DiceOdds } from "./dice.js";

/** @type {(visit: Visit, ...words: string[]) => Promise<Page>} */
export async function openOdds({ signal }, ...words) {
  document.title = "Odds · Fracas";
  const [kept, examples] = await Promise.all([
    ask("GET /encounters", { signal }),
    ask("GET /examples", { signal }),
  ]);
  const wanted = readAddress(words);
  /** @type {(actionFirst: boolean) => () => void} */
  const keep = (actionFirst) => () =>
    keepAddress({ ...dice.wanted(), ...action.wanted() }, actionFirst);
  const dice = new DiceOdds(wanted, keep(false), signal);
  const action = new ActionOdds(kept, examples, wanted, keep(true), signal);
  // Charts are drawn to the width of the window.
  listen("resize", () => {}, signal);
  const sections = wanted.actionFirst ? [action, dice] : [dice, action];
  const view = () => [
    masthead(h("h1", "Exact odds")),
    h(
      "main.sheet",
      sections.map((section) => section.view()),
    ),
  ];
  return { view };
}
