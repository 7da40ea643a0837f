// The panel that gives someone a condition or a plain tag.

/** @import { CombatantView, Picture } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
/** @import { Data } from "./changes.js" */
import { button, field, label, textBox } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { attempt } from "../../ui/page.js";
import { onField } from "../order.js";
import { goButton, tapForm, tick } from "./fields.js";
import { giveAndClose } from "./giving.js";
import { KeptConditions } from "./kept.js";
import { MADE, Maker } from "./maker.js";
import { waitingView } from "./waiting.js";

/**
 * How long it lasts: as the `tag` command says it, and as a condition's own rules do.
 * @typedef {object} Clock
 * @property {string} name
 * @property {string} title
 * @property {{until?: string, of?: string | null, times?: number}} [once]
 * @property {Data} [rules]
 */

/**
 * A name that has rules.
 * @typedef {object} Known
 * @property {string} name
 * @property {string} about
 * @property {string} lasts
 * @property {boolean} keepable It is this fight's own, and is not kept as it is now.
 * @property {boolean} kept
 * @property {boolean} here Whether this fight knows it. One that was kept since it began is not.
 * @property {Data} rules
 */

/** @type {(picture: Picture, who: CombatantView, usual: string) => Clock[]} */
function clocksOf({ view, rests }, who, usual) {
  const { actor, actor_id: of, round } = view;
  const turn = { until: "turn start", of };
  /** @type {(name: string, title: string, until: string) => Clock} */
  const until = (name, title, until) => ({ name, title, once: { until }, rules: { until } });
  return [
    { name: "", title: usual || "until removed" },
    {
      ...until("round", "this round", "round end"),
      // Before the first round, that is the one that is meant.
      once: { until: "round end", times: round ? 1 : 2 },
    },
    {
      name: "own",
      title: `to the end of ${who.name}'s next turn`,
      once: { until: "next turn end" },
      rules: { turns: 1 },
    },
    { ...until("actor", `until ${actor ?? who.name}'s next turn`, "giver's turn"), once: turn },
    ...[2, 3, 5, 10].map((rounds) => ({
      name: `${rounds}`,
      title: `for ${rounds} rounds`,
      once: { ...turn, times: rounds },
      rules: { rounds },
    })),
    until("fight", "until the fight ends", "fight end"),
    until("scene", "until the scene ends", "scene"),
    ...rests.map((rest) =>
      until(`rest ${rest}`, `until ${/^[aeio]/.test(rest) ? "an" : "a"} ${rest}`, rest),
    ),
  ];
}

/**
 * For a condition that protects whoever gives it. It starts on whoever is up.
 * @type {(screen: GmScreen, who: CombatantView) => {id?: string, picker: Child}}
 */
function giverOf({ typed, combatants, picture }, who) {
  const others = combatants.filter((own) => own !== who && onField(own));
  const picked = typed.get("giver", picture.view.actor_id ?? "");
  const id = others.find((own) => own.id === picked)?.id;
  const options = others.map((own) => /** @type {const} */ ([own.id, own.name]));
  const props = { value: id ?? "", required: true };
  const picker = typed.select("giver", [["", "Choose…"], ...options], "", props);
  return { id, picker: field("Given by", picker) };
}

