// The GM's keys. Letters do nothing while a text box or a panel's form has the focus.

/** @import { GmScreen } from "./gm.js" */
import { takeDiceKey } from "./dice.js";
import { inDiceForm, isControl, isTextBox } from "./focus.js";
import { around } from "./hand/hand.js";
import { moveTo } from "./hand/moving.js";
import { answer, optionsOf } from "./question.js";

const ARROWS = new Map(
  Object.entries({ ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }),
);

/** @type {(screen: GmScreen, by: 1 | -1) => void} */
function step(screen, by) {
  if (screen.hand?.step(by)) return;
  screen.selectedId = around(
    screen.combatants.map((who) => who.id),
    screen.selectedId,
    by,
  );
}

/** @type {(screen: GmScreen, digit: number) => void} */
function number(screen, digit) {
  const { hand, prompt } = screen;
  const option = prompt && optionsOf(prompt, screen.advice.advice)[digit - 1];
  if (hand && digit === 0) hand.chooseNumber(0);
  else if (option) answer(screen, prompt, option);
  else if (!screen.takeAsKey(String(digit))) screen.unused += digit;
  // It leads to buttons, which are then gone through with Tab.
  screen.tabbed = digit === 0;
}

/** @param {GmScreen} screen */
function back(screen) {
  const { hand, outbox, tools } = screen;
  const refused = outbox.refused.findLast((own) => own.shownAgain || !own.given.input);
  if (tools.panel) tools.openPanel("");
  else if (refused) outbox.dismiss(refused);
  else if (tools.tool) tools.openTool("");
  else if (hand?.action) hand.cancel();
  else screen.actAs("");
}

/** @type {(screen: GmScreen, key: string) => (() => void) | undefined} */
function shortcut(screen, key) {
  const { tools, selected, hand } = screen;
  if (/^\d$/.test(key)) return () => number(screen, Number(key));
  const arrow = ARROWS.get(key);
  if (hand?.hand.grid && arrow) return () => hand.moveInGrid(arrow[0], arrow[1]);
  if (hand?.hand.grid && key === "b") return () => hand.findBest();
  const { undo } = screen;
  return {
    n: () => screen.run({ end_turn: true }, "Next turn"),
    u: undo,
    "Ctrl+z": undo,
    U: () => screen.run({ undo: "action" }, "Undo action"),
    j: () => step(screen, 1),
    k: () => step(screen, -1),
    t: () => tools.openTool("damage"),
    l: () => tools.openTool("restore"),
    g: () => tools.openTool("tag"),
    i: () => tools.openTool("items"),
    e: () => tools.openTool("edit"),
    h: () => tools.flipHidden(),
    m: () => hand && moveTo(hand, around(hand.places, hand.plan.place, 1)),
    a: () => selected && hand?.catchAt(selected.place),
    c: () => screen.winning.flip(),
    "/": () => tools.line.focus(),
    "?": () => tools.openPanel(tools.panel === "help" ? "" : "help"),
    Escape: () => back(screen),
    Enter: () => screen.enter(),
    " ": () => selected && hand?.action?.area && hand.aim(selected.name),
  }[key];
}

/**
 * Whether the control that has the focus keeps this key. One that was only clicked does not keep
 * Enter or Space, which go to what the screen marks with them.
 * @type {(screen: GmScreen, event: KeyboardEvent, target: Element) => boolean}
 */
function isOwnKey(screen, { key, ctrlKey, metaKey }, target) {
  if (key === "Escape") return false;
  if (isTextBox(target)) return true;
  if (inDiceForm(target)) {
    const undoesTyping = (ctrlKey || metaKey) && Boolean(screen.faces?.text);
    return undoesTyping || /^[\d ]$/.test(key);
  }
  // A word that misses its box in a panel's form must not end a turn, letter by letter.
  if (/^\w$/.test(key) && !ctrlKey && !metaKey && target.closest(".panel form")) return true;
  if (key !== "Enter" && key !== " ") return target.matches("select");
  if (target.closest(".trouble, form:not(.roll)")) return true;
  const alreadyChosen =
    target.matches(":is(.desk, .board) [aria-pressed=true]:not(.face)") && key === "Enter";
  return screen.tabbed && isControl(target) && !alreadyChosen;
}

/** @type {(screen: GmScreen, event: KeyboardEvent) => unknown} */
export function onKey(screen, event) {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || event.altKey || event.isComposing) return;
  if (takeDiceKey(screen, event)) {
    screen.tab = "desk";
    screen.tools.openPanel("");
    return;
  }
  const act = shortcut(screen, event.ctrlKey || event.metaKey ? `Ctrl+${key}` : key);
  if (!act || isOwnKey(screen, event, target)) return;
  event.preventDefault();
  if (event.repeat && key !== "j" && key !== "k") return;
  screen.tabbed = false;
  if (!inDiceForm(target) || key === "Escape") target.blur();
  return act();
}
