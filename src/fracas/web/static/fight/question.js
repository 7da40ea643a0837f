// The open question, or the dice that are wanted.

/** @import { Advice, Prompt } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { AnyScreen } from "./screen.js" */
/** @import { Winning } from "./winning.js" */
import { fateRows } from "../figures/charts.js";
import { button, check, keyCap, label } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { absenceNote } from "./company.js";
import { diceView } from "./dice.js";
import { asideChoices } from "./hand/asides.js";
import { latestLines } from "./log.js";

/**
 * What only the GM's screen has.
 * @typedef {{advice?: Advice, suggested?: string, alwaysFor: string, winning: Winning}} Advised
 */

/** @type {(prompt: Prompt, advice?: Advice) => string[]} */
export const optionsOf = (prompt, advice) => [
  ...new Set([...prompt.options, ...Object.keys(advice?.options ?? {})]),
];

/** @param {string} option */
function titleOf(option) {
  const asItIs = /^\d/.test(option) || (option.length < 3 && option !== "no");
  return asItIs ? option : option === "no" ? "No" : label(option);
}

/** @type {(screen: AnyScreen, prompt: Prompt, option: string) => void} */
export function answer(screen, prompt, option) {
  const { draft, picture } = screen;
  const says = `${prompt.who ?? picture.view.terms.gm}: ${option}`;
  const command = { answer: option, actor: prompt.who_id, settings: draft.plan.givenSettings };
  if (!screen.giveDraft(command, says) || !draft.always) return;
  const side = prompt.who && picture.view.combatants[prompt.who]?.side;
  screen.give({
    command: { always: [prompt.name, option], sides: side ? [side] : undefined },
    says: `Always ${option}`,
  });
}

/** @type {(screen: AnyScreen, prompt: Prompt, gm?: Advised) => Child} */
export function questionView(screen, prompt, gm) {
  const { picture, faces, moment } = screen;
  return h(
    ".question",
    { key: moment, reveal: true },
    !faces && !picture.view.between && gm?.winning.switchView(),
    h(
      "p.eyebrow",
      `${prompt.who ?? picture.view.terms.gm} ${faces ? "rolls" : "decides"}`,
      absenceNote(screen, prompt.who_id),
    ),
    prompt.doing && h("p.doing", prompt.doing),
    latestLines(picture.log, 2, prompt.doing ? "TurnBegan" : "RoundBegan"),
    faces ? diceView(screen, faces) : choiceView(screen, prompt, gm),
  );
}

/** @type {(screen: AnyScreen, prompt: Prompt, gm?: Advised) => Child} */
function choiceView(screen, prompt, gm) {
  const { draft, picture } = screen;
  const odds = gm?.advice?.options ?? {};
  // Dice that follow every option alike say nothing about the choice.
  const ownDice = new Set(Object.values(odds).map((figures) => figures.dice)).size > 1;
  const options = optionsOf(prompt, gm?.advice).map((option, index) => {
    const best = option === gm?.suggested;
    const title = h(
      "span.title",
      gm && index < 9 && keyCap(index + 1),
      titleOf(option),
      best && h("em", "suggested", keyCap("Enter")),
    );
    return button(
      [
        title,
        prompt.means[option] && h("small", prompt.means[option]),
        ownDice && odds[option]?.dice && h("small", odds[option].dice),
        odds[option] && fateRows(odds[option]),
        gm?.winning.ofAnswer(option),
      ],
      () => answer(screen, prompt, option),
      { key: option, class: best ? "option best" : "option", "data-option": option },
    );
  });
  return [
    h("h2", prompt.text),
    h(".options", options),
    draft.wantsSuggestion &&
      !gm?.suggested &&
      h("p.hint", "The suggested answer is taken as soon as it is known…"),
    !gm && picture.hand?.summary && h("p.hint", picture.hand.summary),
    prompt.among.length > 0 && faceChooser(screen, prompt),
    gm &&
      h(
        ".row",
        check(`Always so for ${gm.alwaysFor}`, draft.always, (on) => (draft.always = on)),
      ),
    asideChoices(picture.hand?.asides ?? {}, draft.plan),
  ];
}

/** @type {(screen: AnyScreen, prompt: Prompt) => Child} */
function faceChooser(screen, prompt) {
  const picked = screen.draft.faces;
  const faces = prompt.among.map((face, index) =>
    button(String(face), () => picked.delete(index) || picked.add(index), {
      key: index,
      class: "face",
      "aria-pressed": picked.has(index),
    }),
  );
  const these = () => answer(screen, prompt, [...picked].map((at) => prompt.among[at]).join(" "));
  return h(
    ".row",
    h("span", "Or pick the dice:"),
    faces,
    button("These", these, { disabled: !picked.size }),
  );
}

/**
 * Asides that the last input passed over.
 * @type {(screen: AnyScreen, named: boolean) => Child}
 */
export function offersView(screen, named) {
  const offers = screen.picture.asides.flatMap(({ who, who_id: actor, name, options }) =>
    options.map((option) => {
      const what = `${label(name)}${option === "yes" ? "" : ` ${option}`}`;
      const says = named && who ? `${who}: ${what}` : what;
      return button(says, () => screen.give({ command: { aside: [name, option], actor }, says }));
    }),
  );
  return offers.length > 0 && h(".row.offers", h("span", "Still possible:"), offers);
}
