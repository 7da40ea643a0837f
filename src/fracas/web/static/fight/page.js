// The GM's screen: the order, the desk, the selected combatant and the log.

/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
import { campaignPage, Watch } from "../campaign/watch.js";
import { ask } from "../net/requests.js";
import { button, keyCap } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { brand, themeButton } from "../ui/masthead.js";
import { listen } from "../ui/page.js";
import { gmBoard } from "./board.js";
import { deskView } from "./desk.js";
import { GmScreen } from "./gm.js";
import { goalsView } from "./goals.js";
import { onKey } from "./keys.js";
import { orderList } from "./order.js";
import { coverView, statusView } from "./status.js";

/**
 * What a fight and the time between fights each have of their own.
 * @typedef {object} Parts
 * @property {Child} top
 * @property {[roster: string, desk: string]} titles
 * @property {Child} roster
 * @property {Child} desk
 * @property {Child} turn
 * @property {string} gone What is said if the stream ends.
 */

/** @type {(visit: Visit, id: string) => Promise<Page>} */
export async function openFight(visit, id) {
  const { signal } = visit;
  const path = { id: Number(id) };
  const picture = await ask("GET /fights/{id}", { path, signal });
  /** @param {AbortSignal} signal */
  const read = async (signal) =>
    (await ask("GET /fights/{id}/campaign", { path, signal })).campaign;
  if (picture.view.between) {
    location.replace(campaignPage((await read(signal))?.id ?? 0));
    return { view: () => null };
  }
  const screen = new GmScreen(picture, visit, new Watch(null, read, signal));
  listen("keydown", (event) => onKey(screen, event), signal);
  return { view: () => fightView(screen), mayLeave: screen.mayLeave };
}

/** @type {(screen: GmScreen) => Child} */
function fightView(screen) {
  const { picture, watch } = screen;
  const { view, heading } = picture;
  watch.follow([screen.outside, screen.stream.link]);
  const round = view.round ? `${view.terms.round} ${view.round}` : "Initiative";
  const back = watch.campaign && campaignPage(watch.campaign.id);
  return screenView(screen, {
    top: topView(
      screen,
      heading,
      screen.isPast ? "A past fight" : round,
      ["Add", "Table", "Share"],
      back,
    ),
    titles: ["Order", "Turn"],
    roster: [screen.chances.view(picture), orderView(screen)],
    desk: deskView(screen),
    turn: turnView(screen),
    gone: "This fight has been deleted, or this link no longer opens it.",
  });
}

/** @type {(screen: GmScreen, parts: Parts) => Child} */
export function screenView(screen, { top, titles, roster, desk, turn, gone }) {
  const { picture, tools, outbox } = screen;
  const { between } = picture.view;
  /** @type {(tab: string, title: string) => Child} */
  const tabButton = (tab, title) =>
    button(title, () => Object.assign(screen, { tab }), { "aria-pressed": tab === screen.tab });
  return h(
    ".gm",
    { class: screen.tabbed && "tabbed" },
    top,
    goalsView(picture.view, picture.sides, (side) => tools.openGoal(side)),
    h(
      "nav.tabs",
      { "aria-label": "Part of the screen" },
      tabButton("roster", titles[0]),
      tabButton("desk", titles[1]),
      tabButton("side", "Log"),
    ),
    h(
      "main.columns",
      { "data-tab": screen.tab, "aria-busy": outbox.sending.length > 0 },
      h("section.roster", { "aria-label": titles[0] }, roster),
      h(
        "section.desk.scroll",
        {
          "aria-label": between ? titles[1] : "This turn",
          tabindex: -1,
          class: outbox.movingOn && "answered",
        },
        desk,
      ),
      h(
        "section.side",
        { "aria-label": "The selected combatant and the log" },
        gmBoard(screen, screen.hand, "side"),
        tools.selectedView(),
        tools.logView(),
      ),
      tools.panelView(),
      coverView(screen, gone),
    ),
    statusView(screen),
    h("footer.commands", tools.line.view(), turn),
  );
}

/**
 * @param {GmScreen} screen
 * @param {string} heading
 * @param {string} when
 * @param {string[]} panels
 * @param {string | null} [campaign] The address of its page.
 */
export function topView({ stream, outbox, tools }, heading, when, panels, campaign) {
  const saved = outbox.sending.length ? "sending…" : "saved";
  const link = { live: saved, lost: "reconnecting…", gone: "this link or fight is gone" }[
    stream.link
  ];
  /** @type {(name: string, title: string, props?: import("../ui/h.js").Props) => Child} */
  const panel = (name, title, props) =>
    button(title, () => tools.openPanel(tools.panel === name ? "" : name), {
      "aria-expanded": tools.panel === name,
      class: "quiet",
      ...props,
    });
  return h(
    "header.masthead",
    brand(),
    h(
      "h1",
      heading,
      h("small", when, " · ", h("span", { class: stream.link !== "live" && "warn" }, link)),
    ),
    h(
      "nav",
      { "aria-label": "This fight" },
      campaign && h("a.button.quiet", { href: campaign }, "Campaign"),
      panels.map((title) => panel(title.toLowerCase(), title)),
      panel("help", "?", { "aria-label": "Help", class: "quiet icon" }),
      themeButton(),
    ),
  );
}

/** @type {(screen: GmScreen) => Child} */
function orderView(screen) {
  const { sides, places, known_as: knownAs } = screen.picture;
  const mapped = places.length > 1;
  return h(
    ".scroll",
    h("h2.eyebrow", "Order"),
    orderList(screen.picture, {
      sides,
      places: mapped,
      selected: screen.selectedId,
      pick: (who) => screen.pick(who),
      note: (who) => Object.hasOwn(knownAs, who.name) && `players: ${knownAs[who.name]}`,
      unfolded: screen.unfolded,
      follow: true,
    }),
    mapped && button("Ground", () => screen.tools.openPanel("ground"), { class: "quiet" }),
  );
}

/**
 * The row grows to the left, so Undo and Next turn stay under the pointer.
 * @type {(screen: GmScreen) => Child}
 */
function turnView({ picture, combatants, run, winning }) {
  const { view, undoes, redoes } = picture;
  const sharing = combatants.filter((who) => who.active).length;
  // It is named by its command, and “Undo next” would read as something else.
  const last = undoes === "next" ? "the end of the turn" : undoes;
  return h(
    ".turn",
    redoes && button("Redo", () => run({ redo: true }, "Redo"), { title: redoes }),
    picture.undoes_action &&
      button("Undo action", () => run({ undo: "action" }, "Undo action"), {
        title: "Take back the whole action, with its rolls and answers",
      }),
    button(["Undo", last && h("small", last)], () => run({ undo: "input" }, "Undo"), {
      disabled: !undoes,
      class: "undo",
    }),
    button(
      ["Next turn", sharing > 1 && h("small", `ends all ${sharing}`), keyCap("n"), winning.ofEnd()],
      () => run({ end_turn: true }, "Next turn"),
      {
        class: "primary",
        disabled: Boolean(view.prompt || view.outcome),
      },
    ),
  );
}
