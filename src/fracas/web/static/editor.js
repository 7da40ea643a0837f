// The encounter editor. It saves as it goes, into an ordinary encounter file.

import { TACTICS, call, get, post } from "./api.js";
import { button, byKey, check, download, fill, h, masthead, notice, select, textBox, trying, worded } from "./dom.js";
import { Forecast } from "./forecast.js";
import { Forms, Spot, normal, pathKey, placeProblems } from "./forms.js";
import { start, startOptions } from "./home.js";
import { catalogForm, placesForm, rulingsForm, tacticsForm } from "./parts.js";
import { rosterForm } from "./rosters.js";

const COMMON = ["name", "count", "arrives", "at", "hidden", "now", "use", "tactics", "notes"];
const nameOf = (member) => normal(new Spot(null, null, member).at("name").value);

/** `name` is a kept encounter's, or "+" for a new one of `ruleset`. `after` is a fight to go on from. */
export async function editor({ page, signal }, name, ruleset, after) {
  const [games, fights] = await Promise.all([get("/rulesets"), get("/fights")]);
  const starter = name === "+" && after ? (await get(`/fights/${after}/sequel`)).text : games.find((game) => game.name === ruleset)?.starter;
  const file = name === "+" ? { name: null, stamp: null, text: starter } : await get(`/encounters/${encodeURIComponent(name)}`);
  const checked = await post("/drafts", { text: file.text });
  const game = games.find((own) => own.name === normal(new Spot(null, null, checked.data).at("ruleset").value).replaceAll("_", ""));
  if (!game) throw Object.assign(new Error(checked.problems.map((problem) => problem.message).join(" ")), { refusal: true });
  const shelves = { party: await get(`/sheets/${game.name}/party`), bestiary: await get(`/sheets/${game.name}/bestiary`) };
  const earlier = fights.find((fight) => (after ? fight.id === Number(after) : fight.over && fight.ruleset === game.name));
  const screen = new Editor(page, game, file, checked, shelves, signal, { earlier, after: after && earlier?.id });
  if (name === "+" && !after && shelves.party.length) screen.useParty(shelves.party, "Your kept party is in this encounter.");
  addEventListener("beforeunload", (event) => screen.unsaved && event.preventDefault(), { signal });
  addEventListener("paste", (event) => screen.pasted(event), { signal });
}

class Editor {
  /** What is open: a combatant's data, or "places", "roster", "tactics", "rulings" or "catalog". */
  open = null;
  saving = Promise.resolve();

  constructor(page, game, file, checked, shelves, signal, { earlier, after }) {
    Object.assign(this, { game, file, checked, shelves, signal, after, root: new Spot(null, null, checked.data) });
    const save = async () => (this.unsaved ? (await this.save(), save()) : this.checked);
    const party = () => ({ after: this.after, bring_missing: false });
    this.forecast = new Forecast({ save, party, change: (found) => this.rebalance(found), signal });
    this.forms = new Forms({ typed: () => this.changed(), shaped: (key) => this.reshaped(key), suggestions: () => this.checked.suggestions });
    this.nodes = { state: h("small"), list: h("nav.cast", { "aria-label": "Parts of the encounter" }), body: h("section.form"), loose: h("div", { role: "status" }) };
    this.open = this.sides().flatMap(([, members]) => members)[0] ?? "rulings";
    const title = this.forms.input(this.root.at("title"), { type: "string" }, {}, "Title");
    const finish = (go) => trying(async () => (await this.save(), go()));
    const problems = () => this.checked.problems.length > 0 && (notice("Mend what is marked first."), true);
    document.title = "Editor · Fracas";
    fill(page,
      masthead(h("h1", game.title, this.nodes.state), h("nav", { "aria-label": "This encounter" },
        // It is the way out when saving fails, so it does not wait for that.
        button("Download", async () => (await this.save().catch(() => {}), download((this.file.name ?? "encounter").replace(/(?<!\.(ya?ml|json|md))$/i, ".yaml"), this.checked.text)), { class: "quiet" }),
        button("Odds", finish(() => problems() || (location.hash = `#/odds/+/${encodeURIComponent(this.file.name)}${this.after ? `/${this.after}` : ""}`)), { class: "quiet" }),
        button("Start the fight", finish(() => problems() || start({ text: this.checked.text, ...party() })), { class: "primary" }))),
      h("main.sheet.editor", h(".row.top", title, h(".row", earlier && this.goingOn(earlier), startOptions())), this.forecast.node, this.nodes.loose, this.nodes.list, this.nodes.body),
    );
    this.page = page;
    this.draw();
  }

