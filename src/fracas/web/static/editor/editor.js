// The editor's state: the draft, its saving, and all that is typed but is not in the draft yet.

/** @import { Game, Offer, ShownCampaign } from "api" */
/** @import { Pane, Versions } from "./draft.js" */
/** @import { File } from "./saving.js" */
/** @import { Path } from "./spot.js" */
import { Forecast } from "../forecast/forecast.js";
import { Forms } from "../forms/forms.js";
import { HousePicker } from "../house/picker.js";
import { notice } from "../ui/notices.js";
import { ForCampaign } from "./campaign.js";
import { actionNote, sheetKeys } from "./combatant.js";
import { bringConditions } from "./conditions.js";
import { Draft } from "./draft.js";
import { GoalNames } from "./goals.js";
import { Renaming } from "./names.js";
import { Saver } from "./saving.js";
import { Shelves } from "./shelves.js";
import {
  entriesOf,
  isSheet,
  memberName,
  membersOf,
  movesBetween,
  nameFault,
  sidesOf,
} from "./sides.js";
import { isMap, isYes, normal, pathKey, Spot } from "./spot.js";

/**
 * @typedef {object} Opening
 * @property {Game[]} games
 * @property {Offer[]} tactics
 * @property {Versions} versions
 * @property {File} file
 * @property {string} newName
 * @property {ShownCampaign | null} campaign The one that it is for.
 * @property {AbortSignal} signal
 */

export class Editor {
  /** @type {Map<number, string>} Each side's name as it is typed, which may be no good. */
  sideNames = new Map();
  /** @type {{side: number, was: string} | null} The name that is being typed over. */
  sideRenaming = null;
  #goalNames = new GoalNames();
  newPlace = "";
  /** The path of whoever is picked on the board, to start at the place that is tapped next. */
  pickedToken = "";
  /** @type {import("./backup.js").Found[]} What other tabs left unsaved. */
  leftovers = [];
  /** @type {{typed: string, mistakes: string[]}} */
  cells = { typed: "", mistakes: [] };
  /** The control that last asked for the focus. Each asking is a new object. */
  focused = { on: "" };
  /** A new object whenever the open pane should be scrolled to. @type {object | null} */
  revealed = null;

  /** @param {Opening} opening */
  constructor({ games, tactics, versions, file, newName, campaign, signal }) {
    this.games = games;
    this.tactics = tactics;
    this.signal = signal;
    /** The page's own address, which a link or Back may have changed already. */
    this.address = location.hash;
    /** @type {Draft} */
    this.draft = new Draft(
      versions,
      (spot) => this.#titleOf(spot),
      (before) => {
        this.forms.move(movesBetween(before, this.root));
        if (this.draft.current.json === null) this.sideNames.clear();
        this.saver.changed();
      },
      (spot, before) => this.#follow(spot, before),
    );
    this.renaming = new Renaming(this.draft);
    /** @type {ForCampaign | null} */
    this.campaign = campaign && new ForCampaign(this, campaign, !file.name);
    /** @type {Saver} */
    this.saver = new Saver(this.draft, file, {
      newName,
      signal,
      named: () => this.readdress(),
      written: async () => this.campaign?.join(),
    });
    this.shelves = new Shelves(signal);
    this.house = new HousePicker(signal);
    /** @type {Forms} */
    this.forms = new Forms({ about: (entry) => actionNote(this, entry) });
    this.forecast = new Forecast({
      signal,
      settled: () => this.draft.settled,
      party: () => this.party,
      isFixed: (name) => Boolean(this.campaign?.named(name)),
      change: (found) => this.#rebalance(found),
      write: (title, edits) =>
        this.draft.step(title, () => {
          for (const { path, value } of edits) this.root.at(...path).set(value);
        }),
    });
  }

  get root() {
    return this.draft.root;
  }

  get sides() {
    return sidesOf(this.root);
  }

  /** There is none if the forms cannot show the file, which is then mended as text. */
  get game() {
    const name = normal(this.root.at("ruleset").text).replaceAll("_", "");
    const hasSides = isMap(this.root.at("sides").value ?? {});
    return hasSides ? this.games.find((game) => game.name.replaceAll("_", "") === name) : undefined;
  }

  get isText() {
    return !this.game || this.draft.pane.part === "text";
  }

  get party() {
    return this.campaign ? { campaign: this.campaign.id } : {};
  }

  get problems() {
    return this.draft.checked?.problems ?? [];
  }

  get mistakeCount() {
    const names = [...this.sideNames].filter(([side, name]) => nameFault(this.root, side, name));
    return this.problems.length + names.length;
  }

  /** What is typed into a box, but waits for its "Add", in words. */
  get unadded() {
    const names = [...this.forms.unadded, { text: this.newPlace, under: "Places" }]
      .filter(({ text }) => text.trim())
      .map(({ text, under }) => `“${text.trim()}” under ${under}`);
    return this.cells.typed.trim() ? [...names, "the cells from a spreadsheet"] : names;
  }

  get unaddedWarning() {
    return this.unadded.length ? `You have not added ${this.unadded.join(", or ")} yet.` : "";
  }

