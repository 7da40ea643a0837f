// The page of house rules: the kept sets, the one that is open, and its comparison.

/** @import { Game } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
/** @import { Offer } from "./comparing.js" */
/** @import { Typed } from "./set.js" */
import { campaignPage } from "../campaign/watch.js";
import { askInOrder } from "../editor/order.js";
import { isMap, Spot } from "../editor/spot.js";
import { timeOf } from "../home/lists.js";
import { Query } from "../net/query.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { download, fileButton } from "../ui/files.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { menu } from "../ui/menu.js";
import { notice } from "../ui/notices.js";
import { listen } from "../ui/page.js";
import { Comparing } from "./comparing.js";
import { formView } from "./form.js";
import { isOf, pageOf } from "./picker.js";
import { OpenSet, remember, typedOf, unsaved } from "./set.js";

/** @typedef {{name: string, title: string, ruleset: string}} Listed */

const EMPTY =
  "House rules are the rulings and conditions that your table plays by. Keep them here once, " +
  "use them in any encounter, and see what they do to your fights.";

/** @param {AbortSignal} signal */
async function readLists(signal) {
  const [sets, encounters, deleted] = await Promise.all([
    ask("GET /house-rules", { signal }),
    ask("GET /encounters", { signal }),
    ask("GET /deleted", { signal }),
  ]);
  return { sets, encounters, deleted: deleted.filter(({ place }) => place === "house rules") };
}

