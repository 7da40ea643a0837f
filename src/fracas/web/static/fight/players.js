// The players' screen, for a TV or a phone. With a seat's link, that character is played from it.

/** @import { Command, PublicPicture } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
import { token } from "../net/link.js";
import { addressOf, ask, askForFile } from "../net/requests.js";
import { button, label } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { h } from "../ui/h.js";
import { mark, themeButton } from "../ui/masthead.js";
import { listen } from "../ui/page.js";
import { fightBoard } from "./board.js";
import { alertsButton } from "./calling.js";
import { takeDiceKey } from "./dice.js";
import { isControl, isTextBox } from "./focus.js";
import { goalsView } from "./goals.js";
import { Hand } from "./hand/hand.js";
import { handView } from "./hand/view.js";
import { handOverForm, itemList, notUsedUp } from "./items.js";
import { latestLines, logView } from "./log.js";
import { inOrder, legend, orderList, sidesIn } from "./order.js";
import { offersView, questionView } from "./question.js";
import { COMMAND_SECONDS, promptId, Screen } from "./screen.js";
import { coverView, statusView } from "./status.js";
import { effectItems, onList, seatMarks } from "./tools/standing.js";

/** @extends {Screen<PublicPicture>} */
class PlayersScreen extends Screen {
  /** The moment at which this seat said that it is done, while others of the turn go on. */
  ended = "";
  /** The id of the character whom the player has switched to, of a link that holds several. */
  #chosen = "";
  /** As the server sent it. @type {PublicPicture | undefined} */
  #sent;
  inCampaign = false;