  goingOn({ id, title }) {
    const bring = trying(async () => {
      const { data } = await post("/drafts", await get(`/fights/${id}/sequel`));
      // Its sheets may need its catalog, which goes under this encounter's own.
      const catalog = [data.catalog, this.root.at("catalog").value].flat().filter(Boolean);
      const layers = [...new Map(catalog.map((layer) => [JSON.stringify(layer), layer])).values()];
      this.useParty(Object.values(data.sides)[0], "That fight's party is in this encounter, with its wounds.", layers);
    });
    return check(`Go on from “${title}”`, Boolean(this.after), (on) => {
      this.after = on ? id : undefined;
      this.address();
      this.forecast.wait();
      this.mark();
      notice(on && "Those who were in that fight keep their wounds and their links.", ["Put that party here, in place of this one", bring]);
    });
  }

  /** So that a reload comes back to the same. */
  address() {
    if (this.file.name && !this.signal.aborted) history.replaceState(null, "", `#/edit/${encodeURIComponent(this.file.name)}${this.after ? `/+/${this.after}` : ""}`);
  }

  /** Put these in the place of the players' side, where it stood. */
  useParty(sheets, told, catalog = []) {
    const [, members] = this.sides()[0];
    const before = [...members];
    const at = new Spot(null, null, before[0] ?? {}).at("at").value;
    const ownCatalog = this.root.at("catalog").value;
    const show = (cast, layers) => {
      this.root.at("catalog").set(layers);
      members.splice(0, members.length, ...cast);
      this.open = members[0] ?? "rulings";
      // A new encounter is no file until the GM has changed something in it.
      if (this.file.name) return this.reshaped();
      this.draw();
      this.check().then(() => this.mark(), () => {});
    };
    const party = structuredClone(sheets);
    for (const sheet of party) new Spot(null, null, sheet).at("at").set(at);
    show(party, catalog.length ? catalog : ownCatalog);
    notice(told, ["Take it back", () => show(before, ownCatalog)]);
  }

  async check() {
    this.checked = await post("/drafts", { text: this.checked.text, data: structuredClone(this.root.value) });
  }

  sides() {
    const sides = this.root.at("sides");
    if (sides.value?.constructor !== Object) sides.set({});
    return Object.keys(sides.value).map((side) => {
      if (!Array.isArray(sides.value[side])) sides.value[side] = [];
      const members = sides.value[side];
      members.forEach((member, at) => member?.constructor === Object || (members[at] = { name: String(member) }));
      return [side, members];
    });
  }

  places() {
    const spot = this.root.at("places");
    if (Array.isArray(spot.value)) spot.set(Object.fromEntries(spot.value.map((place) => [place, null])));
    const listed = Object.entries(spot.value ?? {}).flatMap(([place, others]) => [place, ...Object.keys(others ?? {})]);
    return [...new Set(listed)];
  }

  changed() {
    this.unsaved = true;
    this.forecast.wait();
    this.nodes.state.textContent = "saving…";
    clearTimeout(this.timer);
    this.timer = setTimeout(trying(() => this.save()), 350);
  }

  /** Give everyone of one name a new value. Returns how to take that back. */
  rebalance({ name, path, value }) {
    const members = this.sides().flatMap(([, list]) => list).map((member) => new Spot(null, null, member));
    const named = members.filter((member) => normal(member.at("name").value) === normal(name));
    const spots = named.map((member) => path.reduce((spot, key) => spot.at(key), member));
    const before = spots.map((spot) => spot.value);
    // Several entries of one name share a count between them.
    const shared = path[0] === "count" ? before.slice(1).reduce((sum, count) => sum + Number(count ?? 1), 0) : 0;
    (shared ? spots.slice(0, 1) : spots).forEach((spot) => spot.set(String(value - shared)));
    this.open = named[0]?.value ?? this.open;
    this.reshaped();
    return () => (spots.forEach((spot, at) => spot.set(before[at])), this.reshaped());
  }

