// The party to build for: picking one, and reading it.

/** @import { Building, ShownCampaign } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Page } from "../ui/page.js" */
import { readCampaign } from "../campaign/watch.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";

/**
 * @typedef {object} Party
 * @property {string} ruleset
 * @property {string} about A sentence that says who they are.
 * @property {Pick<Building, "text" | "campaign">} subject
 * @property {ShownCampaign | null} campaign
 */

/** @type {(signal: AbortSignal) => Promise<Page>} */
export async function pickParty(signal) {
  const [games, campaigns, files, examples] = await Promise.all([
    ask("GET /rulesets", { signal }),
    ask("GET /campaigns", { signal }),
    ask("GET /encounters", { signal }),
    ask("GET /examples", { signal }),
  ]);
  /** @type {(kind: string, word: string | number, title: string, ruleset: string) => Child} */
  const row = (kind, word, title, ruleset) => {
    const game = games.find(({ name }) => name === ruleset)?.title ?? ruleset;
    const href = `#/build/${kind}/${encodeURIComponent(word)}`;
    return h("li", h(".item", h("a", { href }, h("b", title), h("small", game))));
  };
  /** @type {(title: string, rows: Child[]) => Child} */
  const list = (title, rows) =>
    rows.length > 0 && h("section", h("h3", title), h("ul.items", rows));
  const ofCampaigns = campaigns.map((own) => row("campaign", own.id, own.name, own.ruleset));
  const ofFiles = files
    .filter((own) => own.is_encounter)
    .map((own) => row("encounter", own.name, own.title, own.ruleset));
  const ofExamples = examples.map((own) => row("example", own.name, own.title, own.ruleset));
  const view = () => [
    masthead(h("h1", "Build an encounter")),
    h(
      "main.sheet.parties",
      h("h2", "Which party is it for?"),
      list("A campaign's, as it is now", ofCampaigns),
      list("That of one of your encounters", ofFiles),
      list("That of an example", ofExamples),
    ),
  ];
  return { view };
}

/**
 * @param {AbortSignal} signal
 * @param {string} kind
 * @param {string} word
 * @param {string} id With an encounter: a campaign whose party takes the place of its own.
 * @returns {Promise<Party>}
 */
export async function readParty(signal, kind, word, id) {
  const number = kind === "campaign" ? word : id;
  if (!(word && ["campaign", "encounter", "example"].includes(kind) && /^\d*$/.test(number))) {
    throw new Refusal({ error: "refused", message: "This address names no party." });
  }
  const route = kind === "example" ? "GET /examples/{name}" : "GET /encounters/{name}";
  const [campaign, file] = await Promise.all([
    number ? readCampaign(Number(number), signal) : null,
    kind === "campaign" ? null : ask(route, { path: { name: word }, signal }),
  ]);
  const subject = { text: file?.text, campaign: campaign?.id };
  if (campaign) {
    const present = campaign.characters.filter((who) => who.attendance === "present");
    const about = `For ${namesOf(present)}, as they are now in ${campaign.name}.`;
    return { ruleset: campaign.ruleset, about, subject, campaign };
  }
  const { cast, data } = await ask("POST /drafts", { body: { text: file?.text ?? "" }, signal });
  /** @param {string} key In any case, as a file may have it. */
  const given = (key) => Object.entries(data ?? {}).find(([own]) => own.toLowerCase() === key)?.[1];
  const party = namesOf(cast.filter((who) => who.side === cast[0].side)) || "the party";
  const about = `For ${party}, with the places and goals of “${given("title") ?? word}”.`;
  if (!given("ruleset")) {
    throw new Refusal({
      error: "refused",
      message: `${word} names no game. Mend it in the editor.`,
    });
  }
  return { ruleset: String(given("ruleset")), about, subject, campaign };
}

/** @param {readonly {name: string}[]} cast */
const namesOf = (cast) => new Intl.ListFormat("en-GB").format(cast.map(({ name }) => name));
