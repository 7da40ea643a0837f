// The odds page: any dice, or any action in an encounter.

/** @import { Page, Visit } from "../ui/page.js" */
import { ask } from "../net/requests.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { ActionOdds } from "./action.js";
import { DiceOdds } from "./dice.js";

const USUAL_DICE = "2d6";

/**
 * The address holds dice; or "+", an encounter's name, and the campaign that it is for.
 * @type {(visit: Visit, ...words: string[]) => Promise<Page>}
 */
export async function openOdds({ signal }, notation, encounter, campaign) {
  document.title = "Odds · Fracas";
  const [kept, examples] = await Promise.all([
    ask("GET /encounters", { signal }),
    ask("GET /examples", { signal }),
  ]);
  const dice = new DiceOdds(notation && notation !== "+" ? notation : USUAL_DICE, signal);
  const action = new ActionOdds(
    kept,
    examples,
    { encounter, campaign: Number(campaign) || null },
    signal,
  );
  const sections = encounter ? [action, dice] : [dice, action];
  const view = () => [
    masthead(h("h1", "Exact odds")),
    h(
      "main.sheet",
      sections.map((section) => section.view()),
    ),
  ];
  return { view };
}