  #dropUnadded() {
    this.forms.forget();
    this.newPlace = "";
    this.cells = { typed: "", mistakes: [] };
  }

  /** @param {Path} path */
  isFlawed(path) {
    return this.problems.some((own) => pathKey(own.path.slice(0, path.length)) === pathKey(path));
  }

  /** The open combatant, if it is one that has a sheet. */
  get member() {
    const { part, side = 0, member = 0 } = this.draft.pane;
    const spot = part === "member" && this.sides[side] && membersOf(this.sides[side])[member];
    return spot && this.game && isSheet(spot.value, sheetKeys(this.game)) ? spot : undefined;
  }

  /** @param {Pane} pane */
  show(pane) {
    this.draft.pane = pane;
    this.pickedToken = "";
    this.revealed = {};
    notice("");
  }

  /** The one nearest to a place in a side. @type {(side: number, member?: number) => Pane} */
  paneNear(side, member = 0) {
    const count = this.sides[side] ? entriesOf(this.sides[side]).length : 0;
    if (count) return { part: "member", side, member: Math.min(member, count - 1) };
    const other = this.sides.findIndex((own) => entriesOf(own).length);
    return other < 0 ? { part: "rulings" } : { part: "member", side: other, member: 0 };
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.pickedToken = "";
    this.sideNames.clear();
    notice("");
    this.draft.travel(way);
  }

  /** So that a reload comes back to the same. */
  readdress() {
    const { name } = this.saver.file;
    if (!name) return;
    const here = location.hash === this.address;
    const campaign = this.campaign ? `/+/${this.campaign.id}` : "";
    this.address = `#/edit/${encodeURIComponent(name)}${campaign}`;
    if (here) history.replaceState(null, "", this.address);
  }

  /** Save it, as a file even if nothing was changed. Returns null if it is not ready. */
  async finished() {
    if (this.unadded.length) {
      notice(this.unaddedWarning, ["Drop what is not added", () => this.#dropUnadded()]);
      return null;
    }
    // Writing the data settles what the forms cannot show, such as an unclear `#`.
    if (this.problems.length && !this.isText) this.draft.amend();
    this.saver.unsaved = true;
    const checked = await this.saver.save();
    if (this.mistakeCount) notice("Mend what is marked first.");
    return this.mistakeCount || (await this.campaign?.objects(checked.text)) ? null : checked;
  }

  /**
   * Put these in the place of the players' side, where it stood. The GM's own stay in it.
   * @param {readonly unknown[]} sheets
   * @param {string} title
   * @param {{conditions?: unknown}} needs
   */
  useParty(sheets, title, { conditions }) {
    const side = this.sides[0] ?? this.root.at("sides", "Party");
    const party = structuredClone(sheets);
    for (const sheet of party) new Spot(sheet).at("at").set(side.at(0, "at").value);
    const staying = membersOf(side).filter((member) => isYes(member.at("npc").text));
    this.draft.step(title, () => {
      side.set([...party, ...staying.map(({ value }) => value)]);
      bringConditions(this.root, conditions);
      this.draft.pane = this.paneNear(0);
    });
  }

  /** @type {(spot: Spot, before: Spot) => void} */
  #follow({ path, parent }, before) {
    if (this.game && parent && path[0] === "sides" && path.length === 4 && path[3] === "name") {
      this.#goalNames.follow(this.root, this.game, parent, memberName(before.at(...parent.path)));
    }
  }

  /** @param {Spot} spot */
  #titleOf({ path, title }) {
    const ofMember = path[0] === "sides" && path.length > 3;
    const owner = ofMember ? ` of ${memberName(this.root.at(...path.slice(0, 3)))}` : "";
    return `${title || "a change"}${owner}`;
  }

  /**
   * Give everyone of one name a new value.
   * @param {import("../forecast/balance.js").Change} found
   * @returns {import("../forecast/balance.js").Made}
   */
  #rebalance({ name, path, value, label: title }) {
    /** @param {Spot} member */
    const isNamed = (member) => normal(memberName(member)) === normal(name);
    const spots = () =>
      name
        ? this.sides.flatMap((side) => membersOf(side).filter(isNamed)).map((m) => m.at(...path))
        : [this.root.at("rulings", ...path)];
    const before = spots().map((spot) => spot.value);
    // Several entries of one name share a count between them.
    const others = path[0] === "count" ? before.slice(1) : [];
    const shared = others.map((count) => Number(count ?? 1)).reduce((a, b) => a + b, 0);
    this.draft.step(`balancing ${title}`, () => {
      for (const spot of spots().slice(0, shared ? 1 : undefined)) {
        spot.set(String(Number(value) - shared));
      }
      const side = this.sides.findIndex((own) => membersOf(own).some(isNamed));
      if (side < 0) return;
      this.draft.pane = this.paneNear(side, membersOf(this.sides[side]).findIndex(isNamed));
    });
    const values = () => JSON.stringify(spots().map((spot) => spot.text));
    const whole = () => JSON.stringify([this.root.value, this.party]);
    const left = { values: values(), whole: whole() };
    return {
      stands: () => values() === left.values,
      isLatest: () => whole() === left.whole,
      putBack: () =>
        this.draft.step(`putting back ${title}`, () => {
          for (const [index, spot] of spots().entries()) spot.set(before[index]);
        }),
    };
  }
}
