// The GM's screen.

import { aftermath } from "./aftermath.js";
import { follow, get, post } from "./api.js";
import { Chances } from "./chances.js";
import { fateRows } from "./charts.js";
import { brand, button, byKey, fill, form, h, key, label, themeButton, trying, worded } from "./dom.js";
import { Figures } from "./figures.js";
import { Hand, blank, lineOf, settingWords } from "./hand.js";
import { onKey } from "./keys.js";
import { changeTable, latestLines, logBox, orderList, placeList, showLog } from "./order.js";
import { questionView, sameRoll } from "./question.js";
import { exportPanel, sharePanel } from "./share.js";
import { addPanel, combatantPanel, helpPanel, tablePanel } from "./tools.js";

export async function gmScreen({ page, signal, me }, id) {
  const path = `/fights/${id}`;
  // The screen appears only once it can hear keys.
  const first = await get(path);
  if (signal.aborted) return;
  const screen = new Screen(page, path, me, signal);
  screen.show(first);
  get(`${path}/warnings`).then((said) => said.length && screen.say(h("details", { open: said.length < 3 }, h("summary", "Warnings about these sheets"), said.map((text) => h("p", worded(text))))), () => {});
  signal.onabort = follow(`${screen.path}/events`, (picture) => screen.show(picture), (link) => screen.setLink(link));
  document.addEventListener("keydown", (event) => onKey(screen, event), { signal });
}

class Screen {
  link = "live";
  draft = blank();
  history = [];
  sequel = {};

  constructor(page, path, me, signal) {
    Object.assign(this, { path, me, chances: new Chances(path, signal) });
    this.figures = new Figures(path, () => this.drawDesk());
    const folds = new Set();
    this.unfolded = { has: (kind) => folds.has(kind), toggle: (kind) => (folds.delete(kind) || folds.add(kind), this.drawOrder()) };
    this.line = h("input", { type: "text", autocomplete: "off", spellcheck: "false", "aria-label": "Command line", placeholder: "Type a command, or ? for help", onkeydown: (event) => this.recall(event) });
    const parts = { top: "header.masthead", order: ".scroll", trouble: "div", desk: "div", who: "section.selected", panel: "aside.panel.scroll", turn: ".turn" };
    this.nodes = Object.fromEntries(Object.entries(parts).map(([name, tag]) => [name, h(tag)]));
    const { top, order, trouble, desk, who, panel, turn } = this.nodes;
    trouble.role = "alert";
    panel.hidden = true;
    this.log = logBox();
    this.main = h("main.board", { "data-tab": "desk" },
      h("section.roster", { "aria-label": "Order" }, this.chances.node, order),
      h("section.desk.scroll", { "aria-label": "This turn", tabindex: -1 }, trouble, desk),
      h("section.side", { "aria-label": "The selected combatant and the log" }, who, this.log),
      panel,
    );
    this.tabs = h("nav.tabs", { "aria-label": "Part of the screen" });
    page.classList.add("gm");
    fill(page, top, this.tabs, this.main, h("footer.commands", form(() => this.typed(), this.line), turn));
    this.setTab("desk");
  }

  setTab(tab) {
    this.main.dataset.tab = tab;
    fill(this.tabs, [["roster", "Order"], ["desk", "Turn"], ["side", "Log"]].map(([own, title]) => button(title, () => this.setTab(own), { "aria-pressed": own === tab })));
    this.log.scrollTop = this.log.scrollHeight;
  }

  setLink(link) {
    if (link === this.link) return;
    this.link = link;
    this.drawTop();
    if (link === "live") fill(this.nodes.trouble), this.chances.follow(this.picture);
  }

  show(picture) {
    const old = this.picture;
    if (old && (picture.version < old.version || (picture.version === old.version && picture.name === old.name))) return;
    const { view } = (this.picture = picture);
    const moment = (p) => JSON.stringify([p?.view.prompt, p?.view.actor, p?.view.round]);
    const moved = moment(old) !== moment(picture);
    if (moved) this.draft = { ...blank(), dice: sameRoll(old?.view, view) ? this.draft.dice : [] };
    if (moved) this.acting = null;
    const id = old?.view.combatants[this.selected]?.id;
    const selected = Object.values(view.combatants).find((who) => who.id === id);
    this.selected = selected?.name ?? this.selected;
    if (!selected || (view.actor !== old.view.actor && view.actor)) this.selected = this.firstTarget();
    this.wholeLog = null;
    this.changes = old && changeTable(old.view, view);
    this.details = this.details?.name === this.selected ? this.details : null;
    document.title = `${view.title} · Fracas`;
    this.figures.reset(picture);
    this.chances.follow(picture);
    this.drawTop();
    this.drawOrder();
    this.drawDesk();
    this.drawLog();
    if (!this.tool || this.tool === "more") this.drawWho();
    const typing = [...this.nodes.panel.querySelectorAll("input[type=text]")].some((box) => box.value);
    if (this.panel === "table" && !typing) this.openPanel("table", { keep: true });
    this.loadDetails();
    if (moved) this.attend();
  }

