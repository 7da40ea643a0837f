// The Edit form. Only the changes are kept, so every other field follows the fight.

/** @import { CombatantView, Details, SheetForm } from "api" */
/** @import { Schema } from "../../forms/schema.js" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
/** @import { Data } from "./changes.js" */
import { Spot } from "../../editor/spot.js";
import { Forms } from "../../forms/forms.js";
import { Query } from "../../net/query.js";
import { ask } from "../../net/requests.js";
import { button, submit } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { listen } from "../../ui/page.js";
import { asText, changesBetween, withChanges } from "./changes.js";
import { giveAndClose } from "./giving.js";
import { waitingView } from "./waiting.js";

/** One combatant's. */
class Edit {
  /** @type {Data} */
  changes = {};
  forms = new Forms();
}

/**
 * By fight or campaign, and combatant. They outlast a visit to another page.
 * @type {Map<string, Edit>}
 */
const edits = new Map();

/** @param {CombatantView} who */
const saysOf = (who) => `Edit ${who.name}`;

/** @type {(who: CombatantView, details: Details) => Data} */
function dataOf(who, { sheet }) {
  const own = { ...who.tracks, initiative: who.initiative, notes: who.notes || null };
  return /** @type {Data} */ (asText({ sheet, own }));
}

/** @param {import("api").Remark} problem Its paths start at the sheet, and the form's above it. */
const onSheet = ({ message, cause, path, asks }) => ({
  message,
  cause,
  path: ["sheet", ...path],
  asks: asks.length ? ["sheet", ...asks] : [],
});

export class Edits {
  #openings = 0;

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    /** @type {Query<SheetForm>} */
    this.formQuery = new Query(screen.signal);
    const unapplied = () => screen.combatants.some((who) => this.begun(who));
    listen("beforeunload", (event) => unapplied() && event.preventDefault(), screen.signal);
  }

  /** @param {CombatantView} who */
  #of(who) {
    const { picture, watch } = this.screen;
    const key = `${picture.view.between ? `campaign ${watch.campaign?.id}` : picture.id} ${who.id}`;
    const edit = edits.get(key) ?? new Edit();
    edits.set(key, edit);
    return edit;
  }

  /** @param {CombatantView} who */
  begun(who) {
    const sent = this.screen.outbox.sending.some((own) => own.says === saysOf(who));
    return Object.keys(this.#of(who).changes).length > 0 && !sent;
  }

  /** @type {(who: CombatantView, base: Data) => void} */
  #apply(who, base) {
    const { screen } = this;
    const edit = this.#of(who);
    const { changes } = edit;
    const { sheet, own } = changesBetween(base, withChanges(base, changes));
    const done = () => {
      if (edit.changes === changes) edit.changes = {};
    };
    if (!sheet && !own) {
      done();
      screen.tools.openTool("");
      return;
    }
    // The sheet goes first, since it may raise the most that a track can hold.
    const set = { ...(sheet ? { sheet } : {}), .../** @type {Data} */ (own ?? {}) };
    giveAndClose(screen, { command: { set, targets: [who.id] }, says: saysOf(who), done });
  }

  /** It is fetched ahead, so that it opens at once, and again then, for the newest choices. */
  wantForm() {
    const { path } = this.screen;
    return this.formQuery.want(this.#openings, (signal) =>
      ask("GET /fights/{id}/form", { path, signal }),
    );
  }

  /** @param {CombatantView} who */
  view(who) {
    const { tools } = this.screen;
    const query = this.wantForm();
    const form = query.value ?? query.previous;
    const { details } = tools;
    return [
      h("h2", saysOf(who)),
      form && details
        ? this.#form(who, dataOf(who, details), form)
        : waitingView(form ? tools.detailsQuery : query),
    ];
  }

  /** @type {(who: CombatantView, base: Data, form: SheetForm) => Child} */
  #form(who, base, { sheet: schema, choices, notes }) {
    const { picture, outbox } = this.screen;
    const edit = this.#of(who);
    const { forms } = edit;
    const root = new Spot(withChanges(base, edit.changes), () => {
      edit.changes = changesBetween(base, /** @type {Data} */ (root.value));
    });
    const refused = outbox.refused.findLast(({ given }) => given.says === saysOf(who));
    const problems = refused?.refusal.problems ?? [];
    forms.tell({ choices, problems: problems.map(onSheet) });

    const tracks = Object.keys(who.tracks).map((track) => {
      const description = track in who.full ? `of ${who.full[track]}` : undefined;
      const title = `${picture.view.terms[track]} now`;
      return forms.input(root.at("own", track), { type: "integer", description }, title);
    });
    const body = [
      h(
        ".fields",
        tracks,
        who.initiative !== null &&
          forms.input(root.at("own", "initiative"), { type: "integer" }, "Initiative"),
      ),
      forms.part(root.at("sheet"), /** @type {Schema} */ (schema), "The sheet"),
      notes &&
        h(".fields", forms.input(root.at("own", "notes"), { lines: true }, "Notes, for you alone")),
    ];
    forms.place(body);
    const discard = () => {
      edit.changes = {};
      forms.forget();
    };
    /** @param {SubmitEvent} event The boxes that add an entry are forms of their own. */
    const onsubmit = ({ target, currentTarget }) =>
      target === currentTarget && this.#apply(who, base);
    return h(
      "form.form.edit",
      { key: who.id, onsubmit, "aria-label": saysOf(who) },
      body,
      h(
        ".row.apply",
        submit("Apply"),
        this.begun(who) && [button("Discard the changes", discard), h("small", "Not yet applied")],
      ),
    );
  }

  /** Give the focus to the first field, once it is drawn. */
  open() {
    this.#openings += 1;
    const who = this.screen.selected;
    if (who) this.#of(who).forms.focus(new Spot().at("own", Object.keys(who.tracks)[0]));
  }
}
