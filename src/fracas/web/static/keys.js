// The GM's keys. Letters do nothing while a text box has the focus.

import { fill } from "./dom.js";

const TOOLS = { t: "damage", l: "restore", g: "tag", e: "edit" };

function step(screen, by) {
  const { hand, draft } = screen;
  const around = (list, now) => list.at((list.indexOf(now) + by + (list.includes(now) || by > 0 ? 0 : 1)) % list.length);
  if (hand?.action?.aim === "place") {
    draft.place = around(hand.places.filter((place) => place !== hand.me.place), draft.place);
    return screen.drawDesk();
  }
  const aiming = hand?.action && hand.action.aim !== "nobody";
  if (aiming && !hand.action.area) return hand.aim(around(hand.candidates(hand.action), draft.targets[0]));
  screen.select(around(Object.keys(screen.picture.view.combatants), screen.selected));
}

function number(screen, digit) {
  const { hand } = screen;
  if (!hand) return screen.nodes.desk.querySelectorAll(".option")[digit - 1]?.click();
  if (digit === 0) {
    screen.draft.others = true;
    screen.drawDesk();
    return screen.nodes.desk.querySelector(".moves button, .more button")?.focus();
  }
  const action = hand.hand.actions.find((own) => own.number === digit);
  if (action) hand.choose(action);
}

async function confirm(screen) {
  if (screen.hand) return screen.hand.go();
  const { version, view } = screen.picture;
  if (!view.prompt) return;
  if (view.prompt.dice.length) return screen.nodes.desk.querySelector("form").requestSubmit();
  await screen.figures.advised;
  const answer = screen.figures.advice?.best ?? view.prompt.options[0];
  if (version === screen.picture.version) screen.answer({ answer, settings: screen.draft.settings, always: screen.draft.always });
}

function back(screen) {
  if (screen.panel) screen.openPanel(null);
  else if (screen.nodes.trouble.firstChild) fill(screen.nodes.trouble);
  else if (screen.tool) screen.openTool(null);
  else if (screen.hand?.action) screen.hand.cancel();
  else if (screen.acting) screen.actAs(null);
  document.activeElement.blur();
}

export function onKey(screen, event) {
  const { key, target } = event;
  const typing = target.matches("input:not([type=checkbox]), textarea, select");
  if (key === "Escape") return back(screen);
  // A die's box takes no letters, and while it is empty it has nothing of its own to undo.
  const undoing = target.matches(".typed input") && (key.toLowerCase() === "u" || (key === "z" && !target.value));
  if ((typing && !undoing) || event.altKey || (event.repeat && !"jk".includes(key))) return;
  const name = event.ctrlKey || event.metaKey ? `ctrl ${key}` : key;
  const who = screen.picture.view.combatants[screen.selected];
  // Enter on a choice that is already made means "go"; on any other control, it is that control's.
  const control = target.closest("button, summary, a, input");
  const chosen = control?.getAttribute("aria-pressed") === "true" && !control.matches(".face");
  const acts = {
    n: () => screen.run({ end_turn: true }),
    u: () => screen.run({ undo: "input" }),
    U: () => screen.run({ undo: "action" }),
    "ctrl z": () => screen.run({ undo: "input" }),
    j: () => step(screen, 1),
    k: () => step(screen, -1),
    h: () => who && screen.run({ set: { hidden: !who.hidden }, targets: [who.id] }),
    "/": () => screen.line.focus(),
    "?": () => screen.openPanel(screen.panel === "help" ? null : "help"),
    Enter: (!control || (chosen && screen.hand?.ready)) && (() => confirm(screen)),
    " ": !control && screen.hand?.action?.area && (() => screen.hand.aim(screen.selected)),
  };
  const act = /^\d$/.test(name) ? () => number(screen, Number(name)) : TOOLS[name] ? () => screen.openTool(TOOLS[name]) : acts[name];
  if (!act) return;
  event.preventDefault();
  // After a key, Enter must not fall to whatever was last clicked.
  if (name !== "Enter") control?.blur();
  act();
}