  firstTarget() {
    const { view, hand } = this.picture;
    const foes = hand?.actions.find((action) => action.purpose === "attack" && action.targets.length)?.targets ?? [];
    return foes.includes(this.selected) ? this.selected : (foes[0] ?? view.actor ?? Object.keys(view.combatants)[0]);
  }

  /** Bring the eye, and the keyboard, to what has just come up. */
  attend() {
    this.nodes.order.querySelector(".active")?.scrollIntoView({ block: "nearest" });
    this.nodes.desk.parentNode.scrollTop = 0;
    const typing = document.activeElement.matches("input, textarea") && !this.nodes.desk.contains(document.activeElement);
    if (!typing) this.nodes.desk.querySelector("[data-first]")?.focus();
  }

  async loadDetails() {
    const name = this.acting ?? this.selected;
    const { version } = this.picture;
    const details = name && (await get(`${this.path}/combatant`, { name }).catch(() => null));
    if (!details || name !== (this.acting ?? this.selected) || version !== this.picture.version) return;
    const waited = this.tool === "edit" && !this.details;
    if (this.acting) (this.borrowed = details.hand), this.drawDesk();
    else this.details = details;
    if (!this.tool || waited) this.drawWho({ focus: waited });
  }

  select(name) {
    const same = name === this.selected;
    this.selected = name;
    if (!same) (this.details = this.tool = null), this.loadDetails();
    this.drawOrder();
    this.drawWho();
    this.drawDesk();
    byKey(this.nodes.order, `who ${name}`)?.scrollIntoView({ block: "nearest" });
  }

  /** A click in the order aims the action that is being planned. */
  pick(name) {
    const aim = this.hand?.action?.aim;
    if (aim && !["place", "nobody"].includes(aim)) return this.hand.aim(name);
    this.select(name);
    this.setTab("side");
  }

  actAs(name) {
    Object.assign(this, { acting: name, borrowed: null, draft: blank(), tool: null });
    this.setTab("desk");
    this.drawWho();
    if (name) this.loadDetails();
    else this.drawDesk();
  }

  /** Send a line or a command, for the picture that is on the screen. */
  async run(line, stay = false) {
    if (this.main.ariaBusy === "true") return false;
    this.main.ariaBusy = "true";
    try {
      const done = await post(`${this.path}/commands`, { ...(typeof line === "string" ? { line } : line), version: this.picture.version });
      fill(this.nodes.trouble);
      // An aside such as one more die changes the roll, and what was typed for it still stands.
      const dice = /: \w+=\w+$/.test(line) ? this.draft.dice : [];
      Object.assign(this, { draft: { ...blank(), dice }, acting: null, tool: null });
      if (!stay && this.panel && this.panel !== "share") this.openPanel(null);
      const known = done.picture.version <= this.picture.version;
      this.show(done.picture);
      if (known) this.drawDesk(), this.drawWho(), this.attend();
      return true;
    } catch (error) {
      if (!error.refusal) throw error;
      this.refused(error, line);
      return false;
    } finally {
      this.main.ariaBusy = "false";
    }
  }

  refused(error, line) {
    const allow = error.refusal === "objection" && button("Allow it", () => this.run(typeof line === "string" ? `!${line}` : { ...line, overrule: true }), { class: "primary" });
    const readings = (error.readings ?? []).map((reading) => button(reading, () => this.run(reading)));
    this.say(h("p", worded(error.message)), allow, readings);
    (allow || readings[0])?.focus();
  }

  say(...items) {
    fill(this.nodes.trouble, h(".trouble", items, button("Close", () => fill(this.nodes.trouble))));
    this.setTab("desk");
    this.nodes.trouble.scrollIntoView({ block: "nearest" });
  }

  typed = trying(async () => {
    const line = this.line.value.trim();
    const [word, ...rest] = line.split(" ");
    if (line) this.history.push(line);
    this.back = 0;
    if (["help", "?"].includes(word)) this.openPanel("help");
    else if (word === "odds" && rest.length) await this.showOdds(rest.join(" "));
    else if (["show", "log", "chain"].includes(word)) await this.look(word, rest.join(" "));
    else if (!(await this.run(line))) return;
    this.line.value = "";
  });