  /** @param {PublicPicture} picture */
  show(picture) {
    // Whoever is newly up or asked comes to the front, and stays there afterwards.
    const turn = turnOf(picture);
    if (turn && turn !== (this.#sent && turnOf(this.#sent))) this.#chosen = picture.seat_id ?? "";
    this.#sent = picture;
    this.inCampaign ||= picture.view.between;
    const other = picture.others.find(({ hand }) => hand.actor_id === this.#chosen);
    const seat = other && { seat: other.hand.actor, seat_id: other.hand.actor_id };
    super.show({ ...picture, ...other, ...seat });
    // The next fight may come to the same moment.
    if (picture.view.outcome || picture.view.between) this.ended = "";
  }

  /** @param {string} id */
  choose(id) {
    this.#chosen = id;
    if (this.#sent) this.show(this.#sent);
  }

  /** The ids of those who can be switched to. */
  get playable() {
    const { hand, others = [] } = this.#sent ?? {};
    return [hand, ...others.map((own) => own.hand)].map((own) => own?.actor_id);
  }

  get prompt() {
    const { view, seat_id: seat } = this.picture;
    return seat && view.prompt?.who_id === seat ? view.prompt : null;
  }

  /** What a partner does in a shared turn is no new moment for this seat. */
  get moment() {
    const { view, seat_id: seat } = this.picture;
    const up = Object.values(view.combatants).filter((who) => who.active);
    return JSON.stringify([
      seat,
      promptId(this.prompt, this.picture),
      up.map((who) => who.id),
      view.round,
    ]);
  }

  /**
   * @param {Command} command
   * @param {string} version
   * @param {AbortSignal} signal
   */
  async post(command, version, signal) {
    const body = /** @type {import("api").SeatCommand} */ ({ ...command, version });
    const after = await ask("POST /table/commands", { body, seconds: COMMAND_SECONDS, signal });
    // The players' versions have no order, and the stream may have brought something newer.
    if (this.picture.version === version) this.show(after);
  }

  endTurn() {
    const { moment } = this;
    const done = () => Object.assign(this, { ended: moment });
    const command = /** @type {const} */ ({ end_turn: true, actor: this.picture.seat_id });
    this.give({ command, says: "End my turn", done });
  }
}

/**
 * What a seat's characters have to do. It is empty while they only wait.
 * @param {PublicPicture} picture
 */
function turnOf({ view, seat, seat_id: id }) {
  const asked = view.prompt?.who_id === id && view.prompt?.name;
  return asked || view.combatants[seat ?? ""]?.active ? [id, asked, view.round].join() : "";
}

/** @type {(visit: Visit) => Promise<Page>} */
export async function openPlayers({ signal, me }) {
  const first = await ask("GET /table", { signal });
  const screen = new PlayersScreen(first, addressOf("GET /table/events"), signal);
  screen.inCampaign = me.in_campaign;
  screen.show(first);
  listen("keydown", (event) => onKey(screen, event), signal);
  return { view: () => stageView(screen, me.role === "seat") };
}

/** @type {(screen: PlayersScreen, event: KeyboardEvent) => void} */
function onKey(screen, event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (takeDiceKey(screen, event) || ctrlKey || metaKey || altKey || !screen.picture.seat) return;
  if (/^\d$/.test(key) && !screen.faces && !isTextBox(target)) screen.unused += key;
  if (key !== "Enter" || !screen.faces || (screen.tabbed && isControl(target))) return;
  event.preventDefault();
  screen.enterDice();
}

/** @type {(screen: PlayersScreen, isSeat: boolean) => Child} */
function stageView(screen, isSeat) {
  const { view, seat, places, party, sheet, hand, log } = screen.picture;
  const sides = sidesIn(screen.picture);
  const mapped = places.length > 1;
  const order = screen.picture.order.filter(
    // Between fights a seat has its own row above its heals.
    (name) => !view.between || (view.combatants[name].side === party && name !== hand?.actor),
  );
  return h(
    "div",
    { class: `${isSeat ? "seat" : "tv"}${screen.tabbed ? " tabbed" : ""}` },
    topView(screen, isSeat),
    h(
      "main.stage",
      { "aria-busy": screen.outbox.sending.length > 0 },
      bannerView(screen.picture, sides, isSeat),
      h(
        "section.mydesk",
        { class: screen.outbox.movingOn && "answered" },
        isSeat && [switchView(screen), awayView(screen.picture)],
        hand ? deskView(screen, hand) : fightBoard(screen, { where: isSeat ? "desk" : "tv" }),
      ),
      h(
        "section.company",
        { tabindex: 0 },
        orderList({ view, order }, { sides, places: mapped, follow: !seat }),
        legend(screen.picture),
        sheet &&
          h(
            "details.more.own",
            h("summary", "Your sheet"),
            h("p", hand?.summary),
            sheetList(sheet),
          ),
        // A phone has no room for it beside the title.
        isSeat && saveButton(screen),
      ),
      logView(log),
      coverView(screen, "This link has ended. Ask for a new one."),
    ),
    statusView(screen),
  );
}

/** @type {(screen: PlayersScreen) => Child} */
function saveButton({ picture: { view }, inCampaign }) {
  const saveNotes = async () => download(`${view.title}.md`, await askForFile("GET /table/export"));
  const saveJournal = async () =>
    download("journal.md", await askForFile("GET /table/journal", { seconds: 120 }));
  return inCampaign
    ? button("Save the journal", saveJournal, { class: "quiet" })
    : button("Save notes", saveNotes, { class: "quiet" });
}

/** @type {(screen: PlayersScreen, isSeat: boolean) => Child} */
function topView(screen, isSeat) {
  const { view, seat } = screen.picture;
  const { link } = screen.stream;
  const state = { live: "", lost: " · reconnecting…", gone: " · this link has ended" }[link];
  const begun = view.round ? `${view.terms.round} ${view.round}` : "Initiative";
  const round = view.between ? "Between fights" : begun;
  return h(
    "header.masthead",
    mark(),
    h("h1", view.title, h("small", seat && `${seat} · `, round, h("span.warn", state))),
    h(
      "nav",
      { "aria-label": "This screen" },
      sessionStorage[token] && h("a.button.quiet", { href: sessionStorage[token] }, "Home"),
      seat && !sessionStorage[token] && alertsButton(),
      !isSeat && saveButton(screen),
      themeButton(),
    ),
  );
}

/** @type {(picture: PublicPicture, sides: readonly string[], isSeat: boolean) => Child} */
function bannerView(picture, sides, isSeat) {
  const { view, seat, hand, party } = picture;
  const rows = inOrder(picture).filter((who) => who.status === "standing");
  const active = rows.filter((who) => who.active);
  const up = active.some((who) => !who.done) ? active.filter((who) => !who.done) : active;
  const next = rows.find((who) => !who.active && !who.done) ?? rows.find((who) => !who.active);
  const names = up.length > 3 ? [...new Set(up.map((who) => who.side))] : up.map((who) => who.name);
  const mine = Boolean(hand) && up.some((who) => who.name === seat);
  const ending = view.winner
    ? `Victory to ${view.winner}`
    : party in view.losers
      ? "Defeat"
      : "Nobody wins";
  const surprised = next?.effects.some(([name]) => name === "surprised");
  const then =
    view.prompt && view.prompt.who !== seat
      ? `Waiting for ${view.prompt.who}`
      : next && view.round > 0 && ["Next: ", h("b", next.name), surprised && " (surprised)"];
  if (view.between) {
    return h(
      "section.banner",
      { "aria-live": "polite" },
      seat && h("p.eyebrow", "Between fights"),
      h("h2", seat ?? "Between fights"),
      h("p.then", view.prompt && view.prompt.who !== seat && then),
    );
  }
  // A phone may have been left scrolled down to the board, where none of this shows.
  const news = view.outcome ? "over" : mine && `${seat} ${view.round}`;
  return h(
    "section.banner",
    { class: mine && "mine", "aria-live": "polite", reveal: isSeat && news },
    view.outcome
      ? [h("p.eyebrow", "The fight is over"), h("h2", ending), h("p.then", view.reason)]
      : [
          h("p.eyebrow", mine ? "Your turn" : view.round ? "Up now" : "The fight begins"),
          h("h2", names.join(", ") || (view.round ? "…" : "Initiative")),
          h("p.then", then),
        ],
    goalsView(view, sides),
  );
}

/** @type {(screen: PlayersScreen) => Child} */
function switchView(screen) {
  const { characters, seat_id: seat, view } = screen.picture;
  const buttons = characters.map(({ id, name }) => {
    const playable = screen.playable.includes(id);
    const due = view.prompt?.who_id === id ? "asked" : view.combatants[name]?.active && "up";
    const note = playable ? due : view.between ? "retired" : "not here";
    return button([name, note && h("small", note)], () => screen.choose(id), {
      key: id,
      disabled: !playable,
      "aria-pressed": id === seat,
    });
  });
  return buttons.length > 1 && h(".row", { role: "group", "aria-label": "Whom you play" }, buttons);
}

/** @type {(picture: PublicPicture) => Child} */
function awayView({ view, seat, hand }) {
  const { between, terms, combatants } = view;
  /** @param {string} text */
  const told = (text) => h(".trouble", { role: "status" }, h("p", text));
  if (!seat) return told("Your character is not in this fight: they have retired, or stayed away.");
  if (combatants[seat]?.absent) {
    return told(`${seat} is absent, and stays out of fights until the ${terms.gm} says otherwise.`);
  }
  if (hand || combatants[seat]) return null;
  return told(
    between ? `${seat} has retired.` : `${seat} is absent. The ${terms.gm} can bring them in.`,
  );
}

/** @type {(screen: PlayersScreen, hand: import("api").Hand) => Child} */
function outsideView(screen, hand) {
  const { view, party } = screen.picture;
  const me = view.combatants[hand.actor];
  // Each has a card, since there are few.
  const actions = notUsedUp(hand, view).map((action, index) => ({ ...action, number: index + 1 }));
  const canAct = me?.status === "standing" && actions.length > 0 && !view.prompt;
  return [
    me && orderList({ view, order: [me.name] }, { sides: [party], places: false }),
    me && onList(effectItems(me), "On you", "abreast"),
    canAct && h("div", { key: me.id }, handView(new Hand(screen, { ...hand, actions }))),
    offersView(screen, false),
    itemsView(screen, me),
  ];
}

/** @type {(screen: PlayersScreen, hand: import("api").Hand) => Child} */
function deskView(screen, hand) {
  const { picture, prompt } = screen;
  const me = picture.view.combatants[hand.actor];
  if (!prompt && (picture.view.outcome || picture.view.between)) return outsideView(screen, hand);
  return [
    !prompt && latestLines(picture.log, 3),
    prompt && questionView(screen, prompt),
    offersView(screen, false),
    me && onList(effectItems(me), "On you", "abreast"),
    prompt ? fightBoard(screen, {}) : turnView(screen, hand),
    seatMarks(picture),
    itemsView(screen, me),
  ];
}

/** @type {(screen: PlayersScreen, me?: import("api").CombatantView) => Child} */
function itemsView(screen, me) {
  const form = me?.status === "standing" && handOverForm(screen, me, { friendsOnly: true });
  return (
    me && [
      itemList(me),
      form && h("details.more", { key: "items" }, h("summary", "Hand over an item"), form),
    ]
  );
}

/** @type {(screen: PlayersScreen, hand: import("api").Hand) => Child} */
function turnView(screen, hand) {
  const { view, waiting } = screen.picture;
  const me = view.combatants[hand.actor];
  /** @param {Child} [why] */
  const watching = (why) => [why, fightBoard(screen, {})];
  if (me?.active && (waiting || view.prompt)) {
    return watching(h("p.hint", `Waiting for ${view.prompt?.who ?? `the ${view.terms.gm}`}…`));
  }
  if (me?.active && screen.ended === screen.moment) {
    const notYet = button("Not yet", () => Object.assign(screen, { ended: "" }), {
      class: "quiet",
    });
    return watching(h(".row", h("p.hint", "You are done, and the table will move on."), notYet));
  }
  const actions = hand.actions.filter((action) => me?.active || action.off_turn);
  if (me?.status !== "standing" || !actions.length) return watching();
  const own = new Hand(screen, { ...hand, actions });
  return h(
    "div",
    { key: me.id },
    h(
      ".row.budget",
      h("h2.eyebrow", me.active ? label(hand.budget || "Your turn") : "Out of turn"),
      me.active && button("End my turn", () => screen.endTurn()),
    ),
    handView(own, fightBoard(screen, { hand: own })),
  );
}

/** @type {(data: object) => Child} */
function sheetList(data) {
  const rows = Object.entries(data).map(([name, value]) => {
    const shown =
      value?.constructor === Object ? sheetList(value) : [value ?? ""].flat().join(", ");
    return h("div", h("dt", label(name)), h("dd", shown));
  });
  return h("dl", rows);
}