  reshaped(focus) {
    this.changed();
    this.draw();
    if (focus) byKey(this.page, focus)?.focus();
  }

  /** Saves run one after another, each from the text that the last one left. */
  save() {
    clearTimeout(this.timer);
    const work = async () => {
      const data = JSON.stringify(this.root.value);
      await this.check();
      const { name, stamp } = this.file;
      this.file = await post("/encounters", { text: this.checked.text, name, stamp });
      if (!name) this.address();
      if (data !== JSON.stringify(this.root.value)) return;
      this.unsaved = false;
      // A side's name that is being typed may end in a space, which a redraw would take away.
      if (!this.nodes.list.querySelector("input:focus")) this.drawList();
      this.mark();
    };
    const failed = (error) => {
      this.nodes.state.textContent = "not saved";
      if (error.refusal === "stale") this.clash();
      throw error;
    };
    return (this.saving = this.saving.then(work, work).catch(failed));
  }

  /** Someone else has written to the file. Neither version is lost unless the GM says so. */
  clash() {
    const theirs = () => ((this.unsaved = false), location.reload());
    const both = trying(() => ((this.file = { name: null, stamp: null }), notice(""), this.save()));
    fill(this.nodes.loose, h(".trouble", h("p", "This encounter was changed somewhere else since you opened it."),
      button("Keep mine as a copy", both, { class: "primary" }), button("Drop mine, and load theirs", theirs)));
    this.nodes.loose.scrollIntoView({ block: "center" });
  }

  mark() {
    const { problems, warnings } = this.checked;
    if (!this.signal.aborted && !this.unsaved) this.forecast.follow(this.checked);
    if (!this.unsaved) this.nodes.state.textContent = [this.file.name ? "saved" : "new", problems.length > 0 && `${problems.length} to mend`].filter(Boolean).join(" · ");
    for (const slot of this.page.querySelectorAll(".problem")) slot.replaceChildren();
    // What belongs to a part that is not open is marked in the list, so only the rest is spelt out.
    const loose = placeProblems(this.page, problems, "mistake").filter(({ path }) => !(path[0] === "sides" && path.length > 2));
    placeProblems(this.page, warnings, "warning");
    // Each weapon or power says what the rules made of it.
    const kind = typeof this.open === "string" ? null : new Spot(null, null, this.open).at("name").value;
    const { actions = [], summary, full = {} } = this.checked.cast.find((who) => who.kind === kind) ?? {};
    const numbers = [...Object.entries(full).map(([track, value]) => `${this.game.terms[track]} ${value}`), summary];
    for (const note of this.page.querySelectorAll(".numbers")) note.textContent = numbers.filter(Boolean).join(", ");
    for (const note of this.page.querySelectorAll(".about")) note.textContent = actions.find((action) => action.name === note.dataset.name)?.about ?? "";
    fill(this.nodes.loose, loose.length > 0 && h(".trouble", h("ul", loose.map((problem) => h("li", worded(problem.message))))));
  }

  draw() {
    this.drawList();
    this.drawForm();
  }

  drawForm() {
    const parts = { rulings: rulingsForm, places: placesForm, tactics: tacticsForm, catalog: catalogForm, roster: () => this.rosterForm() };
    fill(this.nodes.body, typeof this.open === "string" ? parts[this.open](this) : this.combatantForm());
    this.mark();
  }

  show(part) {
    this.open = part;
    notice("");
    this.draw();
    this.nodes.body.scrollIntoView({ block: "nearest" });
  }

  flawed(...path) {
    return this.checked.problems.some((problem) => pathKey(problem.path.slice(0, path.length)) === pathKey(path));
  }

