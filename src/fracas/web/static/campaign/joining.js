// The panel in which a character joins a campaign, or a foe is kept in it.

/** @import { GmScreen } from "../fight/gm.js" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { CampaignState } from "./state.js" */
import { askInOrder } from "../editor/order.js";
import { memberName, sidesOf } from "../editor/sides.js";
import { Spot } from "../editor/spot.js";
import { giveAndClose } from "../fight/tools/giving.js";
import { waitingView } from "../fight/tools/waiting.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, field, form, submit } from "../ui/controls.js";
import { fileButton } from "../ui/files.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { readEncounter } from "./prepared.js";

/** No file has this in its name. */
const SHELF = "shelf/";

/** @typedef {{name: string, text: () => Promise<string>}} Candidate With an encounter of theirs. */

export class Joining {
  /** @param {CampaignState} page */
  constructor(page) {
    this.page = page;
    /** @type {Query<Candidate[]>} */
    this.candidatesQuery = new Query(page.visit.signal);
    /** @type {Query<string[]>} */
    this.foesQuery = new Query(page.visit.signal);
  }

  /** @type {(screen: GmScreen) => Child} */
  view(screen) {
    return [
      h("h2", "Add to the campaign"),
      h("fieldset", h("legend", "A new character"), copyForm(screen)),
      h("fieldset", h("legend", "One who is written already"), this.#writtenView()),
      h("fieldset", h("legend", "Keep a foe"), this.#foeForm()),
    ];
  }

  #writtenView() {
    const { typed, encounters, campaign } = this.page;
    /** @type {Option[]} */
    const sources = [
      ["", "–"],
      [`${SHELF}party`, "Kept sheets: the party"],
      [`${SHELF}bestiary`, "Kept sheets: the bestiary"],
    ];
    for (const { name, title } of encounters.kept) sources.push([name, title]);
    for (const { name, title } of encounters.examples) sources.push([name, `Example: ${title}`]);
    const source = typed.get("source");
    const query = this.candidatesQuery.want(source || null, (own) => this.#candidates(source, own));
    const step = this.page.stepper();
    /** @type {(text: string, who: string[]) => Promise<unknown>} */
    const add = (text, who) =>
      step(({ path, body }) =>
        ask("POST /campaigns/{id}/characters", { path, body: { ...body, text, who } }),
      );
    const offers = query.value
      ?.filter(({ name }) => !campaign.characters.some((own) => own.name === name))
      .map(({ name, text }) => button(`Add ${name}`, async () => add(await text(), [name])));
    /** @param {File} file */
    const fromFile = async (file) => {
      const query = { name: file.name, warnings: true };
      const request = { path: { ruleset: campaign.ruleset }, query, body: file };
      const reply = await askInOrder("POST /rosters/{ruleset}", request);
      const { sheets, warnings } = Array.isArray(reply) ? { sheets: reply, warnings: [] } : reply;
      await add(await this.#encounterOf(sheets), []);
      notice(warnings.map(({ message }) => message).join("\n\n"));
    };
    return [
      h(
        ".row",
        field("From", typed.select("source", sources)),
        fileButton("From a spreadsheet", fromFile, ".csv,.tsv,.txt,.xlsx,.md,.markdown"),
      ),
      source && !offers && waitingView(query),
      offers && (offers.length ? h(".row", offers) : h("p.hint", "Nobody new is there.")),
    ];
  }

  /** @type {(source: string, signal: AbortSignal) => Promise<Candidate[]>} */
  async #candidates(source, signal) {
    if (source.startsWith(SHELF)) {
      const shelf = source.endsWith("party") ? "party" : "bestiary";
      const path = /** @type {const} */ ({ ruleset: this.page.campaign.ruleset, shelf });
      return (await askInOrder("GET /sheets/{ruleset}/{shelf}", { path, signal })).map((sheet) => ({
        name: memberName(new Spot(sheet)),
        text: () => this.#encounterOf([sheet]),
      }));
    }
    const { text } = await readEncounter(source, signal);
    const { cast, problems } = await ask("POST /drafts", { body: { text }, signal });
    if (problems.length) {
      throw new Refusal({ error: "encounter", message: "That encounter has mistakes to mend." });
    }
    return cast.map(({ name }) => ({ name, text: async () => text }));
  }

  /** Sheets are read under the campaign's own catalog and conditions. @param {unknown[]} sheets */
  async #encounterOf(sheets) {
    const body = await ask("GET /campaigns/{id}/draft", { path: { id: this.page.campaign.id } });
    const root = new Spot((await askInOrder("POST /drafts", { body })).data);
    const [party, ...others] = sidesOf(root);
    party.set(sheets);
    // The starter's enemies are only there to make it an encounter, and must take nobody's name.
    for (const [index, enemy] of others.flatMap(({ items }) => items).entries()) {
      new Spot(enemy).at("name").set(`Enemy of side ${index}.`);
    }
    return JSON.stringify(root.value);
  }

  #foeForm() {
    const { typed, campaign } = this.page;
    const { id, fights, characters } = campaign;
    const picked = fights.find((own) => String(own.id) === typed.get("foe fight"));
    const fight = (picked ?? fights.at(-1))?.id;
    if (!fight) return h("p.hint", "After a fight, any of its enemies can be kept.");
    const query = this.foesQuery.want([fight, characters.length], (signal) =>
      ask("GET /campaigns/{id}/foes", { path: { id }, query: { fight }, signal }),
    );
    const foes = query.value ?? [];
    const who = foes.find((own) => own === typed.get("foe")) ?? foes[0] ?? "";
    const step = this.page.stepper();
    const keep = async () => {
      // A disabled button would drop an Enter that comes before the list does.
      if (!who) return notice("No foe is picked yet, so nobody was kept.");
      const [name, input] = [typed.get("foe name").trim(), typed.input("foe name")];
      await step(({ path, body }) =>
        ask("POST /campaigns/{id}/foes", { path, body: { ...body, who, fight, name } }),
      );
      input.take();
    };
    /** @type {Option[]} */
    const options = fights.map((own, index) => [String(own.id), `${index + 1}. ${own.title}`]);
    return form(
      keep,
      h("p.hint", "They keep their wounds, and come back in any encounter that has their name."),
      h(
        ".halves",
        field("From the fight", typed.select("foe fight", options, "", { value: String(fight) })),
        field("Foe", typed.select("foe", foes, "", { value: who })),
      ),
      !query.value && waitingView(query),
      h(
        ".row",
        field("A new name, which one of several needs", typed.box("foe name")),
        submit("Keep"),
      ),
    );
  }
}

