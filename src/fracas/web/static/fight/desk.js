// The middle of the GM's screen: the turn, the open question, or what follows the fight.

/** @import { Prompt } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { GmScreen } from "./gm.js" */
/** @import { Hand } from "./hand/hand.js" */
import { button, label } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { gmBoard } from "./board.js";
import { handView } from "./hand/view.js";
import { changeTable, latestLines } from "./log.js";
import { offersView, questionView } from "./question.js";
import { aftermathView, campaignNotes } from "./tools/aftermath.js";
import { effectItems, onList } from "./tools/standing.js";

/** @type {(screen: GmScreen) => Child} */
export function deskView(screen) {
  const { picture, prompt, hand, before, tools } = screen;
  const advised = screen.advice;
  const winning = screen.winning.follow(picture, hand);
  const alwaysFor = (prompt?.who && picture.view.combatants[prompt.who]?.side) || "this fight";
  return [
    campaignNotes(screen),
    tools.notesView(),
    !prompt && latestLines(picture.log, 3, "RoundBegan"),
    hand && !screen.outside && turnView(screen, hand),
    prompt && [
      questionView(screen, prompt, { ...advised, alwaysFor, winning }),
      unseenAsker(screen, prompt),
      picture.view.round > 0 &&
        h(
          ".row",
          button("Break it off", () => screen.run({ break_off: true }, "Break it off"), {
            class: "quiet",
          }),
        ),
    ],
    !hand && gmBoard(screen, null, "desk"),
    screen.outside && aftermathView(screen),
    offersView(screen, true),
    winning.noteView(),
    tools.review.view(),
    before && changeTable(before, picture.view),
  ];
}

/**
 * In a hidden combatant's turn, the players' screens may hold a question back.
 * @type {(screen: GmScreen, prompt: Prompt) => Child}
 */
function unseenAsker({ picture, combatants, run }, prompt) {
  const up = combatants.filter((who) => who.active);
  const asked = combatants.find((who) => who.id === prompt.who_id);
  if (!up.length || !up.every((who) => who.hidden) || asked?.side !== picture.sides[0]) return null;
  const names = up.map((who) => who.name).join(", ");
  const reveal = () =>
    run({ set: { hidden: false }, targets: up.map((who) => who.id) }, `Reveal ${names}`);
  return h(
    ".row",
    h(
      "p.hint",
      `While ${names} stays hidden, ${asked.name}'s seat may not be asked this.`,
      " Answer for them, or:",
    ),
    button(`Reveal ${names}`, reveal),
  );
}

/** @type {(screen: GmScreen, hand: Hand) => Child} */
function turnView(screen, hand) {
  const { actor, actor_id: id, budget } = hand.hand;
  const sharing = screen.combatants.filter((who) => who.active);
  const inTurn = sharing.some((who) => who.id === id) && !screen.picture.view.prompt;
  const done = () => screen.run({ end_turn: true, actor: id }, `${actor} is done`);
  return h(
    "div",
    { key: id },
    screen.winning.switchView(),
    h("p.eyebrow", { reveal: screen.moment }, inTurn ? "Up now" : "Out of turn"),
    h("h2.actor", actor, budget && h("small", label(budget))),
    inTurn &&
      sharing.length > 1 &&
      h(
        ".row.tight",
        sharing.length < 9 &&
          sharing.map((who) =>
            button(who.name, () => screen.actAs(who.id), { "aria-pressed": who.id === id }),
          ),
        button([`Done with ${actor}`, screen.winning.ofEnd(id)], done, { class: "quiet" }),
      ),
    !inTurn &&
      h(
        ".row",
        button("Back to the turn", () => screen.actAs("")),
      ),
    onList(effectItems(hand.me, screen.run), `On ${actor}`, "abreast"),
    handView(hand, gmBoard(screen, hand, "desk")),
  );
}