  async showOdds(line) {
    if (/^(?!\d+ d)(?:[-+*/(\dx ]|max\(|min\()*d(?:[\d%]|f\b)/i.test(line.normalize("NFKC"))) return (location.hash = `#/odds/${encodeURIComponent(line)}`);
    const [figures] = await post(`${this.path}/odds`, { lines: [line] });
    this.say(h("div", h("b", line), h("p.pool", figures.dice), fateRows(figures), figures.supposing && h("p.hint", figures.supposing)));
  }

  async look(word, name) {
    const who = name || (word === "chain" && this.picture.view.actor);
    if (word === "show") return who && this.select((await get(`${this.path}/combatant`, { name })).name);
    this.wholeLog = await get(`${this.path}/log`, who ? { by: who } : {});
    this.drawLog();
    this.setTab("side");
  }

  recall(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.back = Math.max(0, Math.min(this.history.length, (this.back ?? 0) + step));
    this.line.value = this.back ? this.history.at(-this.back) : "";
  }

  openTool(tool) {
    this.tool = tool;
    if (tool) this.setTab("side");
    this.drawWho({ focus: true });
  }

  openPanel = trying(async (name, { keep = false } = {}) => {
    const { panel } = this.nodes;
    const run = (line, stay) => this.run(line, stay);
    const makers = {
      add: () => addPanel(this.picture, run),
      table: () => tablePanel(this.picture, run),
      share: async () => [await sharePanel(this.path, this.me), h("h2", "Export"), exportPanel(this.picture)],
      help: async () => helpPanel(await get(`${this.path}/help`)),
    };
    this.panel = name;
    const content = name && (await makers[name]());
    if (this.panel !== name) return;
    panel.hidden = !name;
    fill(panel, name && [button("✕", () => this.openPanel(null), { class: "quiet icon close", "aria-label": "Close the panel" }), content]);
    if (name && !keep) (panel.querySelector("[data-first]") ?? panel.firstChild).focus();
    this.drawTop();
  });

  drawTop() {
    const { view, undoes, redoes } = this.picture;
    const sharing = Object.values(view.combatants).filter((who) => who.active).length;
    const link = { live: "saved", lost: "reconnecting…", gone: "this link or fight is gone" }[this.link];
    const panel = (name, title, props) => button(title, () => this.openPanel(this.panel === name ? null : name), { "aria-expanded": this.panel === name, class: "quiet", ...props });
    fill(this.nodes.top, brand(),
      h("h1", view.title, h("small", view.round ? `${view.terms.round} ${view.round}` : "Initiative", " · ", h("span", { class: this.link !== "live" && "warn" }, link))),
      h("nav", { "aria-label": "This fight" }, panel("add", "Add"), panel("table", "Table"), panel("share", "Share"), panel("help", "?", { "aria-label": "Help", class: "quiet icon" }), themeButton()),
    );
    fill(this.nodes.turn,
      this.picture.undoes_action && button("Undo action", () => this.run({ undo: "action" }), { title: "Take back the whole action, with its rolls and answers", "data-key": "undo action" }),
      button(["Undo", undoes && h("small", undoes)], () => this.run({ undo: "input" }), { disabled: !undoes, class: "undo", "data-key": "undo" }),
      redoes && button("Redo", () => this.run({ redo: true })),
      button(["Next turn", sharing > 1 && h("small", `ends all ${sharing}`), key("n")], () => this.run({ end_turn: true }), { class: "primary", disabled: Boolean(view.prompt || view.outcome), "data-key": "next" }),
    );
  }

  drawOrder() {
    const { view, sides, places, known_as: knownAs } = this.picture;
    const note = (name) => knownAs[name] && `players: ${knownAs[name]}`;
    const mapped = places.length > 1;
    fill(this.nodes.order,
      h("h2.eyebrow", "Order"),
      orderList(view, { sides, selected: this.selected, pick: (name) => this.pick(name), note, unfolded: this.unfolded, places: mapped }),
      mapped && [h("h2.eyebrow", "Who stands where"), placeList(view, places)],
    );
  }

  drawLog() {
    const cut = !this.wholeLog && this.picture.log.length >= 120;
    showLog(this.log, this.wholeLog ?? this.picture.log, cut && button("Show all", trying(() => this.look("log", ""))));
  }

  drawWho({ focus = false } = {}) {
    const who = this.picture.view.combatants[this.selected];
    const run = (line) => (line ? this.run(line) : this.openTool(null));
    const tools = { tool: this.tool, details: this.details, open: (tool) => this.openTool(tool), run, actAs: (name) => this.actAs(name) };
    fill(this.nodes.who, who && combatantPanel(who, this.picture, tools));
    if (focus) this.nodes.who.querySelector("[data-first]")?.focus();
    this.log.scrollTop = this.log.scrollHeight;
  }

  answer({ answer, dice, settings, always }) {
    const { prompt, combatants } = this.picture.view;
    const side = prompt.who && combatants[prompt.who]?.side;
    if (always) return this.run(`always ${prompt.name}=${answer}${side ? ` for ${side}` : ""}`);
    return this.run(`${prompt.who ? `${prompt.who}: ` : ""}${dice ?? answer}${settingWords(settings)}`);
  }

  drawDesk({ reveal = false } = {}) {
    const { view, places, asides } = this.picture;
    const { draft } = this;
    const redraw = (how) => this.drawDesk(how);
    const hand = this.acting ? this.borrowed : !view.prompt && !view.outcome && this.picture.hand;
    const best = trying(async (actor, target) => (await get(`${this.path}/best`, { actor, target })).action);
    const send = (order) => this.run(lineOf(order));
    this.hand = hand ? new Hand({ hand, view, places, draft, odds: this.figures.of, send, redraw, selected: this.selected, select: (name) => this.select(name), best }) : null;

    const offers = asides.flatMap(({ who, name, options }) => options.map((option) =>
      button(`${who ? `${who}: ` : ""}${name.replaceAll("_", " ")}${option === "yes" ? "" : ` ${option}`}`, () => this.run(`${who ? `${who}: ` : ""}${name}=${option}`))));
    let body;
    if (this.hand) body = this.turn(hand);
    else if (view.prompt) {
      const always = view.prompt.who ? view.combatants[view.prompt.who]?.side : "this fight";
      const send = (reply) => this.answer(reply);
      body = [
        questionView(view.prompt, { gm: true, log: this.picture.log, terms: view.terms, draft, advice: this.figures.advice, asides: this.picture.hand?.asides, send, redraw, always }),
        this.unseenAsker(),
        view.round > 0 && h(".row", button("Break it off", () => this.run({ break_off: true }), { class: "quiet" })),
      ];
    } else if (view.outcome) {
      this.loadEncounters();
      body = aftermath(this.picture, (line) => this.run(line), this.encounters, this.sequel);
    }
    fill(this.nodes.desk, !view.prompt && latestLines(this.picture.log, 3), body, offers.length > 0 && h(".row.offers", h("span", "Still possible:"), offers), this.changes);
    // The plan grows when its odds arrive, so it is kept in view for a moment.
    if (reveal) this.revealUntil = performance.now() + 1000;
    if (performance.now() < this.revealUntil) this.nodes.desk.querySelector(".plan")?.scrollIntoView({ block: "nearest" });
  }

  /** In a hidden combatant's turn, the players' screens may hold a question back. */
  unseenAsker() {
    const { view, sides } = this.picture;
    const up = Object.values(view.combatants).filter((who) => who.active);
    if (!up.length || !up.every((who) => who.hidden) || view.combatants[view.prompt.who]?.side !== sides[0]) return null;
    const names = up.map((who) => who.name).join(", ");
    return h(".row", h("p.hint", `While ${names} stays hidden, ${view.prompt.who}'s seat may not be asked this. Answer for them, or:`), button(`Reveal ${names}`, () => this.run(`reveal ${names}`)));
  }

  turn(hand) {
    const sharing = Object.values(this.picture.view.combatants).filter((who) => who.active);
    const inTurn = sharing.some((who) => who.name === hand.actor);
    return [
      h("p.eyebrow", inTurn ? "Up now" : "Out of turn"),
      h("h2.actor", hand.actor, h("small", label(hand.budget || " "))),
      inTurn && sharing.length > 1 && h(".row.tight",
        sharing.length < 9 && sharing.map((who) => button(who.name, () => this.actAs(who.name), { "aria-pressed": who.name === hand.actor, "data-key": `as ${who.name}` })),
        button(`✓ ${hand.actor} is done`, () => this.run({ end_turn: true, actor: hand.actor_id }), { class: "quiet", "data-key": "done" })),
      !inTurn && h(".row", button("Back to the turn", () => this.actAs(null))),
      this.hand.draw(),
    ];
  }

  loadEncounters() {
    this.loading ??= Promise.all([get("/encounters"), get("/examples")]).then((lists) => {
      this.encounters = lists.flat().filter((encounter) => encounter.ruleset === this.picture.ruleset);
      this.drawDesk();
    }, () => (this.loading = null));
  }
}
