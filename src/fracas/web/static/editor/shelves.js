// The kept party, bestiary and conditions: keeping one, taking it off, and bringing it back.

/** @import { Deleted, Game, KeptCondition } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Offer } from "../ui/notices.js" */
/** @import { Editor } from "./editor.js" */
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, label, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { FoeSearch } from "./bestiary.js";
import { madeUpOn } from "./conditions.js";
import { listed, same } from "./names.js";
import { askInOrder } from "./order.js";
import { memberName } from "./sides.js";
import { isMap, pathKey, Spot } from "./spot.js";

const SHELVES = /** @type {const} */ (["party", "bestiary"]);

/**
 * @typedef {typeof SHELVES[number]} Shelf
 * @typedef {Record<string, unknown>} Sheet
 * @typedef {{ruleset: string, shelf: Shelf}} ShelfPath
 * @typedef {Pick<Query<unknown>, "refusal" | "pending">} Asked
 * @typedef {(path: ShelfPath, sheet: Sheet, warning: string, also: Offer[]) => Promise<void>} Keep
 */

export class Shelves {
  /** Counts the changes, so that each has the lists asked for again. */
  #changes = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @type {Record<Shelf, Query<Sheet[]>>} */
    this.queries = { party: new Query(signal), bestiary: new Query(signal) };
    /** @type {Query<Deleted[]>} */
    this.deletedQuery = new Query(signal);
    /** @type {Query<KeptCondition[]>} */
    this.conditionsQuery = new Query(signal);
    this.search = new FoeSearch(signal);
  }

  get changes() {
    return this.#changes;
  }

  /** @param {Game} game */
  of({ name: ruleset }) {
    const [party, bestiary] = SHELVES.map(
      (shelf) =>
        this.queries[shelf].want([ruleset, this.#changes], (signal) =>
          askInOrder("GET /sheets/{ruleset}/{shelf}", { path: { ruleset, shelf }, signal }),
        ).previous ?? [],
    );
    return { party, bestiary };
  }

  /** @param {Game} game */
  conditions({ name: ruleset }) {
    return this.conditionsQuery.want([ruleset, this.#changes], (signal) =>
      ask("GET /conditions/{ruleset}", { path: { ruleset }, signal }),
    );
  }

  /** @type {(editor: Editor, names: string[]) => Promise<void>} */
  async keepConditions({ draft, signal }, names) {
    const { text, problems } = await draft.check(signal);
    if (problems.length) return notice("Mend what is marked first.");
    const { previous = [] } = this.conditionsQuery;
    const replaces = previous.some(({ name }) => names.some((own) => same(own, name)));
    const old = replaces ? " If the old rules differed, they are under Kept sheets." : "";
    for (const name of names)
      await this.#changing(ask("POST /conditions", { body: { text, name } }));
    notice(`Kept for any fight of this game: ${listed(names)}.${old}`);
  }

  /** @type {(ruleset: string, name: string) => Promise<void>} */
  async takeOffCondition(ruleset, name) {
    await this.#changing(
      ask("DELETE /conditions/{ruleset}", { path: { ruleset }, query: { name } }),
    );
    notice(`${name} is no longer kept, and can be brought back below.`);
  }

  /** @param {Game} game */
  deleted({ name }) {
    const { previous = [] } = this.deletedQuery.want(this.#changes, (signal) =>
      ask("GET /deleted", { signal }),
    );
    return previous.filter(({ ruleset, place }) => ruleset === name && place !== "encounters");
  }

  /**
   * A request with no reply may have changed them too.
   * @type {<T>(request: Promise<T>) => Promise<T>}
   */
  #changing(request) {
    return request.finally(() => this.#changes++);
  }

  /** @type {Keep} */
  async keep(path, sheet, warning, offers) {
    const name = memberName(new Spot(sheet));
    const before = await ask("GET /sheets/{ruleset}/{shelf}", { path });
    try {
      const after = await this.#put(path, sheet, false);
      const kept = `${name} is kept in the ${path.shelf}`;
      if (after.length === before.length) notice(`${kept} already.${warning}`, ...offers);
      else {
        const text = warning ? `${kept}.${warning}` : `${kept}, for any encounter.`;
        notice(text, ...offers, ["Take out again", () => this.takeOff(path, name)]);
      }
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "taken")) throw error;
      const replace = () => this.#replace(path, sheet, warning, offers);
      notice(error.message + warning, ["Replace it", replace]);
    }
  }

  /** @type {(path: ShelfPath, body: Sheet, replace: boolean) => Promise<Sheet[]>} */
  #put(path, body, replace) {
    return this.#changing(
      ask("POST /sheets/{ruleset}/{shelf}", { path, body, query: { replace } }),
    );
  }

  /** @type {Keep} */
  async #replace(path, sheet, warning, offers) {
    await this.#put(path, sheet, true);
    const name = memberName(new Spot(sheet));
    const [old] = await ask("GET /deleted");
    notice(`${name} is kept in the ${path.shelf}, in place of the old one.${warning}`, ...offers, [
      "Put the old one back",
      () => this.bringBack(old),
    ]);
  }

  /** @type {(path: ShelfPath, name: string) => Promise<void>} */
  async takeOff(path, name) {
    await this.#changing(ask("DELETE /sheets/{ruleset}/{shelf}", { path, query: { name } }));
    notice(`${name} is out of the ${path.shelf}, and can be brought back under Kept sheets.`);
  }

  /** @param {Deleted} deleted */
  async bringBack({ id, title, place }) {
    await this.#changing(ask("POST /deleted/{id}/restore", { path: { id } }));
    notice(`The old ${title} is back in the ${place}.`);
  }
}