/** @type {(screen: GmScreen) => Child} */
function copyForm(screen) {
  const { typed, picture, tools } = screen;
  const kind = picture.kinds.find((own) => own === typed.get("copy")) ?? picture.kinds[0];
  // One who has been renamed keeps their kind.
  /** @type {Option[]} */
  const sheets = picture.kinds.map((own) => [
    own,
    screen.combatants.find((who) => who.kind === own)?.name ?? own,
  ]);
  const go = () => {
    const name = typed.get("newcomer").trim();
    const known = new Set(screen.combatants.map(({ id }) => id));
    const done = () => {
      const newcomer = screen.combatants.find(({ id }) => !known.has(id));
      if (!newcomer || tools.panel || tools.tool) return;
      screen.selectedId = newcomer.id;
      tools.openTool("edit");
    };
    // A copy of the sheet is no copy of the potions.
    const carries = screen.combatants.some(
      (who) => who.kind === kind && Object.keys(who.items).length,
    );
    const keys = { use: kind, side: picture.sides[0], ...(carries && { items: "" }) };
    const command = { add: name, keys };
    giveAndClose(screen, { command, says: `Add ${name}`, done }, "newcomer");
  };
  return form(
    go,
    h(
      ".row",
      field("Name", typed.box("newcomer", { required: true, focus: tools.openings })),
      field("As a copy of", typed.select("copy", sheets, "", { value: kind })),
      submit("Add and edit"),
    ),
  );
}