export class Tagging {
  /** What was typed to narrow the list. A tap leaves it, so that no row moves. */
  #sought = { text: "", opening: 0 };
  /**
   * The names made up here, which the list may not have yet.
   * @type {Set<string>}
   */
  #made = new Set();

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.kept = new KeptConditions(screen);
  }

  /** @returns {Known[]} */
  #known() {
    const [here, shelf] = [this.screen.tools.conditions, this.kept.all];
    const elsewhere = shelf
      .filter(({ name }) => !here.some(({ value }) => value === name))
      .map((own) => ({
        ...own,
        about: own.mistake || own.about,
        keepable: false,
        kept: true,
        here: false,
      }));
    const own = here.map(({ value: name, about, lasts, own, rules }) => {
      const kept = shelf.find((other) => other.name === name);
      const same = JSON.stringify(kept?.rules) === JSON.stringify(rules);
      return { name, about, lasts, keepable: own && !same, kept: Boolean(kept), here: true, rules };
    });
    return [...own, ...elsewhere];
  }

  /** @type {(word: string, known: Known[]) => string} */
  #freeName(word, known) {
    const sending = this.screen.outbox.sending.flatMap(({ command }) =>
      "tag" in command ? command.tag : [],
    );
    const tags = this.screen.combatants.flatMap((who) => who.plain);
    const taken = [...known.map(({ name }) => name), ...this.#made, ...sending, ...tags];
    // A number would be taken for an amount, among the sources of a roll's dice.
    const names = [word, ...[..."bcdefghijklmnopqrstuvwxyz"].map((letter) => `${word} ${letter}`)];
    return names.find((name) => !taken.some((own) => own.toLowerCase() === name)) ?? "";
  }

  /** @type {(known: Known[], chosen?: Known) => Child} */
  #listView(known, chosen) {
    const { typed, tools } = this.screen;
    const { text, opening } = this.#sought;
    const sought = opening === tools.openings ? text.trim().toLowerCase() : "";
    const rows = known
      .filter(({ name }) => name.includes(sought))
      .map((own) => {
        const { name, about, lasts, keepable, kept } = own;
        const words = [about, lasts && `Lasts ${lasts}.`].filter(Boolean).join(" ");
        const title = h("b", label(name), " ", kept && !keepable && h("span.chip", "kept"));
        /** @type {(title: string, act: () => unknown) => Child} */
        const beside = (title, act) =>
          button(title, act, { class: "quiet", "aria-label": `${title} ${name}` });
        return h(
          "li",
          { key: name },
          button([title, h("small", words)], () => typed.set("tag", name), {
            class: "condition",
            "aria-pressed": own === chosen,
          }),
          keepable
            ? beside("Keep", () => this.kept.keep(name))
            : kept && beside("Stop keeping", () => this.kept.remove(name)),
        );
      });
    return rows.length > 0 && h("ul.conditions", { "aria-label": "Conditions" }, rows);
  }

  /** @type {(placeholder: string, required: boolean) => Child} */
  #nameBox(placeholder, required) {
    const { typed, tools } = this.screen;
    /** @param {string} text */
    const type = (text) => {
      typed.set("tag", text);
      this.#sought = { text, opening: tools.openings };
    };
    // What was left in it is typed over, since it may have been for someone else.
    return textBox(typed.get("tag"), type, {
      placeholder,
      required,
      focus: `${tools.openings} ${typed.get("making")}`,
      onfocus: ({ currentTarget }) => currentTarget.select(),
    });
  }

  /** @param {CombatantView} who */
  view(who) {
    const { screen } = this;
    const { typed, tools, picture } = screen;
    const known = this.#known();
    const query = tools.wantConditionForm();
    const making = Boolean(typed.get("making"));
    const maker = making && query.value ? new Maker(typed, query.value) : undefined;
    const keeps = making && Boolean(typed.get(`${MADE}keep`));
    const unnamed = maker && !keeps ? this.#freeName(maker.word, known) : "";
    const name = typed.get("tag").trim() || unnamed;
    const chosen = known.find((own) => own.name === name.toLowerCase());
    const clocks = clocksOf(picture, who, making ? "" : (chosen?.lasts ?? ""));
    const clock = clocks.find((own) => own.name === typed.get("clock"));
    const ready = !making || Object.keys(maker?.effects ?? {}).length > 0;
    const rules = maker ? { ...maker.effects, ...maker.ending, ...clock?.rules } : chosen?.rules;
    const giver = [rules?.prevents].flat().includes("attack_giver") ? giverOf(screen, who) : null;

    const go = () => {
      if (!ready || !name) return;
      const command = {
        tag: [name],
        targets: [who.id],
        by: giver?.id,
        rules: maker || !chosen?.here ? rules : undefined,
        ...(!maker && clock?.once),
      };
      const done = () => {
        if (maker) this.#made.add(name);
        if (keeps) attempt(() => this.kept.keep(name));
      };
      const fields = ["tag", "clock", "giver", "making", ...(making ? typed.names(MADE) : [])];
      giveAndClose(screen, { command, says: `Tag ${who.name} ${name}`, done }, ...fields);
    };
    const flip = () => {
      typed.set("making", making ? "" : "on");
      // One that was picked from the list is not the one that is to be made up.
      if (chosen && !making) typed.set("tag", "");
    };
    /** @type {[string, string][]} */
    const lasting = clocks.map((own) => [own.name, own.title]);
    return tapForm(
      screen,
      "Tag",
      go,
      h("h2", `Tag ${who.name}`),
      h(
        ".row",
        field(making ? "Its name" : "A condition, or any word", this.#nameBox(unnamed, !unnamed)),
        button("Make one up", flip, { "aria-pressed": making }),
      ),
      making ? (maker?.view() ?? waitingView(query)) : this.#listView(known, chosen),
      making && tick(typed, `${MADE}keep`, "Keep it for later fights, under its name"),
      h(
        ".apply",
        h("p.gist", { role: "status" }, gist(name, chosen, making, ready)),
        h(
          ".row",
          giver?.picker,
          field("Lasts", typed.select("clock", lasting)),
          goButton("Tag", ready),
        ),
      ),
    );
  }
}

/**
 * What the button would do.
 * @type {(name: string, chosen: Known | undefined, making: boolean, ready: boolean) => Child}
 */
function gist(name, chosen, making, ready) {
  if (making && chosen) return h("span.warn", `This changes ${name} for all who have it.`);
  if (making) return !ready && "Say what it does.";
  if (chosen) return [h("b", label(chosen.name)), ": ", chosen.about];
  return name && [h("b", name), " is a plain tag, which changes no roll."];
}