/** @type {(visit: Visit, name?: string, game?: string, from?: string) => Promise<Page>} */
export async function openHouse({ signal }, name, newGame, from) {
  const campaign = Number(from) || undefined;
  document.title = "House rules · Fracas";
  const [games, examples, first] = await Promise.all([
    ask("GET /rulesets", { signal }),
    ask("GET /examples", { signal }),
    readLists(signal),
  ]);
  /** @type {Query<typeof first>} */
  const lists = new Query(signal);
  let changes = 0;
  /** @type {<T>(request: Promise<T>) => Promise<T>} */
  const after = (request) => request.finally(() => changes++);
  listen("focus", () => changes++, signal);
  /** @param {string} written */
  const gameOf = (written) => games.find((game) => isOf(written, game.name));

  /** @type {{set: OpenSet, comparing: Comparing} | null} */
  let open = null;
  /** @type {(id: string, saved: Typed) => void} */
  function show(id, saved) {
    open?.comparing.running?.abort();
    const set = new OpenSet(id, saved, signal);
    open = { set, comparing: new Comparing(set, signal) };
    history.replaceState(null, "", pageOf(id, campaign));
  }
  /** @param {string} name */
  async function showKept(name) {
    const file = await ask("GET /house-rules/{name}", { path: { name }, signal });
    show(file.name, await typedOf(file, signal));
  }
  /** @param {Game} game */
  const showNew = ({ name: ruleset }) =>
    show(`+/${ruleset}`, { name: "", text: "", stamp: null, data: { ruleset } });
  /**
   * As a new set, in the place of any other that is not saved yet.
   * @type {(game: Game, typed: Typed, said: string) => void}
   */
  function showAsNew(game, typed, said) {
    showNew(game);
    const set = open?.set;
    if (set?.isChanged) set.undoably(`${said} It replaces an unsaved set.`, () => set.show(typed));
    else set?.show(typed);
  }

  /** @param {File} file */
  async function openFile(file) {
    const read = await askInOrder("POST /house-rules/uploads", { body: file, signal });
    const root = new Spot(read.data);
    const game = root.at("sides").value === undefined && gameOf(root.at("ruleset").text);
    if (!game) return notice(`${file.name} cannot be opened. ${read.problems[0]?.message}`);
    const name = file.name.replace(/\.[^.]*$/, "");
    notice(read.warnings.map(({ message }) => message).join(" "));
    showAsNew(game, { name, text: read.text, stamp: null, data: read.data }, "It is open.");
  }

  /** @type {(set: OpenSet, stamp?: string) => Promise<void>} */
  async function save(set, stamp) {
    if (set.isNew && !set.typed.name.trim()) {
      document.getElementById("house-name")?.focus();
      return notice("Give the house rules a name first.");
    }
    const kept = await after(set.save(stamp));
    if (open?.set === set && !signal.aborted)
      history.replaceState(null, "", pageOf(kept.name, campaign));
    notice("");
  }

  /** @type {(id: string, name: string) => Promise<void>} */
  async function restore(id, name) {
    await after(ask("POST /deleted/{id}/restore", { path: { id } }));
    await showKept(name);
    notice(`${name} is back.`);
  }

  /** @type {(name: string, users: readonly string[]) => Promise<void>} */
  async function discard(name, users) {
    await after(ask("DELETE /house-rules/{name}", { path: { name } }));
    open?.comparing.running?.abort();
    open = null;
    history.replaceState(null, "", pageOf("", campaign));
    const bringBack = async () => {
      const latest = (await readLists(signal)).deleted.find(({ title }) => title === name);
      return latest && restore(latest.id, name);
    };
    const stopped = users.length ? ` These will not open without it: ${users.join(", ")}.` : "";
    notice(`Deleted ${name}.${stopped}`, ["Bring it back", bringBack]);
  }

  /** @param {OpenSet} set */
  function clashView(set) {
    const path = { name: set.id };
    const mine = async () => save(set, (await ask("GET /house-rules/{name}", { path })).stamp);
    const theirs = async () => {
      const { typed } = set;
      remember(set.id, null);
      await showKept(set.id);
      notice("Their version is open.", ["Undo", () => open?.set.show(typed)]);
    };
    return h(
      ".trouble",
      { role: "alert" },
      h("p", "These house rules were changed somewhere else since you opened them."),
      button("Save mine over theirs", mine),
      button("Drop mine, and load theirs", theirs),
    );
  }

  /** @type {(now: NonNullable<typeof open>, saved: typeof first) => Child} */
  function openView({ set, comparing }, { sets, encounters }) {
    const game = isMap(set.root.value) ? gameOf(set.root.at("ruleset").text) : undefined;
    const kept = sets.find((own) => own.name === set.id);
    /** @type {(kind: Offer["kind"], all: Listed[]) => Offer[]} */
    const offers = (kind, all) =>
      all.filter((own) => gameOf(own.ruleset) === game).map((own) => ({ ...own, kind }));
    const files = encounters.filter((own) => own.is_encounter);
    const quiet = { class: "quiet" };
    const copy = () =>
      game && showAsNew(game, { ...set.typed, name: `${set.id} copy`, stamp: null }, "Copied.");
    const drop = () => set.undoably("Your changes are dropped.", () => set.show(set.saved));
    const file = async () => download(`${set.id}.yaml`, await set.finished());
    const state = set.isChanged || set.isNew ? "Not saved" : "Saved";
    return h(
      ".open",
      h(
        "section.form",
        { "aria-label": "The set" },
        h(
          ".heading",
          h("h2", set.isNew ? "New house rules" : set.id, h("small", game?.title)),
          !set.isNew &&
            h(
              ".row",
              button("Download", file, quiet),
              game && button("Copy", copy, quiet),
              button("Delete", () => discard(set.id, kept?.used_by ?? []), quiet),
            ),
        ),
        formView(set, game, kept),
        h(
          ".save-bar",
          set.clashes && clashView(set),
          h(
            ".row",
            button("Save", () => save(set), { class: "primary" }),
            h("span.hint", { role: "status" }, state),
            set.isChanged && button("Drop the changes", drop, quiet),
            game && button("Compare ↓", toComparison, quiet),
          ),
        ),
      ),
      game && comparing.view([...offers("kept", files), ...offers("examples", examples)]),
    );
  }

  /** @param {typeof first} saved */
  function listView({ sets, deleted }) {
    /** @type {(id: string, title: string, about: unknown[], act: () => unknown) => Child} */
    const item = (id, title, about, act) => {
      const small = [...about, unsaved(id) && "not saved"].filter(Boolean).join(" · ");
      const props = { key: id, "aria-pressed": String(open?.set.id === id) };
      return button([h("b", title), h("small", small)], () => open?.set.id === id || act(), props);
    };
    const begun = games.filter(({ name }) => unsaved(`+/${name}`) || open?.set.id === `+/${name}`);
    const older = deleted.map(({ id, title, deleted }) =>
      h(
        "li",
        { key: id },
        h(
          ".item",
          h("span", h("b", title), h("small", timeOf(deleted))),
          button("Bring it back", () => restore(id, title), {
            "aria-label": `Bring ${title} back`,
          }),
        ),
      ),
    );
    const choices = games.map(({ name, title }) => /** @type {const} */ ([name, title]));
    /** @param {string} name */
    const begin = (name) => games.filter((game) => game.name === name).forEach(showNew);
    const props = { id: "new-house-rules", "aria-label": "New house rules" };
    return h(
      "nav.sets",
      { "aria-label": "Kept house rules" },
      sets.map(({ name, ruleset, mistake }) =>
        item(name, name, [gameOf(ruleset)?.title, mistake && "has mistakes"], () => showKept(name)),
      ),
      begun.map((game) => item(`+/${game.name}`, "New", [game.title], () => showNew(game))),
      menu([["", "+ New house rules for…"], ...choices], "", begin, props),
      fileButton("Open a file", openFile, ".yaml,.yml,.json"),
      older.length > 0 &&
        h(
          "details.more",
          h("summary", `Deleted and earlier versions (${older.length})`),
          h("ul.items", older),
        ),
    );
  }

  function view() {
    const { previous: saved = first, refusal } = lists.want(changes || null, readLists);
    return [
      masthead(
        h("h1", "House rules"),
        campaign !== undefined &&
          h("nav", h("a.button.quiet", { href: campaignPage(campaign) }, "Campaign")),
      ),
      h(
        "main.sheet.house",
        refusal && h(".trouble", { role: "alert" }, h("p", worded(refusal.message))),
        listView(saved),
        open ? openView(open, saved) : h("p.empty", EMPTY),
      ),
    ];
  }

  const game = name === "+" && gameOf(newGame ?? "");
  if (game) showNew(game);
  else if (first.sets.some((own) => own.name === name)) await showKept(name ?? "");
  else if (name && name !== "+") notice(`No house rules called ${name} are kept.`);
  return { view };
}

const toComparison = () => document.querySelector(".compare")?.scrollIntoView();
