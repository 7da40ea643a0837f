// How a day tends to go: the chart, each character's risk, and what is left before each fight.

/** @import { CharacterLeft, Day, DayFight, PartyLeft, Rate } from "api" */
/** @import { Child } from "../ui/h.js" */
import { percent, span } from "../forecast/samples.js";
import { h } from "../ui/h.js";
import { restWords } from "./lineup.js";

/** An effect or a heal that is rarer than this is left out. */
const SELDOM = 0.05;

/** @param {number} share */
const whole = (share) => `${Math.round(share * 100)}%`;

/** @type {(rate: Rate) => Child} */
const figure = (rate) => [h("b", percent(rate)), " ", h("small", `(${span(rate)})`)];

/** @type {(...parts: [kind: string, share: number][]) => Child} */
const bar = (...parts) =>
  h(
    ".bar",
    { "aria-hidden": true },
    parts.map(([kind, share]) => h("i", { class: kind, style: { width: `${share * 100}%` } })),
  );

/** @param {Day} day */
export function reportView(day) {
  const warnings = day.warnings.map((warning) => h("p.trouble", h("span", warning)));
  const fights = day.fights.map((fight, index) =>
    leftView(day, `Before ${index + 1}. ${fight.title}`, fight.before, fight),
  );
  return [
    h("p.verdict", day.verdict),
    warnings,
    chart(day),
    h("h2", "Who goes down", h("small", "even if only until a heal")),
    risks(day),
    h("h2", "What the party has left", h("small", "on average, on the days that get so far")),
    h(".moments", fights, leftView(day, "After the last fight", day.after)),
  ];
}

/** @param {Day} day */
function chart(day) {
  const rows = day.fights.map((fight, index) => {
    const { title, rest, reached, ends, win, draws, before } = fight;
    const drawn = draws.rate > 0 && `, and drawn in ${percent(draws)}`;
    const ending = ends.rate > 0 && [" ", h("b.ends", `${percent(ends)} of all days end here.`)];
    return h(
      "li",
      rest && h("p.pause", restWords(rest)),
      h("h3", `${index + 1}. ${title}`),
      h(
        "div",
        bar(["won", reached.rate - ends.rate], ["ends", ends.rate]),
        before
          ? h("p", index > 0 && ["Reached on ", figure(reached), ". "], [
              "Won in ",
              figure(win),
              drawn,
              ".",
              ending,
            ])
          : h("p", "No day gets this far."),
      ),
      before &&
        h(
          "div",
          bar(["health", before.health.mean]),
          h("p", "Starts with ", h("b", whole(before.health.mean)), " health"),
        ),
    );
  });
  const keys = [
    ["won", "days that go on"],
    ["ends", "days that end here"],
    ["health", "the party's health"],
  ].map(([kind, words]) => h("span", h("i", { class: kind }), words));
  return h("figure.day-chart", h("figcaption", keys), h("ol", rows));
}

/** @param {Day} day */
function risks({ characters, fights }) {
  const rows = Object.entries(characters).map(([name, { down, down_in }]) => {
    const each = down_in.flatMap((rate, index) =>
      rate.rate > 0 ? `fight ${index + 1}${index ? ", if reached" : ""}: ${percent(rate)}` : [],
    );
    return h(
      "li",
      h("b", name),
      bar(["ends", down.rate]),
      h("p", figure(down)),
      fights.length > 1 && h("small", each.join(" · ")),
    );
  });
  return h("ul.risks", { "aria-label": "Who goes down" }, rows);
}

/** @type {(day: Day, heading: string, left: PartyLeft | null, fight?: DayFight) => Child} */
function leftView(day, heading, left, fight) {
  if (!left) return null;
  const rows = Object.entries(left.characters).map(([name, own]) => {
    const heals = Object.entries(fight?.heals[name] ?? {})
      .filter(([, uses]) => uses.mean >= SELDOM)
      .map(([heal, uses]) => `has used ${heal} ×${uses.mean.toFixed(1)}`);
    return h(
      "li",
      h("b", name),
      bar(["health", own.health.mean]),
      h("small", [...has(day, name, own), ...heals].join(" · ")),
    );
  });
  const plans = Object.entries(fight?.plans ?? {}).map(([side, { words }]) => `${side}: ${words}.`);
  return h(
    "section",
    h("h3", heading),
    h("ul", rows),
    fight?.spending && h("p", `The party ${fight.spending}.`),
    h("p.hint", plans.join(" ")),
  );
}

/** @type {(day: Day, name: string, left: CharacterLeft) => string[]} */
function has({ characters, terms }, name, { tracks, down, items, effects }) {
  const { full } = characters[name];
  /** @param {number} mean */
  const rounded = (mean) => Number(mean.toFixed(1));
  return [
    ...Object.entries(tracks)
      .filter(([track, { mean }]) => track in full || mean > 0)
      .map(([track, { mean }]) => {
        const most = track in full ? `/${full[track]}` : "";
        return `${terms[track]} ${rounded(mean)}${most}`;
      }),
    ...(down.rate > 0 ? [`down ${percent(down)}`] : []),
    ...Object.entries(items).map(([item, { mean }]) => `${item} ×${rounded(mean)}`),
    ...Object.entries(effects)
      .filter(([, { rate }]) => rate >= SELDOM)
      .map(([effect, { rate }]) => (rate > 0.995 ? effect : `${effect} (${whole(rate)})`)),
  ];
}
