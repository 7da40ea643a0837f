// The players' screen, for a TV or a phone. With a seat's link, that character is played from it.

import { call, follow, get, post, token } from "./api.js";
import { button, download, fill, h, label, themeButton, trying } from "./dom.js";
import { Hand, blank, givenSettings } from "./hand.js";
import { latestLines, logBox, orderList, placeList, showLog } from "./order.js";
import { questionView, sameRoll } from "./question.js";

function sheetList(data) {
  const shown = (value) => (value?.constructor === Object ? sheetList(value) : [value ?? ""].flat().join(", "));
  return h("dl", Object.entries(data).map(([name, value]) => h("div", h("dt", label(name)), h("dd", shown(value)))));
}

const upIn = ({ view }) => Object.values(view.combatants).filter((who) => who.active).map((who) => who.name);
/** What a partner does in a shared turn is no new moment, and leaves this seat's own choices alone. */
const moment = (p) => p && JSON.stringify([p.seat, p.view.prompt?.who === p.seat && p.view.prompt, upIn(p), p.view.round]);

export async function playersScreen({ page, signal }) {
  const [top, banner, trouble, desk, order] = ["header.masthead", "section.banner", "div", "div", "section.company"].map((tag) => h(tag));
  const log = logBox();
  const sheet = h("div");
  const ownSheet = h("details.more.own", h("summary", { "data-key": "sheet" }, "Your sheet"), sheet);
  banner.ariaLive = "polite";
  trouble.role = "alert";
  const stage = h("main.stage", banner, h("section.mydesk", trouble, desk), order, log);
  let picture, link = "live", draft = blank();

  async function send(command) {
    if (stage.ariaBusy === "true") return;
    stage.ariaBusy = "true";
    try {
      const [{ version }, before] = [picture, moment(picture)];
      const after = await post("/table/commands", { ...command, version });
      draft = { ...blank(), dice: command.aside ? draft.dice : [], ended: command.end_turn && moment(picture) === before };
      fill(trouble);
      // The stream may already have brought something newer.
      if (picture.version === version) show(after);
      else drawDesk();
    } catch (error) {
      if (!error.refusal) throw error;
      fill(trouble, h(".trouble", h("p", error.message), button("Close", () => fill(trouble))));
      trouble.scrollIntoView({ block: "nearest" });
    } finally {
      stage.ariaBusy = "false";
    }
  }

  function drawDesk({ reveal = false } = {}) {
    const { view, hand, seat, places, asides } = picture;
    if (!hand || view.outcome) return fill(desk);
    const me = view.combatants[seat];
    const offers = asides.flatMap(({ name, options, who_id }) => options.map((option) =>
      button(label(name) + (option === "yes" ? "" : ` ${option}`), () => send({ aside: [name, option], actor: who_id }))));
    let body;
    if (view.prompt?.who === seat) {
      const reply = ({ answer, dice, settings }) => send({ answer, dice, settings: givenSettings(settings) });
      body = questionView(view.prompt, { log: picture.log, terms: view.terms, draft, asides: hand.asides, summary: hand.summary, send: reply, redraw: drawDesk });
    } else if (me?.active && (picture.waiting || view.prompt)) {
      body = h("p.hint", `Waiting for ${view.prompt?.who ?? `the ${view.terms.gm}`}…`);
    } else if (draft.ended && me.active) {
      body = h(".row", h("p.hint", "You are done, and the table will move on."), button("Not yet", () => ((draft = blank()), drawDesk()), { class: "quiet" }));
    } else if (me?.status === "standing") {
      const act = ({ action, targets, place, settings }) => send({ action, targets, place, settings: givenSettings(settings) });
      const actions = hand.actions.filter((action) => me.active || action.off_turn);
      body = actions.length > 0 && [
        h("h2.eyebrow", me.active ? label(hand.budget || "Your turn") : "Out of turn, you can"),
        new Hand({ hand, view, places, draft, send: act, redraw: drawDesk }).draw(actions),
        me.active && h(".row", button("End my turn", () => send({ end_turn: true }), { class: "wide" })),
      ];
    }
    fill(desk, view.prompt?.who !== seat && latestLines(picture.log, 3, ""), body, offers.length > 0 && h(".row.offers", h("span", "Still possible:"), offers));
    if (reveal) desk.querySelector(".plan")?.scrollIntoView({ block: "nearest" });
  }

  function drawTop() {
    const { view, seat } = picture;
    const state = { live: "", lost: " · reconnecting…", gone: " · this link has ended" }[link];
    const notes = trying(async () => download(`${view.title}.md`, await call("GET", "/table/export", undefined, { raw: true })));
    fill(top, h("img.mark", { src: "/static/mark.svg", alt: "" }),
      h("h1", view.title, h("small", seat && `${seat} · `, view.round ? `${view.terms.round} ${view.round}` : "Initiative", h("span.warn", state))),
      h("nav", { "aria-label": "This screen" }, sessionStorage[token] && h("a.button.quiet", { href: sessionStorage[token] }, "Home"), button("Save notes", notes, { class: "quiet" }), themeButton()));
  }

  function drawBanner() {
    const { view, seat } = picture;
    const rows = Object.values(view.combatants).filter((who) => who.status === "standing");
    const up = rows.filter((who) => who.active && !(who.done && rows.some((other) => other.active && !other.done)));
    const next = rows.find((who) => !who.active && !who.done) ?? rows.find((who) => !who.active);
    const names = up.length > 3 ? [...new Set(up.map((who) => who.side))] : up.map((who) => who.name);
    const mine = Boolean(picture.hand) && up.some((who) => who.name === seat);
    banner.classList.toggle("mine", mine);
    if (view.outcome) return fill(banner, h("p.eyebrow", "The fight is over"), h("h2", view.winner ? `Victory to ${view.winner}` : picture.party in view.losers ? "Defeat" : "Nobody wins"));
    fill(banner,
      h("p.eyebrow", mine ? "Your turn" : view.round ? "Up now" : "The fight begins"),
      h("h2", names.join(", ") || (view.round ? "…" : "Initiative")),
      h("p.then", view.prompt && view.prompt.who !== seat ? `Waiting for ${view.prompt.who}` : next && view.round > 0 && ["Next: ", h("b", next.name)]));
  }

  function show(fresh) {
    const moved = moment(picture) !== moment(fresh);
    if (moved) (draft = { ...blank(), dice: sameRoll(picture?.view, fresh.view) ? draft.dice : [] }), fill(trouble);
    const { view, places, party } = (picture = fresh);
    document.title = `${view.title} · Fracas`;
    const sides = [...new Set([party, ...Object.values(view.combatants).map((who) => who.side)])];
    drawTop();
    drawBanner();
    drawDesk();
    if (picture.sheet) fill(sheet, h("p", picture.hand.summary), sheetList(picture.sheet));
    fill(order, orderList(view, { sides, places: places.length > 1 }), places.length > 1 && placeList(view, places), picture.sheet && ownSheet);
    showLog(log, picture.log);
    const row = moved && order.querySelector(".active");
    if (row) order.scrollTop += row.getBoundingClientRect().top - order.getBoundingClientRect().top - order.clientHeight / 3;
    if (moved && view.prompt?.who === picture.seat) desk.scrollIntoView({ block: "nearest" });
  }

  const first = await get("/table");
  page.classList.add(first.seat ? "seat" : "tv");
  order.tabIndex = 0;
  fill(page, top, stage);
  show(first);
  signal.onabort = follow("/table/events", show, (state) => (link !== state && fill(trouble), (link = state), drawTop()));
}
