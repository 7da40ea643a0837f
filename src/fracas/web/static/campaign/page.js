// A campaign's page: the party between fights, or the way to the fight that it stands at.

import { onKey } from "../fight/keys.js";
import { bars, orderList } from "../fight/order.js";
/** @import { CharacterView } from "api" */
/** @import { GmScreen } from "../fight/gm.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
import { screenView, topView } from "../fight/page.js";
import { offersView, questionView } from "../fight/question.js";
import { sceneButton } from "../fight/tools/aftermath.js";
import { pageOf } from "../home/starting.js";
import { HousePicker } from "../house/picker.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { notice } from "../ui/notices.js";
import { attempt, listen } from "../ui/page.js";
import { CampaignState } from "./state.js";
import { readCampaign } from "./watch.js";

/** @type {(visit: Visit, id: string) => Promise<Page>} */
export async function openCampaign(visit, id) {
  const { signal } = visit;
  const first = await readCampaign(Number(id), signal);
  const picture = first.between
    ? await ask("GET /fights/{id}", { path: { id: first.now }, signal })
    : null;
  const page = new CampaignState(first, picture, visit);
  const house = new HousePicker(signal);
  listen("keydown", (event) => page.screen && onKey(page.screen, event), signal);
  const view = () => {
    page.follow();
    document.title = `${page.campaign.name} · Fracas`;
    return page.screen ? betweenView(page, page.screen, house) : atFightView(page);
  };
  return { view, mayLeave: async () => (await page.screen?.mayLeave?.()) ?? true };
}

/** @type {(page: CampaignState, screen: GmScreen, house: HousePicker) => Child} */
function betweenView(page, screen, house) {
  const { picture, prompt, tools, winning } = screen;
  const alwaysFor = picture.sides[0];
  return screenView(screen, {
    top: topView(screen, page.campaign.name, "Between fights", ["Add", "Share"]),
    titles: ["Party", "Campaign"],
    roster: partyView(page, screen),
    desk: [
      linksElsewhereView(page),
      movedView(page),
      tools.notesView(),
      prompt
        ? questionView(screen, prompt, { ...screen.advice, alwaysFor, winning })
        : h(
            "section.block",
            h("h2", "Heals and rests"),
            tools.recovery.view(),
            sceneButton(screen),
          ),
      offersView(screen, true),
      page.prepared.view(),
      houseRulesView(page, house),
      page.records.view(),
    ],
    turn: historyView(page),
    gone: page.leaving ? "" : "This campaign has been deleted, or this link no longer opens it.",
  });
}

/** @type {(page: CampaignState, screen: GmScreen) => Child} */
function partyView({ campaign }, screen) {
  const { view, order, sides, removed } = screen.picture;
  const options = { sides, places: false, selected: screen.selectedId };
  const [party, foes] = [true, false].map((own) => {
    const names = order.filter((name) => (view.combatants[name].side === sides[0]) === own);
    const pick = screen.pick.bind(screen);
    const all = { ...options, pick, unfolded: screen.unfolded };
    return names.length > 0 && orderList({ view, order: names }, all);
  });
  const retired = removed
    .filter(({ id }) => campaign.characters.some((c) => c.id === id && c.attendance === "retired"))
    .map(({ id, name }) => {
      const says = `Bring ${name} back`;
      return button(says, () => screen.run({ attendance: "present", targets: [id] }, says));
    });
  return h(
    ".scroll",
    h("h2.eyebrow", "The party"),
    party,
    foes && [h("h2.eyebrow", "Kept foes"), foes],
    retired.length > 0 && [h("h2.eyebrow", "Retired"), h(".row", retired)],
    button("+ A character or a foe", () => screen.tools.openPanel("add"), { class: "wide" }),
  );
}

