// An encounter that is for a campaign. The party and the kept foes are the campaign's, so the file
// says only where and how they start, and its copies of their sheets are kept up to date.

/** @import { CharacterView, Picture, ShownCampaign } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Editor } from "./editor.js" */
import { campaignPage, changePrepared, readCampaign, Watch } from "../campaign/watch.js";
import { goOn } from "../home/starting.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { checkVersion } from "./draft.js";
import { listed, same } from "./names.js";
import { askInOrder } from "./order.js";
import { isStillTheSample } from "./sample.js";
import { entriesOf, memberName, membersOf, sidesOf, spliceSide } from "./sides.js";
import { isYes, Spot } from "./spot.js";

const DIFFERS =
  "This file's party, or a kept foe in it, is not as the campaign has them, and it is the " +
  "campaign's who would fight. Characters are edited on the campaign's page.";

/** @type {(editor: Editor) => Child} */
export function beginCampaignButton(editor) {
  /** @type {ShownCampaign | undefined} */
  let made;
  const begin = async () => {
    const checked = await editor.finished();
    if (!checked) return;
    // If the second request gets no reply, Try again must not make another.
    made ??= await ask("POST /campaigns", { body: { text: checked.text } });
    if (!(await isStillTheSample(editor))) {
      await changePrepared(made.id, (names) => [...names, editor.saver.file.name ?? ""]);
    }
    goOn(editor.address, campaignPage(made.id), `${made.name} has begun.`);
  };
  return button("Start a campaign with this party", begin);
}

export class ForCampaign {
  /** The characters that the forecast is of, as JSON. */
  #forecastOf;
  /** While the party's real dice are being taken off. @type {Promise<void> | null} */
  diceGoingOff = null;

  /**
   * @param {Editor} editor
   * @param {ShownCampaign} first
   * @param {boolean} joins Whether it is new, and is to be prepared once it is a file.
   */
  constructor(editor, first, joins) {
    this.editor = editor;
    this.id = first.id;
    this.joins = joins;
    this.watch = new Watch(first, (signal) => readCampaign(first.id, signal), editor.signal);
    /** Whether the file differs from the campaign. @type {Query<boolean>} */
    this.query = new Query(editor.signal);
    /** The part that the campaign stands at. @type {Query<Picture>} */
    this.pictureQuery = new Query(editor.signal);
    this.#forecastOf = JSON.stringify(first.characters);
  }

