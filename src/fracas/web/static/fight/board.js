// The GM's screen: the order, the desk, the selected combatant and the log.

/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
import { ask } from "../net/requests.js";
import { button, keyCap } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { brand, themeButton } from "../ui/masthead.js";
import { listen } from "../ui/page.js";
import { deskView } from "./desk.js";
import { GmScreen } from "./gm.js";
import { goalsView } from "./goals.js";
import { onKey } from "./keys.js";
import { orderList, placeList } from "./order.js";
import { coverView, statusView } from "./status.js";

/** @type {(visit: Visit, id: string) => Promise<Page>} */
export async function openFight(visit, id) {
  const { signal } = visit;
  const screen = new GmScreen(
    await ask("GET /fights/{id}", { path: { id: Number(id) }, signal }),
    visit,
  );
  listen("keydown", (event) => onKey(screen, event), signal);
  return { view: () => boardView(screen), mayLeave: screen.mayLeave };
}

/** @type {(screen: GmScreen) => Child} */
function boardView(screen) {
  const { picture, tools, outbox } = screen;
  /** @type {(tab: string, title: string) => Child} */
  const tabButton = (tab, title) =>
    button(title, () => Object.assign(screen, { tab }), { "aria-pressed": tab === screen.tab });
  return h(
    ".gm",
    { class: screen.tabbed && "tabbed" },
    topView(screen),
    goalsView(picture.view, picture.sides, (side) => tools.openGoal(side)),
    h(
      "nav.tabs",
      { "aria-label": "Part of the screen" },
      tabButton("roster", "Order"),
      tabButton("desk", "Turn"),
      tabButton("side", "Log"),
    ),
    h(
      "main.board",
      { "data-tab": screen.tab, "aria-busy": outbox.sending.length > 0 },
      h(
        "section.roster",
        { "aria-label": "Order" },
        screen.chances.view(picture),
        orderView(screen),
      ),
      h(
        "section.desk.scroll",
        { "aria-label": "This turn", tabindex: -1, class: outbox.movingOn && "answered" },
        deskView(screen),
      ),
      h(
        "section.side",
        { "aria-label": "The selected combatant and the log" },
        tools.selectedView(),
        tools.logView(),
      ),
      tools.panelView(),
      coverView(screen, "This fight has been deleted, or this link no longer opens it."),
    ),
    statusView(screen),
    h("footer.commands", tools.line.view(), turnView(screen)),
  );
}

/** @type {(screen: GmScreen) => Child} */
function topView({ picture: { view, heading }, stream, outbox, tools }) {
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
  const round = view.round ? `${view.terms.round} ${view.round}` : "Initiative";
  return h(
    "header.masthead",
    brand(),
    h(
      "h1",
      heading,
      h("small", round, " · ", h("span", { class: stream.link !== "live" && "warn" }, link)),
    ),
    h(
      "nav",
      { "aria-label": "This fight" },
      panel("add", "Add"),
      panel("table", "Table"),
      panel("share", "Share"),
      panel("help", "?", { "aria-label": "Help", class: "quiet icon" }),
      themeButton(),
    ),
  );
}

/** @type {(screen: GmScreen) => Child} */
function orderView(screen) {
  const { view, sides, places, known_as: knownAs } = screen.picture;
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
    mapped && [
      h(
        ".heading",
        h("h2.eyebrow", "Who stands where"),
        button("Ground", () => screen.tools.openPanel("ground"), { class: "quiet" }),
      ),
      placeList(view, places),
    ],
  );
}

/**
 * The row grows to the left, so Undo and Next turn stay under the pointer.
 * @type {(screen: GmScreen) => Child}
 */
function turnView({ picture, combatants, run, winning }) {
  const { view, undoes, redoes } = picture;
  const sharing = combatants.filter((who) => who.active).length;
  return h(
    ".turn",
    redoes && button("Redo", () => run({ redo: true }, "Redo"), { title: redoes }),
    picture.undoes_action &&
      button("Undo action", () => run({ undo: "action" }, "Undo action"), {
        title: "Take back the whole action, with its rolls and answers",
      }),
    button(["Undo", undoes && h("small", undoes)], () => run({ undo: "input" }, "Undo"), {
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
