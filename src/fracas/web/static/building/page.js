// Building an encounter: three are offered, and the one that is chosen opens in the editor.

/** @import { Build, Building, BuildProgress, BuiltEncounter } from "api" */
/** @import { Page, Visit } from "../ui/page.js" */
/** @import { Party } from "./parties.js" */
import { campaignPage, changePrepared, editorPage } from "../campaign/watch.js";
import { answered, FULL_FIGHTS } from "../forecast/samples.js";
import { goOn } from "../home/starting.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask, lastOfLines, send } from "../net/requests.js";
import { button, form, submit, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { attempt, listen } from "../ui/page.js";
import { offerView } from "./offers.js";
import { pickParty, readParty } from "./parties.js";
import { asRequest, usualWishes, wishesView } from "./wishes.js";

/** After five minutes, the server answers with what it has. */
const SECONDS = 330;
const OFFERS = 3;
const EMPTY =
  "Fracas plays this party against many mixes of foes, from the game's bestiary and your own " +
  "kept sheets, and offers three different ones that are as hard as you ask.";

/**
 * What a build has given so far.
 * @typedef {object} Outcome
 * @property {string} party As it was then, for an outcome is true of that party alone.
 * @property {string} aim
 * @property {BuiltEncounter[]} offers
 * @property {string} trouble
 * @property {string[]} warnings
 * @property {Record<string, string>} saved By an offer's text, the name of its file.
 */

/** @type {(visit: Visit, kind?: string, word?: string, id?: string) => Promise<Page>} */
export async function openBuild({ signal }, kind = "", word = "", id = "") {
  document.title = "Build an encounter · Fracas";
  if (!kind) return pickParty(signal);
  const party = await readParty(signal, kind, word, id);
  const foes = await ask("GET /bestiaries/{ruleset}", { path: { ruleset: party.ruleset }, signal });
  const builder = new Builder(party, signal);

  const { campaign } = party;
  const links = [
    campaign && h("a.button.quiet", { href: campaignPage(campaign.id) }, "Campaign"),
    h("a.button.quiet", { href: "#/build" }, "Another party"),
  ];
  const view = () => [
    masthead(h("h1", "Build an encounter"), h("nav", { "aria-label": "Pages" }, links)),
    h(
      "main.sheet.building",
      form(
        () => builder.begin(),
        h("p", party.about),
        wishesView(builder.wishes, foes),
        submit("Build three encounters"),
      ),
      builder.view(),
    ),
  ];
  return { view };
}

class Builder {
  /** @type {{body: Partial<Building>, seed: number, progress?: BuildProgress | null} | null} */
  #run = null;
  #runs = 0;

  /**
   * @param {Party} party
   * @param {AbortSignal} signal
   */
  constructor(party, signal) {
    this.party = party;
    /** @type {Query<void>} */
    this.query = new Query(signal);
    // Whoever comes back from the editor, or reloads, finds the form and the offers as they were.
    const key = location.hash;
    const before = JSON.parse(sessionStorage[key] ?? "{}");
    /** @type {import("./wishes.js").Wishes} */
    this.wishes = { ...usualWishes(), ...before.wishes };
    this.stamp = JSON.stringify([party.subject, party.campaign?.characters]);
    /** @type {Outcome | null} */
    this.outcome = before.outcome?.party === this.stamp ? before.outcome : null;
    const remember = () => {
      this.#stop();
      sessionStorage[key] = JSON.stringify({ wishes: this.wishes, outcome: this.outcome });
    };
    signal.addEventListener("abort", remember);
    listen("pagehide", remember, signal);
  }

  begin() {
    const body = asRequest(this.wishes);
    if (JSON.stringify(body) === JSON.stringify(this.#run?.body)) return;
    // If the connection is lost, the same seed finds the same encounters again.
    this.#run = { body, seed: Math.floor(Math.random() * 1e9) };
    this.#runs += 1;
    const { difficulty, win } = this.wishes;
    const aim = difficulty ? `Built to be ${difficulty}` : `Built for a ${win}% chance`;
    this.outcome = { party: this.stamp, aim, offers: [], trouble: "", warnings: [], saved: {} };
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    const [run, outcome] = [this.#run, this.outcome];
    if (!(run && outcome)) return;
    /** @param {BuildProgress | null} progress */
    const heard = (progress) => {
      signal.throwIfAborted();
      run.progress = progress;
      if (progress && progress.found.length > outcome.offers.length) {
        outcome.offers = [...progress.found];
      }
    };
    const { subject } = this.party;
    const body = { ...subject, ...run.body, offers: OFFERS, fights: FULL_FIGHTS, seed: run.seed };
    try {
      /** @type {Build | undefined} */
      const reply = await send(
        "POST /forecasts/build",
        { body, query: { progress: true }, signal, background: "forecast", seconds: SECONDS },
        (response) => lastOfLines(response, (progress) => attempt(() => heard(progress))),
      );
      signal.throwIfAborted();
      const built = answered(reply);
      const offers = [built, ...built.others];
      Object.assign(outcome, { offers, trouble: troubleIn(built), warnings: built.warnings });
    } catch (error) {
      signal.throwIfAborted();
      run.progress = null;
      if (!(error instanceof Refusal) || error.unanswered) throw error;
      outcome.trouble = error.message;
    }
    this.#run = null;
  }

  #stop() {
    const [run, outcome] = [this.#run, this.outcome];
    if (!(run && outcome)) return;
    this.#run = null;
    outcome.trouble = "It was stopped.";
    if (!outcome.offers.length && run.progress?.nearest) {
      outcome.offers = [run.progress.nearest];
      outcome.trouble += " This is the nearest so far, and its figures are rough.";
    }
  }

  /** @type {(offer: BuiltEncounter, outcome: Outcome) => Promise<void>} */
  async #open({ title, text }, { saved }) {
    const from = location.hash;
    const { campaign } = this.party;
    const files = saved[text] ? await ask("GET /encounters") : [];
    if (!files.some(({ name }) => name === saved[text])) {
      saved[text] = (await ask("POST /encounters", { body: { text } })).name;
    }
    const name = saved[text];
    if (campaign) await changePrepared(campaign.id, (names) => [...names, name]);
    const page = campaign ? editorPage(campaign, name) : `#/edit/${encodeURIComponent(name)}`;
    goOn(from, page, `${title} is saved.`);
  }

  view() {
    const [run, outcome] = [this.#run, this.outcome];
    this.query.want(run && this.#runs, (signal) => this.#work(signal));
    if (!outcome) return h("p.empty", EMPTY);
    const cards = outcome.offers.map((offer) => offerView(offer, () => this.#open(offer, outcome)));
    return h(
      "section.builds",
      { "aria-label": "The encounters" },
      h("h2", { reveal: this.#runs || null }, run ? "Building…" : outcome.aim),
      run && progressView(run.progress, this.query.refusal?.message, () => this.#stop()),
      h(
        "div",
        { role: "status" },
        outcome.trouble && h(".trouble", h("p", worded(outcome.trouble))),
      ),
      h("ol", cards),
      outcome.warnings.map((warning) => h("p.hint", worded(warning))),
    );
  }
}

/** @param {Build} built */
function troubleIn({ reached, stopped, verdict, others }) {
  if (!reached) return verdict;
  if (others.length + 1 === OFFERS) return "";
  return stopped
    ? "Its five minutes ran out before it had three."
    : "No further encounter was found that is as hard, and has other foes.";
}

/**
 * @param {BuildProgress | null | undefined} progress
 * @param {string | undefined} lost What is wrong with the connection.
 * @param {() => void} stop
 */
function progressView(progress, lost, stop) {
  const done = String(Math.round(1000 * (progress?.done ?? 0)));
  return h(
    ".searching",
    lost && !progress ? h("p.warn", lost) : h("p", `${progress?.doing ?? "Starting"}…`),
    button("Stop", stop),
    h("progress", { "aria-label": "Building", max: 1000, value: done }),
  );
}
