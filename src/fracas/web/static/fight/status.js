// What has not reached the fight, and why: a dead link, commands on their way, refusals, and
// digits that nothing has taken.

/** @import { Child } from "../ui/h.js" */
/** @import { Refused, Sending } from "./outbox.js" */
/** @import { AnyScreen } from "./screen.js" */
import { button, keyCap, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { companyView } from "./company.js";

/**
 * It covers the controls, and leaves the caret where it is. With no words for `gone`, the page is
 * about to show something else.
 * @type {(screen: AnyScreen, gone: string) => Child}
 */
export function coverView({ stream }, gone) {
  if (stream.link === "live" || (stream.link === "gone" && !gone)) return null;
  const lost =
    "The connection to Fracas is lost. What you typed is kept, and it tries again by itself.";
  return h(
    ".cover",
    h(
      ".trouble",
      { role: "alert" },
      h("p", stream.link === "gone" ? gone : lost),
      button("Try now", () => stream.open()),
    ),
  );
}

/** @type {(screen: AnyScreen) => Child} */
export function statusView(screen) {
  const { outbox, ahead, picture, stream } = screen;
  if ("characters" in picture) screen.calling.follow(picture, stream.link);
  return h(
    ".unsent",
    h(
      "div",
      { role: "alert" },
      outbox.refused.map((own) => refusedView(screen, own)),
      unusedView(screen),
    ),
    outbox.sending.map((own) => sendingView(screen, own)),
    ahead && h("p.ahead", "Typed ahead: ", h("b", ahead.replaceAll("\n", " ⏎ "))),
    companyView(screen),
  );
}

/** @type {(screen: AnyScreen, sending: Sending) => Child} */
function sendingView({ outbox }, sending) {
  if (!sending.unanswered) return h("p.sending", "Sending ", h("b", sending.says), "…");
  return h(
    ".trouble",
    h("p", "No answer yet to ", h("b", sending.says), ". It is being sent again, and counts once."),
    button("Try again", () => sending.retryNow?.()),
    button("Give up", () => outbox.giveUp(sending)),
  );
}

/** @type {(screen: AnyScreen, refused: Refused) => Child} */
function refusedView(screen, refused) {
  const { given, refusal } = refused;
  /** @param {Partial<import("./outbox.js").Given>} changes */
  const again = (changes) => {
    if (screen.give({ ...given, ...changes })) screen.outbox.dismiss(refused);
  };
  const allow = () => again({ command: { ...given.command, overrule: true } });
  const actor = "line" in given.command ? given.command.actor : undefined;
  /** @param {string} line */
  const meant = (line) => again({ command: { line, actor }, says: line });
  return h(
    ".trouble",
    h("p", h("b", given.says), " · ", worded(refusal.message)),
    refusal.kind === "objection" &&
      button(["Allow it", keyCap("Enter")], allow, {
        class: "primary",
        focus: refused.takesEnter && refused,
      }),
    refusal.readings.map((line) => button(line, () => meant(line))),
    button("Close", () => screen.outbox.dismiss(refused)),
  );
}

/** @type {(screen: AnyScreen) => Child} */
function unusedView(screen) {
  const { faces, unused } = screen;
  /** @type {(key: string, said: Child, digits: string, drop: () => void) => Child} */
  const row = (key, said, digits, drop) => {
    const use = () => {
      faces?.append(digits);
      drop();
    };
    const usable = faces && !faces.text && digits;
    return h(
      ".trouble",
      { key },
      h("p", said),
      usable && button("Use for this roll", use),
      button("Close", drop),
    );
  };
  const dropUnused = () => {
    screen.unused = "";
  };
  return [
    unused &&
      row(
        "ahead",
        [h("b", unused), " was typed with no roll to take it, and is not used."],
        unused,
        dropUnused,
      ),
    screen.abandoned.map(([id, own]) => {
      const roll = `${own.prompt.who}'s ${own.prompt.name}`;
      const said = [
        h("b", own.text),
        ` was typed for ${roll}, which is no longer open, and is not used.`,
      ];
      return row(id, said, own.filled.join(" "), () => screen.rolls.delete(id));
    }),
  ];
}