/** @type {(page: CampaignState, house: HousePicker) => Child} */
function houseRulesView(page, house) {
  const { ruleset, house_rules: name, house_rules_changed: changed } = page.campaign;
  /** @param {{name: string}} [set] */
  const use = (set) => {
    const step = page.stepper();
    const request = () =>
      step(({ path, body }) =>
        ask("POST /campaigns/{id}/house-rules", {
          path,
          body: { ...body, name: set?.name ?? "none" },
        }),
      );
    return attempt(request);
  };
  return h(
    "section.block",
    h("h2", "House rules"),
    h("p.hint", "Rests and new encounters keep to these. A prepared one keeps to what it names."),
    house.view(ruleset, name, use, page.campaign.id),
    changed && [
      h("p.warn", "This set has changed, and rests still keep to it as it was."),
      button("Use it as it is now", () => use({ name })),
    ],
  );
}

/** @param {CampaignState} page */
function historyView(page) {
  const [undoes, redoes] = [page.next("undo"), page.next("redo")];
  return h(
    ".turn",
    redoes &&
      button(["Redo", h("small", redoes)], () => page.travel("redo"), {
        key: "redo",
        class: "undo",
      }),
    button(["Undo", undoes && h("small", undoes)], () => page.travel("undo"), {
      key: "undo",
      disabled: !undoes,
      class: "undo",
    }),
  );
}

/** @param {CampaignState} page */
const movedView = ({ campaign, links }) =>
  campaign.moved && h("section.block", links.view(campaign.now, campaign.version));

/** @param {CampaignState} page */
function linksElsewhereView({ campaign: { id, links_open: other }, watch }) {
  const take = () => watch.after(ask("POST /campaigns/{id}/take-links", { path: { id } }));
  const text = `The phones and the TV are at ${other}, which shares this campaign's links.`;
  return other && h(".trouble", { role: "alert" }, h("p", text), button("Bring them here", take));
}

/** @param {CampaignState} page */
function atFightView(page) {
  const { campaign, links, watch } = page;
  const { refusal } = watch.query;
  const rows = campaign.characters
    .filter(({ attendance }) => attendance !== "retired")
    .map((character) => characterRow(character, campaign.terms));
  const shared = links.view(campaign.now, campaign.version);
  return [
    masthead(h("h1", campaign.name)),
    h(
      "main.sheet.campaign",
      h("section", h("h2.eyebrow", "In the campaign"), h("ol.order", rows), historyView(page)),
      h(
        "div",
        refusal && h(".trouble", { role: "alert" }, h("p", worded(refusal.message))),
        linksElsewhereView(page),
        fightView(page),
        movedView(page),
        page.prepared.view(),
        page.records.view(),
        !campaign.moved && h("details.more", h("summary", "Share"), shared),
      ),
    ),
  ];
}

/** @type {(character: CharacterView, terms: Record<string, string>) => Child} */
function characterRow(character, terms) {
  const { id, name, attendance, effects } = character;
  const mark = { absent: "absent", foe: "kept foe" }[attendance];
  return h(
    "li.who",
    { key: id, class: attendance === "foe" ? "side-1" : "side-0" },
    h("span"),
    h("span.name", name),
    bars(character, terms),
    h(
      "span.chips",
      mark && h("span.chip.status", mark),
      effects.map((effect) => h("span.chip.effect", effect)),
    ),
  );
}

/** @param {CampaignState} page */
function fightView(page) {
  const { fights, fighting, now, between } = page.campaign;
  const fight = fights.find(({ id }) => id === now);
  if (between || !fight) return h("p.hint", "Loading…");
  const step = page.stepper();
  const takeBack = async () => {
    await step((at) => ask("POST /campaigns/{id}/take-back", at));
    notice(`The party is as it was before ${fight.title}. Redo brings that fight back.`);
  };
  const goOn = () => step((at) => ask("POST /campaigns/{id}/go-on", at));
  return h(
    "section.question.block",
    h("p.eyebrow", fighting ? "Under way" : "This fight is over"),
    h("h2", fight.title),
    h(
      ".row",
      fighting
        ? button("Go to the fight", () => location.assign(pageOf(fight)), { class: "primary" })
        : [
            button("Go on", goOn, { class: "primary" }),
            h("a.button", { href: pageOf(fight) }, "Open the fight"),
          ],
      button("Take it back", takeBack),
    ),
    h("p.hint", "To take a fight back puts the party and the phones where they were before it."),
  );
}