  drawList() {
    const item = (part, title, note, path) => button([h("b", title), h("small", note), this.flawed(...path) && h("em", "to mend")], () => this.show(part), { "aria-pressed": this.open === part, "data-key": `part ${path}` });
    const sides = this.sides();
    const sideBlock = ([side, members], index) => {
      const add = (value) => {
        if (value === "whole") return this.useParty(this.shelves.party, "Your kept party is in this encounter.");
        const [shelf, at] = value.split(" ");
        members.push(shelf === "new" ? { name: "Someone" } : structuredClone(this.shelves[shelf][at]));
        this.open = members.at(-1);
        this.reshaped(pathKey(["sides", this.sides()[index][0], members.length - 1, "name"]));
      };
      const kept = Object.entries(this.shelves).flatMap(([shelf, sheets]) => sheets.map((sheet, at) => [`${shelf} ${at}`, `${sheet.name} (${shelf})`]));
      if (index === 0 && this.shelves.party.length) kept.unshift(["whole", "The whole party, in place of these"]);
      const rename = ({ target }) => {
        const [to, now] = [target.value.trim(), this.sides()];
        if (!to || now.some(([other]) => normal(other) === normal(to))) return;
        const own = this.root.at("tactics").at(now[index][0]);
        if (own.value !== undefined) this.root.at("tactics").at(to).set(own.value), own.set(undefined);
        this.root.at("sides").set(Object.fromEntries(now.map(([own, list], at) => [at === index ? to : own, list])));
        this.changed();
        this.drawForm();
      };
      const drop = () => (["tactics", "sides"].forEach((part) => this.root.at(part).at(this.sides()[index][0]).set(undefined)), this.reshaped());
      return h("section",
        h(".heading", textBox({ value: side, oninput: rename, "aria-label": `Name of side ${index + 1}`, "data-key": `side ${index}` }), index === 0 ? h("small", "players") : !members.length && button("✕", drop, { class: "quiet icon", "aria-label": `Remove ${side}` })),
        members.map((member, at) => {
          const value = (name) => new Spot(null, null, member).at(name).value;
          const notes = [value("count") && value("count") !== "1" && `×${value("count")}`, value("arrives") > 1 && `round ${value("arrives")}`, value("hidden") === "true" && "hidden"];
          return item(member, String(value("name") ?? "Unnamed"), notes.filter(Boolean).join(" · "), ["sides", side, at]);
        }),
        h(".row.tight", button("+ New", () => add("new"), { "aria-label": `Add someone to ${side}`, class: "quiet" }),
          button("+ From a spreadsheet", () => this.showRoster(index), { "aria-label": `From a spreadsheet, to ${side}`, class: "quiet", "data-key": `roster ${index}` }),
          kept.length > 0 && select([["", "+ From the shelf"], ...kept], "", add, { "aria-label": `Add a kept sheet to ${side}` })),
      );
    };
    const addSide = () => (this.root.at("sides").at(`Side ${sides.length + 1}`).set([]), this.reshaped(`side ${sides.length}`));
    fill(this.nodes.list, sides.map(sideBlock), h("section",
      button("+ Another side", addSide, { class: "quiet" }),
      item("places", "Places", this.places().join(", "), ["places"]),
      item("tactics", "Tactics", "", ["tactics"]),
      item("rulings", "Rulings and words", "", ["rulings"]),
      this.game.schemas.catalog && item("catalog", "Catalog", "", ["catalog"])));
  }

