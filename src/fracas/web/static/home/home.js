// Home: campaigns, single fights, the GM's own encounters, examples, and files.

/** @import { Game } from "api" */
/** @import { Reply } from "../net/routes.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
import { campaignPage } from "../campaign/watch.js";
import { linkAddress, token } from "../net/link.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { fileButton } from "../ui/files.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { notice } from "../ui/notices.js";
import { attempt, listen } from "../ui/page.js";
import { Campaigns } from "./campaigns.js";
import { discardedView, encountersView } from "./encounters.js";
import { Fights } from "./fights.js";
import { Lists, readLists } from "./lists.js";
import { goOn, pageOf, start, startOptions } from "./starting.js";

/** A long fight is played through as it is imported. */
const OPENING_SECONDS = 120;

/** @type {(visit: Visit) => Promise<Page>} */
export async function openHome({ signal }) {
  document.title = "Fracas";
  const [games, examples, broken, first] = await Promise.all([
    ask("GET /rulesets", { signal }),
    ask("GET /examples", { signal }),
    ask("GET /broken", { signal }),
    readLists(signal),
  ]);
  const lists = new Lists(first, new Map(games.map((game) => [game.name, game.title])), signal);
  const fights = new Fights(lists);
  const campaigns = new Campaigns(lists, examples);
  listen("dragover", (event) => event.preventDefault(), signal);
  listen("drop", dropped, signal);

  const faults = broken.map((fault) => h("li", worded(fault)));
  const view = () => [
    masthead(
      h(
        "nav",
        { "aria-label": "Pages" },
        h("a.button.quiet", { href: "#/build" }, "Build"),
        h("a.button.quiet", { href: "#/day" }, "Day"),
        h("a.button.quiet", { href: "#/odds" }, "Odds"),
        h("a.button.quiet", { href: "#/house" }, "House rules"),
      ),
    ),
    h(
      "main.sheet",
      hero(),
      h(
        ".mine",
        lists.view(),
        campaigns.view(),
        fights.view(),
        encountersView(lists),
        discardedView(lists),
      ),
      h(".heading", h("h2", "Start a fight"), startOptions()),
      faults.length > 0 && h(".trouble", h("ul", faults)),
      h(
        ".games",
        games.map((game) => gameCard(game, examples)),
      ),
    ),
    h("footer.credit", "Fracas is unofficial. It plays the rules of ", credits(games), "."),
  ];
  return { view };
}

/**
 * Go to the seat of a solo fight. Only this tab knows the way back.
 * @type {(visit: Visit, id: string) => Promise<Page>}
 */
export async function openSoloSeat({ signal }, id) {
  const link = await ask("GET /fights/{id}/solo", { path: { id: Number(id) }, signal });
  if (link) sessionStorage[link.token] = linkAddress(token);
  location.replace(link ? linkAddress(link.token) : `#/fight/${id}`);
  return { view: () => null };
}

const hero = () =>
  h(
    ".hero",
    h("h1", "Roll for initiative."),
    h("p", "Run the fight, with the exact odds beside every choice."),
    h(
      ".row",
      // The picker forgets its file at once, so Try again must hold on to it.
      fileButton("Open a file", (file) => attempt(() => openFile(file))),
      h("span.hint", "or drop an encounter, or an exported fight or campaign, here"),
    ),
  );

/** @param {DragEvent} event */
function dropped(event) {
  const [file, ...more] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  if (more.length) notice("Drop one file at a time.");
  else attempt(() => openFile(file));
}

/** @param {File} file */
async function openFile(file) {
  const from = location.hash;
  const request = { body: file, query: { name: file.name }, seconds: OPENING_SECONDS };
  const { campaign, fight, encounter } = await ask("POST /files", request);
  if (campaign) goOn(from, campaignPage(campaign), `${file.name} is imported.`);
  if (fight) goOn(from, pageOf(fight), `${fight.heading} is imported.`);
  if (!encounter) return;
  const warning = encounter.warnings.join(" ");
  const page = `#/edit/${encodeURIComponent(encounter.name)}`;
  if (goOn(from, page, `${file.name} is opened. ${warning}`) && warning) {
    // A new page begins with no notice.
    addEventListener("hashchange", () => attempt(() => notice(warning)), { once: true });
  }
}

/** @type {(game: Game, examples: Reply<"GET /examples">) => Child} */
function gameCard(game, examples) {
  const items = examples
    .filter((example) => example.ruleset === game.name)
    .map(({ name, title, sides }) =>
      h(
        "li",
        button([h("b", title), h("small", sides)], () => start({ example: name })),
      ),
    );
  const link = { href: `#/edit/+/${game.name}`, "aria-label": `New encounter for ${game.title}` };
  return h(
    "section.game",
    h("h3", game.title),
    h("ul", items),
    h("a.button", link, "+ New encounter"),
  );
}

/** @param {Game[]} games */
const credits = (games) =>
  games
    .filter((game) => game.credit)
    .map((game, index) => [
      index > 0 && ", ",
      h("a", { href: game.credit, rel: "noreferrer" }, game.title),
    ]);