  /** @returns {import("../home/starting.js").PartyDice} */
  get partyDice() {
    const { now: id, version, fighting } = this.watch.campaign;
    const { previous } = this.pictureQuery.want(fighting ? null : [id, version], (signal) =>
      ask("GET /fights/{id}", { path: { id }, signal }),
    );
    const takeOff = () => {
      this.diceGoingOff ??= this.#takeDiceOff().finally(() => {
        this.diceGoingOff = null;
      });
      return this.diceGoingOff;
    };
    return { picture: fighting ? undefined : previous, goingOff: !!this.diceGoingOff, takeOff };
  }

  /** All is read afresh, since another page may have moved the campaign on. */
  async #takeDiceOff() {
    const { now: id, fighting } = await readCampaign(this.id);
    if (fighting) return;
    const { typed, version } = await ask("GET /fights/{id}", { path: { id } });
    if (!typed.length) return;
    const body = { real_dice: false, version };
    const { picture } = await ask("POST /fights/{id}/commands", { path: { id }, body });
    this.pictureQuery.forget();
    this.pictureQuery.previous = picture;
  }

  /** @param {string} name */
  named(name) {
    const { characters } = this.watch.campaign;
    return characters.find((own) => own.attendance !== "retired" && same(own.name, name));
  }

  /**
   * Whether this one's sheet is not the file's to say.
   * @type {(side: number, member: Spot) => boolean}
   */
  holds(side, member) {
    const own = this.named(memberName(member));
    if (side === 0 && (own || !isYes(member.at("npc").text))) return true;
    return own?.attendance === "foe" && ["", "1"].includes(member.at("count").text);
  }

  /** @param {string} text One that cannot be read is mended first. */
  async #upToDate(text) {
    const request = { path: { id: this.id }, body: { text }, signal: this.editor.signal };
    try {
      return (await ask("POST /campaigns/{id}/drafts", request)).text;
    } catch (error) {
      if (error instanceof Refusal && error.kind === "encounter") return text;
      throw error;
    }
  }

  /**
   * Put in the sheets as they are now, as a step that can be undone.
   * @param {string} [title]
   * @param {(root: Spot) => void} [change] What else that step does.
   * @returns {Promise<void>}
   */
  async update(title = "putting in the party as it is now", change = undefined) {
    const { editor } = this;
    const { draft, signal } = editor;
    const party = () => (editor.sides[0] ? membersOf(editor.sides[0]).map(memberName) : []);
    const { text } = await draft.check(signal);
    const [version, before] = [draft.current, party()];
    const copy = new Spot(structuredClone(editor.root.value));
    change?.(copy);
    const json = JSON.stringify(copy.value);
    const changed = change ? await checkVersion({ text, json, written: false }, signal) : { text };
    const updated = await this.#upToDate(changed.text);
    if (updated === text) return;
    // Its data comes with it, or the forms would go until that is read.
    const { data } = await askInOrder("POST /drafts", { body: { text: updated }, signal });
    // What was typed meanwhile must not be written over.
    if (version !== draft.current) return this.update(title, change);
    draft.setText(title, updated, "", data);
    const { part, side = 0, member } = draft.pane;
    if (part === "member") draft.pane = editor.paneNear(side, member);
    const gone = before.filter((name) => !party().includes(name));
    notice(gone.length ? `The party as it is now has taken the place of ${listed(gone)}.` : "");
  }

  /** As the page opens. */
  async open() {
    this.editor.readdress();
    if (this.editor.game) await this.update();
  }

  /** Whether this text must not be played, since an edit in it would count for nothing. */
  async objects(/** @type {string} */ text) {
    const differs = (await this.#upToDate(text)) !== text;
    if (differs) notice(DIFFERS, ["Put in the party as it is now", () => this.update()]);
    return differs;
  }

  /** Once a new one is a file. */
  async join() {
    const { name } = this.editor.saver.file;
    if (!this.joins || !name) return;
    try {
      await this.watch.after(changePrepared(this.id, (names) => [...names, name]));
    } catch (error) {
      if (!(error instanceof Refusal) || error.unanswered) throw error;
      notice(`This is saved, but is not on the campaign's list. ${error.message}`);
    }
    this.joins = false;
  }

  view() {
    const { draft, saver, forecast } = this.editor;
    this.watch.follow();
    const { name, characters, prepared } = this.watch.campaign;
    if (this.#forecastOf !== JSON.stringify(characters)) {
      this.#forecastOf = JSON.stringify(characters);
      forecast.startOver();
    }
    const text = draft.settled?.text;
    const { previous: differs } = this.query.want(
      text ? [text, characters] : null,
      async () => (await this.#upToDate(text ?? "")) !== text,
    );
    const unlisted = !this.joins && !prepared.some((own) => own.name === saver.file.name);
    const join = () => Object.assign(this, { joins: true }).join();
    return h(
      ".for-campaign",
      h(
        ".row",
        h(
          "p",
          "For ",
          h("a", { href: campaignPage(this.id) }, name),
          ". The forecast, Balance, the odds and the fight start from its party as it is now.",
        ),
        unlisted && button("Add it to the prepared encounters", join),
      ),
      differs &&
        h(
          ".trouble",
          { role: "alert" },
          h("p", DIFFERS),
          button("Put in the party as it is now", () => this.update()),
        ),
    );
  }

  /** @param {CharacterView} character */
  #wounds({ tracks, full }) {
    const { terms } = this.watch.campaign;
    return Object.keys(full)
      .filter((track) => tracks[track] < full[track])
      .map((track) => `${terms[track]} ${tracks[track]}/${full[track]}`);
  }

  /** @type {(side: number, member: Spot) => string[]} */
  notesOn(side, member) {
    const own = this.holds(side, member) && this.named(memberName(member));
    if (!own) return [];
    const mark = { absent: "absent", foe: "kept foe" }[own.attendance] ?? [];
    return [mark, this.#wounds(own).slice(0, 2), own.effects].flat();
  }

  /** @type {(member: Spot) => Child} */
  characterView(member) {
    const own = this.named(memberName(member));
    if (!own) return h("p.warn", "The campaign has nobody of this name, so they would not fight.");
    const { terms } = this.watch.campaign;
    const { name, attendance, tracks, full, effects, items } = own;
    const numbers = Object.entries(tracks).map(
      ([track, value]) => `${terms[track]} ${value}${track in full ? `/${full[track]}` : ""}`,
    );
    const carried = Object.entries(items).map(([item, uses]) => `${item} ×${uses}`);
    const what = {
      absent: `${name} is absent, and will not fight unless you bring them in.`,
      foe: `${name} is a kept foe. Under another name, this would be someone else.`,
    }[attendance];
    return [
      h("p.numbers", h("b", "Now: "), [...numbers, ...effects, ...carried].join(", ")),
      h(
        "p.hint",
        what,
        " Here you set where and how they start. Their sheet is edited on ",
        h("a", { href: campaignPage(this.id) }, "the campaign's page"),
        ".",
      ),
    ];
  }

  /** The kept foes who are not in it yet. @param {number} index */
  foeButtons(index) {
    const { editor } = this;
    const here = editor.sides.flatMap(membersOf).map(memberName);
    /** @param {string} name The server puts in the sheet, with whatever that needs. */
    const add = async (name) => {
      await this.update(`adding ${name}`, (root) => {
        const side = sidesOf(root)[index];
        const entry = new Spot({ name });
        entry.at("at").set(side.at(0, "at").value);
        spliceSide(side, entriesOf(side).length, 0, entry.value);
      });
      editor.draft.pane = editor.paneNear(index, Number.POSITIVE_INFINITY);
    };
    return this.watch.campaign.characters
      .filter(({ attendance, name }) => attendance === "foe" && !here.some((n) => same(n, name)))
      .map(({ name }) => button(`+ ${name}, the kept foe`, () => add(name), { class: "quiet" }));
  }
}