  combatantForm() {
    const [side, members] = this.sides().find(([, list]) => list.includes(this.open));
    const index = members.indexOf(this.open);
    const spot = this.root.at("sides").at(side).at(index);
    const places = this.places();
    const common = {
      name: { type: "string" },
      count: { type: "integer", default: 1, description: "Or dice: 1d4" },
      arrives: { type: "integer", minimum: 1, default: 1, label: "From round" },
      ...((places.length || spot.at("at").value) && { at: { type: "string", label: "Place", words: places, default: places[0] } }),
      hidden: { type: "boolean", default: false },
      tactics: { type: "string", words: TACTICS, default: "as their side" },
    };
    const now = { properties: Object.fromEntries(this.game.tracks.map((track) => [track, { type: "integer" }])), description: "Fill one in only if it does not start at its usual value. With “Go on from”, the party starts with that fight's wounds instead." };
    const { sheet } = this.game.schemas;
    const remove = () => {
      const [gone] = members.splice(index, 1);
      this.open = members[0] ?? "rulings";
      this.reshaped();
      const back = () => (this.sides().find(([own]) => own === side)?.[1].splice(index, 0, gone) && (this.open = gone), this.reshaped());
      notice(`Removed ${new Spot(null, null, gone).at("name").value ?? "them"}.`, ["Bring them back", back]);
    };
    const copy = () => (members.splice(index + 1, 0, (this.open = { ...structuredClone(this.open), name: `${spot.at("name").value} again` })), this.reshaped());
    const shelfButton = (shelf) => {
      const path = `/sheets/${this.game.name}/${shelf}`;
      const done = (text, ...actions) => (sheets) => ((this.shelves[shelf] = sheets), this.drawList(), notice(text, ...actions));
      const takeOff = (name) => trying(() => call("DELETE", path, undefined, { query: { name } }).then(done(`Taken out of the ${shelf}.`)));
      const replace = (sheet, name) => trying(async () => {
        const sheets = await call("POST", path, sheet, { query: { replace: true } });
        const [old] = await get("/deleted");
        const putBack = trying(async () => (await post(`/deleted/${old.id}/restore`), done(`The old ${old.title} is back in the ${shelf}.`)(await get(path))));
        done(`${name} is kept in the ${shelf}, in place of the old one.`, ["Put the old one back", putBack])(sheets);
      });
      return button(`Keep in the ${shelf}`, trying(async () => {
        await this.forecast.save();
        const [sheet, name] = [structuredClone(spot.value), spot.at("name").value];
        if (this.flawed("sides", side, index)) return notice(`Mend what is marked on ${name}'s sheet first.`);
        const before = await get(path);
        try {
          const sheets = await call("POST", path, sheet, { query: { replace: false } });
          if (sheets.length === before.length) return done(`${name} is kept in the ${shelf} already.`)(sheets);
          done(`${name} is kept in the ${shelf}, for any encounter.`, ["Take out again", takeOff(name)])(sheets);
        } catch (error) {
          if (error.refusal !== "taken") throw error;
          notice(error.message, ["Replace it", replace(sheet, name)]);
        }
      }));
    };
    return [
      h(".row.tight.end", shelfButton(side === this.sides()[0][0] ? "party" : "bestiary"), button("Duplicate", copy), button("Remove", remove)),
      this.forms.slot(spot),
      this.forms.model(spot, { properties: common, required: ["name"], partial: true }),
      h("p.hint.numbers"),
      this.forms.model(spot, { ...sheet, beside: COMMON }),
      !sheet.properties?.notes && this.forms.model(spot, { properties: { notes: { type: "string", lines: true, description: "Players never see these." } }, partial: true }),
      this.forms.part(spot.at("now"), now, {}, "As the fight starts"),
    ];
  }

  showRoster(side, pasted = "") {
    this.roster = { side, pasted };
    this.show("roster");
    byKey(this.page, "cells").focus();
  }

  /** Rows of cells that are pasted anywhere are meant for the side that is open. */
  pasted(event) {
    const text = event.clipboardData.getData("text/plain");
    if (event.target.matches("textarea") || !/\t.*\r?\n./.test(text)) return;
    event.preventDefault();
    this.showRoster(Math.max(0, this.sides().findIndex(([, members]) => members.includes(this.open))), text);
  }

  rosterForm() {
    const [side, members] = this.sides()[this.roster.side] ?? this.sides()[0];
    const add = (sheets, warnings) => {
      const before = [...members];
      for (const sheet of sheets) {
        const at = members.findIndex((member) => nameOf(member) === nameOf(sheet));
        // Where they stand and when they come is the encounter's to say, unless the cells do. So are notes.
        const part = Object.entries(members[at] ?? {}).filter(([key]) => ["at", "hidden", "arrives", "count", "notes"].includes(normal(key)) && !(normal(key) in sheet));
        members[at < 0 ? members.length : at] = Object.assign(sheet, Object.fromEntries(part));
      }
      const added = members.length - before.length;
      const told = [added && `${added} added to ${side}`, sheets.length > added && `${sheets.length - added} replaced`].filter(Boolean).join(", and ");
      notice([`${told}.`, ...warnings].join("\n\n"), ["Take it back", () => (members.splice(0, members.length, ...before), (this.open = before[0] ?? "rulings"), this.reshaped())]);
      this.open = sheets[0];
      this.reshaped();
    };
    return rosterForm({ game: this.game.name, side, pasted: this.roster.pasted, add, text: async () => (await this.forecast.save()).text });
  }
}
