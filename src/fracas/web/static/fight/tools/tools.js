// The GM's tools: which is open, and where each is drawn.

/** @import { ConditionForm, Details, LogLine, Looked, Offer } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { Query } from "../../net/query.js";
import { ask } from "../../net/requests.js";
import { button, worded } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { linesView, logView } from "../log.js";
import { combatantView } from "./combatant.js";
import { Edits } from "./edit.js";
import { goalPanel } from "./goal.js";
import { groundPanel } from "./ground.js";
import { Help } from "./help.js";
import { itemsPanel } from "./items.js";
import { CommandLine } from "./line.js";
import { AskedOdds } from "./odds.js";
import { addPanel, tablePanel } from "./panels.js";
import { Recovery } from "./recovery.js";
import { Review } from "./review.js";
import { Share } from "./share.js";
import { deskMarks } from "./standing.js";
import { Tagging } from "./tag.js";

/** The tools that need the room of a panel. */
const LARGE = ["edit", "tag", "items"];

export class Tools {
  /** The form that is open for the selected combatant. */
  tool = "";
  panel = "";
  /** Counts the times that a tool or a panel has been opened, each of which takes the focus. */
  openings = 0;
  /** The side whose goal the panel for goals shows. */
  #goalOf = "";
  #wholeLog = false;
  /**
   * The part of the log that was asked for, until the next input.
   * @type {{asked: string, lines: LogLine[], version: number} | null}
   */
  #partOfLog = null;
  #warned = false;

  /** @param {GmScreen} screen */
  constructor(screen) {
    const { signal } = screen;
    this.screen = screen;
    this.line = new CommandLine(screen);
    this.edits = new Edits(screen);
    this.tagging = new Tagging(screen);
    this.odds = new AskedOdds(screen);
    this.help = new Help(screen);
    this.share = new Share(screen);
    this.recovery = new Recovery(screen);
    /** A campaign has its own. @type {() => Child} */
    this.addPanel = () => addPanel(screen);
    /** Between fights, the logs from before someone was added. @type {import("api").LogLine[][]} */
    this.earlierLogs = [];
    this.review = new Review(screen);
    /** @type {Query<Details>} */
    this.detailsQuery = new Query(signal);
    /** @type {Query<ConditionForm>} */
    this.conditionFormQuery = new Query(signal);
    /** @type {Query<Offer[]>} */
    this.tacticsQuery = new Query(signal);
    /** @type {Query<import("api").Foe[]>} */
    this.foesQuery = new Query(signal);
    /** @type {Query<LogLine[]>} */
    this.logQuery = new Query(signal);
    /** @type {Query<string[]>} */
    this.warningsQuery = new Query(signal);
  }

  /** @param {string} tool Or empty, for none. */
  openTool(tool) {
    this.tool = tool;
    this.openings += 1;
    if (tool) this.panel = "";
    if (tool === "edit") this.edits.open();
    else if (tool && !LARGE.includes(tool)) this.screen.tab = "side";
  }

  /** @param {string} panel Or empty, for none. A tool that is drawn as one goes too. */
  openPanel(panel) {
    this.panel = panel;
    this.help.found = null;
    if (panel || LARGE.includes(this.tool)) this.tool = "";
    if (panel) this.openings += 1;
  }

  /** @param {string} side */
  openGoal(side) {
    this.#goalOf = side;
    this.openPanel("goal");
  }

  /** @param {Looked} looked The answer to a line that changes nothing. */
  show(looked) {
    const { screen } = this;
    const { kind, asked, who, log } = looked;
    this.openPanel(kind === "help" ? "help" : "");
    if (kind === "help") this.help.found = looked;
    if (kind === "quit") location.assign("#/");
    if (kind === "odds") this.odds.show(asked);
    if (kind === "chances") screen.winning.on = asked !== "off";
    if (kind === "review") this.review.open();
    if (who) screen.selectedId = who.id;
    if (log && asked) this.#partOfLog = { asked, lines: log, version: screen.picture.version };
    else if (log) this.#showWholeLog();
    if (kind !== "help") screen.tab = who || log ? "side" : kind === "show" ? "roster" : "desk";
  }

