// A campaign's prepared encounters, each with the party's chance in it.

/** @import { PreparedView, Rate } from "api" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { CampaignState } from "./state.js" */
import { answered, FULL_FIGHTS, IN_BACKGROUND, percent, span } from "../forecast/samples.js";
import { start, startOptions } from "../home/starting.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { menu } from "../ui/menu.js";
import { notice } from "../ui/notices.js";
import { pause } from "../ui/page.js";
import { changePrepared, editorPage } from "./watch.js";

const FIRST_FIGHTS = 200;
/** Heals come in a run, and each would start the simulations again. */
const SETTLE_MILLISECONDS = 600;

/** @typedef {Map<string, {win?: Rate, fights?: number, fault?: string}>} Chances By name. */

/** @type {(name: string, signal?: AbortSignal) => Promise<{text: string}>} */
export const readEncounter = (name, signal) =>
  ask(name.startsWith("example:") ? "GET /examples/{name}" : "GET /encounters/{name}", {
    path: { name },
    signal,
  });

export class Prepared {
  /** Changes go one after another, since each rewrites the whole list. @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {CampaignState} page */
  constructor(page) {
    this.page = page;
    /** @type {Query<Chances>} */
    this.query = new Query(page.visit.signal);
  }

  /** @param {(names: string[]) => string[]} change */
  #change(change) {
    const { watch, campaign } = this.page;
    const work = () => watch.after(changePrepared(campaign.id, change));
    this.#latest = this.#latest.then(work, work);
    return this.#latest;
  }

  /** Those that are still to be played. A figure goes as soon as the party or the file changes. */
  #chances() {
    const { id, characters, prepared, fighting } = this.page.campaign;
    const names = prepared.filter((own) => !own.played && !own.missing).map(({ name }) => name);
    const { files } = this.page.encounters;
    const changed = files?.flatMap((own) => (names.includes(own.name) ? own.changed : []));
    const key = fighting || !changed ? null : [characters, names.toSorted(), changed];
    return this.query.want(key, async (signal, meanwhile) => {
      await pause(SETTLE_MILLISECONDS, signal);
      /** @type {Chances} */
      const found = new Map();
      for (const fights of [FIRST_FIGHTS, FULL_FIGHTS]) {
        for (const name of names.filter((own) => !found.get(own)?.fault)) {
          const chance = await chanceIn(id, name, fights, signal);
          if (chance.fault || Number(chance.fights) > (found.get(name)?.fights ?? 0)) {
            found.set(name, chance);
          }
          meanwhile(found);
        }
      }
      return found;
    }).value;
  }

  view() {
    const { id, ruleset, prepared, fighting } = this.page.campaign;
    const chances = this.#chances();
    const rows = prepared.map((own, index) => this.#row(own, index, chances));
    return h(
      "section.block",
      { "aria-label": "Prepared encounters" },
      h("h2", "Prepared encounters"),
      rows.length > 0 && [
        !fighting && h("p.hint", "Each chance is from the party as it is now."),
        h("ol.items.prepared", rows),
        !fighting && startOptions(this.page.partyDice),
      ],
      h(
        ".row",
        h("a.button", { href: `#/edit/+/${ruleset}/${id}` }, "+ New encounter"),
        h("a.button", { href: `#/build/campaign/${id}` }, "Build an encounter"),
        this.#picker(),
        h("a.button", { href: `#/day/${id}` }, "The odds of a day"),
      ),
    );
  }

  /** @type {(encounter: PreparedView, index: number, chances?: Chances) => Child} */
  #row(encounter, index, chances) {
    const { campaign } = this.page;
    const { name, title, played, missing } = encounter;
    const { win, fights, fault } = chances?.get(name) ?? {};
    const chance = win
      ? [h("strong", `${percent(win)} to win`), ` · ${span(win)} · ${fights} fights`]
      : !campaign.fighting && "playing it out…";
    const underWay = campaign.fighting && campaign.fights.at(-1)?.title === title;
    const past = underWay ? "under way" : "played";
    const about = missing ? "Its file is gone." : played ? past : !fault && chance;
    const file = this.page.encounters.files?.find((own) => own.name === name);
    const lacksRules = campaign.house_rules && file && !file.house_rules && !played;
    const isNext = encounter === campaign.prepared.find((own) => !own.played && !own.missing);
    /** @type {(sign: string, way: string, other?: PreparedView) => Child} */
    const move = (sign, way, other) =>
      button(sign, () => other && this.#move(name, other.name, way === "later"), {
        class: "quiet icon",
        disabled: !other,
        "aria-label": `Move ${title} ${way}`,
      });
    return h(
      "li",
      { key: name },
      h(
        ".item",
        h("span", h("b", title), h("small", about || "\u00a0")),
        h(
          ".row.tight",
          button("Start", () => this.#start(encounter), {
            class: isNext && "primary",
            disabled: missing || campaign.fighting,
            "aria-label": `Start ${title}`,
          }),
          !missing &&
            h(
              "a.button",
              { href: editorPage(campaign, name), "aria-label": `Edit ${title}` },
              "Edit",
            ),
          move("↑", "earlier", campaign.prepared[index - 1]),
          move("↓", "later", campaign.prepared[index + 1]),
          button("✕", () => this.#takeOff(encounter, index), {
            class: "quiet icon",
            "aria-label": `Take ${title} off the list`,
          }),
        ),
      ),
      fault && h(".trouble", h("p", worded(fault))),
      lacksRules &&
        h(
          ".trouble",
          h(
            "p",
            `It does not use the house rules ${campaign.house_rules}. `,
            "To pick them, press Edit, and then “Rulings and words”.",
          ),
        ),
    );
  }

  /** @type {(name: string, other: string, after: boolean) => unknown} */
  #move(name, other, after) {
    return this.#change((names) => {
      const rest = names.filter((own) => own !== name);
      const at = rest.indexOf(other);
      return at < 0 || !names.includes(name) ? names : rest.toSpliced(at + Number(after), 0, name);
    });
  }

  /** @type {(encounter: PreparedView, index: number) => Promise<void>} */
  async #takeOff({ name, title, missing }, index) {
    await this.#change((names) => names.filter((own) => own !== name));
    const putBack = () => this.#change((names) => names.toSpliced(index, 0, name));
    if (!missing) notice(`${title} is off the list. Its file stays.`, ["Put it back", putBack]);
  }

  /** @param {PreparedView} encounter */
  async #start({ name, title }) {
    const { screen, campaign } = this.page;
    notice("");
    // A rest that is still on its way comes first.
    await screen?.outbox.settled();
    try {
      await start({ campaign: campaign.id, prepared: name });
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "encounter")) throw error;
      const edit = () => location.assign(editorPage(campaign, name));
      notice(`${title} has mistakes.`, ["Mend them", edit]);
    }
  }

  #picker() {
    const { campaign, encounters } = this.page;
    /** @type {Option[]} */
    const options = [["", "+ One that is written"]];
    for (const { name, title } of encounters.kept) {
      if (!campaign.prepared.some((own) => own.name === name)) options.push([name, title]);
    }
    for (const { name, title } of encounters.examples) options.push([name, `Example: ${title}`]);
    const props = { id: "prepare", "aria-label": "Prepare an encounter that is written" };
    return menu(options, "", (name) => this.#add(name), props);
  }

  /** @param {string} picked An example is copied, so that it can be edited. */
  async #add(picked) {
    const copy = async () => {
      const { text: example } = await readEncounter(picked);
      const text = await withHouseRules(example, this.page.campaign.house_rules);
      return (await ask("POST /encounters", { body: { text } })).name;
    };
    const name = picked.startsWith("example:") ? await copy() : picked;
    await this.#change((names) => [...names, name]);
  }
}

/** @type {(text: string, name: string) => Promise<string>} */
async function withHouseRules(text, name) {
  if (!name) return text;
  const { data } = await ask("POST /drafts", { body: { text } });
  const body = { text, data: { .../** @type {object} */ (data), house_rules: name } };
  return (await ask("POST /drafts", { body })).text;
}

/**
 * @param {number} campaign
 * @param {string} name
 * @param {number} fights
 * @param {AbortSignal} signal
 * @returns {Promise<{win?: Rate, fights?: number, fault?: string}>}
 */
async function chanceIn(campaign, name, fights, signal) {
  try {
    const { text } = await readEncounter(name, signal);
    const body = { text, campaign, fights, play: false };
    const result = answered(await ask("POST /forecasts", { body, signal, ...IN_BACKGROUND }));
    if (!result.fights) return { fault: "It is too large to forecast here." };
    return { win: result.wins[result.party], fights: result.fights };
  } catch (error) {
    if (!(error instanceof Refusal) || error.unanswered) throw error;
    return { fault: error.kind === "encounter" ? "It has mistakes to mend." : error.message };
  }
}