/**
 * A party is kept by a campaign. Its shelf holds only what was put there before there were those.
 * @type {(editor: Editor, game: Game, member: Spot) => Child}
 */
export const keepButton = (editor, game, member) =>
  button("Keep in the bestiary", async () => {
    const sheet = /** @type {Sheet} */ (structuredClone(member.value));
    await editor.draft.check(editor.signal);
    if (editor.isFlawed(member.path)) {
      return notice(`Mend what is marked on ${memberName(new Spot(sheet))}'s sheet first.`);
    }
    const additions = (await needsAdditions(editor, member))
      ? " This sheet needs your own additions under Catalog, which are not kept with it. " +
        "Make the same additions in any encounter that uses it."
      : "";
    const names = await unkeptConditions(editor, game, sheet);
    const conditions = names.length
      ? ` This sheet needs ${listed(names)}, which only this encounter has under Conditions.`
      : "";
    /** @type {Offer} */
    const offer = [`Keep ${listed(names)} too`, () => editor.shelves.keepConditions(editor, names)];
    const path = { ruleset: game.name, shelf: /** @type {const} */ ("bestiary") };
    return editor.shelves.keep(path, sheet, additions + conditions, names.length ? [offer] : []);
  });

/**
 * The encounter's own conditions that a sheet would lack in another.
 * @type {(editor: Editor, game: Game, sheet: Sheet) => Promise<string[]>}
 */
async function unkeptConditions(editor, game, sheet) {
  const names = madeUpOn(editor, game, [sheet]).filter(
    (name) => editor.root.at("conditions", name).value !== undefined,
  );
  const request = { path: { ruleset: game.name }, signal: editor.signal };
  const kept = names.length ? await ask("GET /conditions/{ruleset}", request) : [];
  return names.filter((name) => !kept.some((own) => same(own.name, name)));
}

/**
 * Whether a sheet would have mistakes with only the catalogs that ship.
 * @type {(editor: Editor, member: Spot) => Promise<boolean>}
 */
async function needsAdditions({ root, signal }, { path }) {
  const layers = root.at("catalog").items;
  if (!layers.some(isMap)) return false;
  const data = /** @type {Record<string, unknown>} */ (structuredClone(root.value));
  new Spot(data).at("catalog").set(layers.filter((layer) => !isMap(layer)));
  const { problems } = await ask("POST /drafts", { body: { text: "", data }, signal });
  return problems.some((own) => pathKey(own.path.slice(0, path.length)) === pathKey(path));
}

/** @type {(editor: Editor, game: Game) => Child} */
export function shelvesPane({ shelves }, game) {
  /** @type {(key: string, title: Child, action: Child) => Child} */
  const row = (key, title, action) => h("li", { key }, h(".item", h("span", title), action));
  /** @type {(rows: Child[], query: Asked, none?: string) => Child} */
  const list = (rows, { refusal, pending }, none = "Nobody.") => {
    if (refusal) return h(".trouble", h("p", worded(refusal.message)));
    return rows.length ? h("ul.items", rows) : h("p.hint", pending ? "Looking…" : none);
  };
  const kept = SHELVES.map((shelf) => {
    const rows = shelves.of(game)[shelf].map((sheet, index) => {
      const name = memberName(new Spot(sheet));
      const takeOff = () => shelves.takeOff({ ruleset: game.name, shelf }, name);
      const props = { "aria-label": `Take ${name} out of the ${shelf}` };
      return row(`${index} ${name}`, h("b", name), button("Take out", takeOff, props));
    });
    return [h("h2", label(shelf)), list(rows, shelves.queries[shelf])];
  });
  const query = shelves.conditions(game);
  const conditions = (query.previous ?? []).map(({ name, about, lasts, mistake }) =>
    row(
      name,
      [h("b", name), h("small", worded(mistake || `${about} ${lasts && `It lasts ${lasts}.`}`))],
      button("Take out", () => shelves.takeOffCondition(game.name, name), {
        "aria-label": `Take ${name} out of the kept conditions`,
      }),
    ),
  );
  const deleted = shelves.deleted(game).map((own) => {
    const when = new Date(own.deleted).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return row(
      own.id,
      [h("b", own.title), h("small", `from the ${own.place} · ${when}`)],
      button("Bring it back", () => shelves.bringBack(own), {
        "aria-label": `Bring ${own.title} back`,
      }),
    );
  });
  return [
    kept,
    h("h2", "Conditions"),
    list(conditions, query, "None."),
    h("h2", "Taken out or replaced"),
    list(deleted, shelves.deletedQuery),
  ];
}