  #showWholeLog() {
    this.#wholeLog = true;
    this.#partOfLog = null;
  }

  flipHidden() {
    const { selected: who, run, picture } = this.screen;
    // Between fights, only kept foes are hidden, and they stay so.
    if (!who || picture.view.between) return;
    const says = `${who.hidden ? "Reveal" : "Hide"} ${who.name}`;
    run({ set: { hidden: !who.hidden }, targets: [who.id] }, says);
  }

  /** The selected combatant's. While newer ones are on their way, the last will do. */
  get details() {
    const { path, picture, selected } = this.screen;
    const name = selected?.id ?? "";
    const { value, previous } = this.detailsQuery.want(
      name ? [name, picture.version] : null,
      (signal) => ask("GET /fights/{id}/combatant", { path, query: { name }, signal }),
    );
    return [value, previous].find((kept) => kept?.id === name);
  }

  /** They are the same for everyone in a fight. */
  get conditions() {
    return (this.details ?? this.detailsQuery.previous)?.conditions ?? [];
  }

  /** What a condition or an item can say in this fight. */
  wantConditionForm() {
    const { path } = this.screen;
    return this.conditionFormQuery.want(true, (signal) =>
      ask("GET /fights/{id}/conditions/form", { path, signal }),
    );
  }

  /** Those that come with the game. */
  get foes() {
    const path = { ruleset: this.screen.picture.ruleset };
    const { value = [] } = this.foesQuery.want(true, (signal) =>
      ask("GET /bestiaries/{ruleset}", { path, signal }),
    );
    return value.filter(({ kept }) => !kept);
  }

  get tactics() {
    return this.tacticsQuery.want(true, (signal) => ask("GET /tactics", { signal })).value ?? [];
  }

  selectedView() {
    const { selected } = this.screen;
    this.edits.wantForm();
    return h("section.selected", selected && combatantView(this.screen, selected));
  }

  logView() {
    const { path, picture } = this.screen;
    const { value, previous = [] } = this.logQuery.want(
      this.#wholeLog ? picture.version : null,
      (signal) => ask("GET /fights/{id}/log", { path, signal }),
    );
    const all = button("Show all", () => this.#showWholeLog());
    const part = this.#partOfLog;
    if (part?.version === picture.version) {
      const none = !part.lines.length && " There is nothing.";
      return logView(
        part.lines,
        h(".row", h("p.hint", "Only ", h("b", part.asked), ".", none), all),
      );
    }
    const first = picture.log.at(0)?.number ?? 1;
    const earlier = (value ?? previous).filter((line) => line.number < first);
    const before = [this.earlierLogs.map(linesView), !this.#wholeLog && first > 1 && all];
    return logView([...earlier, ...picture.log], before);
  }

  #warningsView() {
    const { path } = this.screen;
    const { value = [] } = this.warningsQuery.want(true, (signal) =>
      ask("GET /fights/{id}/warnings", { path, signal }),
    );
    if (this.#warned || !value.length) return null;
    const list = h(
      "details",
      { open: value.length < 3 },
      h("summary", "Warnings about these sheets"),
      value.map((text) => h("p", worded(text))),
    );
    const close = () => {
      this.#warned = true;
    };
    return h(".trouble", { role: "alert" }, list, button("Close", close));
  }

  /** What stands above the turn on the desk. */
  notesView() {
    return [this.#warningsView(), this.odds.view(), deskMarks(this.screen)];
  }

  panelView() {
    const { screen } = this;
    const { selected } = screen;
    const panel = LARGE.includes(this.tool) ? this.tool : this.panel;
    const content = {
      add: this.addPanel,
      table: () => tablePanel(screen),
      help: () => this.help.view(),
      share: () => this.share.view(),
      goal: () => goalPanel(screen, this.#goalOf),
      ground: () => groundPanel(screen),
      tag: () => selected && this.tagging.view(selected),
      items: () => selected && itemsPanel(screen, selected),
      edit: () => selected && this.edits.view(selected),
    }[panel];
    const close = button("✕", () => this.openPanel(""), {
      class: "quiet icon close",
      "aria-label": "Close the panel",
    });
    // So that Tab and the arrow keys go on from here. A form's first field takes it instead.
    const focus = !["add", "edit", "tag"].includes(panel) && !this.help.found && this.openings;
    return (
      content && h("aside.panel.scroll", { key: panel, tabindex: -1, focus }, close, content())
    );
  }
}
