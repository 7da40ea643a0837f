// The state of a campaign's page. Between fights it holds the GM's screen for that time.

/** @import { KeptFile, Picture, ShownCampaign } from "api" */
/** @import { Visit } from "../ui/page.js" */
import { GmScreen } from "../fight/gm.js";
import { Links } from "../fight/tools/links.js";
import { Typed } from "../fight/typed.js";
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { notice } from "../ui/notices.js";
import { attempt, listen } from "../ui/page.js";
import { Joining } from "./joining.js";
import { Prepared } from "./prepared.js";
import { Records } from "./records.js";
import { readCampaign, Watch } from "./watch.js";

/** @typedef {{path: {id: number}, body: {now: number, version: number}}} Step */

export class CampaignState {
  /** @type {GmScreen | null} */
  screen = null;
  typed = new Typed();
  /** Whether a step is on its way. */
  stepping = false;
  /** @type {{first?: Picture, leaving: AbortController}} */
  #shown = { leaving: new AbortController() };
  #fileChanges = 0;
  /** The parts that this page has shown since the last fight. @type {Picture[]} */
  #earlier = [];

  /**
   * @param {ShownCampaign} first
   * @param {Picture | null} picture That of the time between fights, if it stands at one.
   * @param {Visit} visit
   */
  constructor(first, picture, visit) {
    const { signal } = visit;
    this.visit = visit;
    this.watch = new Watch(first, (own) => readCampaign(first.id, own), signal);
    /** @type {Query<Picture>} */
    this.pictureQuery = new Query(signal);
    /** @type {Query<KeptFile[]>} */
    this.filesQuery = new Query(signal);
    /** @type {Query<{name?: string, title?: string, ruleset?: string}[]>} */
    this.examplesQuery = new Query(signal);
    this.links = new Links(visit, this.watch);
    this.prepared = new Prepared(this);
    this.joining = new Joining(this);
    this.records = new Records(this);
    this.opening = picture;
    listen("focus", () => this.#fileChanges++, signal);
    if (picture) this.#show(picture);
  }

  /** @returns {ShownCampaign} */
  get campaign() {
    return this.watch.campaign;
  }

  /** Whether the screen is of a part that the campaign is leaving, or has left. */
  get leaving() {
    return this.stepping || this.screen?.picture.id !== this.campaign.now;
  }

  /** @returns {import("../home/starting.js").PartyDice} */
  get partyDice() {
    const { screen } = this;
    const says = "Real dice, off for everyone";
    return {
      picture: screen?.picture,
      goingOff: screen?.outbox.sending.some((own) => own.says === says) ?? false,
      takeOff: () => screen?.picture.typed.length && screen.run({ real_dice: false }, says),
    };
  }

  /** Call it on each redraw. */
  follow() {
    const { screen, opening } = this;
    this.watch.follow([screen?.picture.version, screen?.stream.link]);
    const { now: id, between } = this.campaign;
    if (opening?.id !== id) this.opening = null;
    const { value } = this.pictureQuery.want(between && !this.opening ? id : null, (signal) =>
      ask("GET /fights/{id}", { path: { id }, signal }),
    );
    // A command that is on its way is first done or handed back.
    if (screen?.outbox.sending.length) return;
    if (between ? value && value !== this.#shown.first : screen) this.#show(value);
  }

  /** @param {Picture} [first] */
  #show(first) {
    const old = this.screen;
    this.#shown.leaving.abort();
    this.#shown = { first, leaving: new AbortController() };
    const signal = AbortSignal.any([this.visit.signal, this.#shown.leaving.signal]);
    const screen = first ? new GmScreen(first, { ...this.visit, signal }, this.watch) : null;
    this.screen = screen;
    // An undo goes back to an earlier part, and ids only grow.
    const shown = old ? [...this.#earlier, old.picture] : [];
    this.#earlier = shown.filter(({ id }) => first && id < first.id);
    if (!screen) {
      const refused = old?.outbox.refused.at(-1);
      if (refused) notice(`${refused.given.says} · ${refused.refusal.message}`);
      return;
    }
    screen.undo = () => this.travel("undo");
    screen.tools.addPanel = () => this.joining.view(screen);
    // Adding someone begins a new part, and what the GM had begun goes on into that.
    screen.typed = this.typed;
    screen.tools.earlierLogs = this.#earlier.map(({ log }) => log);
    if (!old) return;
    screen.outbox.refused = old.outbox.refused;
    screen.tab = old.tab;
    if (screen.combatants.some(({ id }) => id === old.selectedId)) {
      screen.selectedId = old.selectedId;
    }
  }

  /** The kept encounters and the examples of its game. */
  get encounters() {
    const { ruleset, prepared } = this.campaign;
    const { previous: files } = this.filesQuery.want(
      [this.#fileChanges, prepared.map(({ name }) => name).sort()],
      (signal) => ask("GET /encounters", { signal }),
    );
    const { previous: examples = [] } = this.examplesQuery.want(true, (signal) =>
      ask("GET /examples", { signal }),
    );
    /** @param {{ruleset?: string}} own */
    const ofGame = (own) => own.ruleset?.toLowerCase().replace(/[\s_-]/g, "") === ruleset;
    return {
      files,
      kept: (files ?? []).filter((own) => own.is_encounter && ofGame(own)),
      examples: examples.filter(ofGame).map(({ name = "", title = name }) => ({ name, title })),
    };
  }

  /**
   * A step from the campaign as it is on the screen now. If that gets no reply, and is tried again,
   * it is from there still, and so cannot be taken twice.
   * @returns {(request: (step: Step) => Promise<ShownCampaign>) => Promise<ShownCampaign>}
   */
  stepper() {
    const { screen, campaign } = this;
    const body = screen
      ? { now: screen.picture.id, version: screen.picture.version }
      : { now: campaign.now, version: campaign.version };
    return async (request) => {
      this.stepping = true;
      notice("");
      try {
        if (screen?.outbox.sending.length) {
          await screen.outbox.settled();
          body.version = screen.picture.version;
        }
        return await this.watch.after(request({ path: { id: campaign.id }, body }));
      } finally {
        this.stepping = false;
      }
    };
  }

  /**
   * What an undo would take back, or a redo bring back: an input, and then a step.
   * @param {"undo" | "redo"} way
   */
  next(way) {
    const key = way === "undo" ? "undoes" : "redoes";
    const { screen, campaign } = this;
    if (!screen) return campaign[key];
    const { id, version } = screen.picture;
    const current = id === campaign.now && version === campaign.version;
    return screen.picture[key] ?? (current ? campaign[key] : null);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { screen } = this;
    if (this.stepping) return;
    notice("");
    if (way === "undo" && (screen?.picture.undoes || screen?.outbox.sending.length)) {
      return screen.run({ undo: "input" }, "Undo");
    }
    if (way === "redo" && screen?.picture.redoes) return screen.run({ redo: true }, "Redo");
    // Try again must repeat this very step, and not take back whatever is next by then.
    const step = this.stepper();
    return attempt(() => step((at) => ask(`POST /campaigns/{id}/${way}`, at)));
  }
}
