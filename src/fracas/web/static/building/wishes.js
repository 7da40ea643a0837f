// The form: how hard, in what shape, and with which foes.

/** @import { Building, Foe } from "api" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/h.js" */
import { button, field, select, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { menu } from "../ui/menu.js";

/**
 * Each number is as it was typed. With no `difficulty`, it aims at `win`, in percent.
 * @typedef {object} Wishes
 * @property {string} difficulty
 * @property {string} win
 * @property {string} shape
 * @property {string} cap
 * @property {{name: string, count: string}[]} required
 * @property {string[]} barred
 */

/** @type {Record<string, string>} */
export const SHAPES = {
  boss: "A boss",
  leader: "A leader with followers",
  horde: "A horde",
  band: "A band",
};
/** @type {Option[]} */
const DIFFICULTIES = [
  ["easy", "Easy: seldom is anyone downed"],
  ["moderate", "Moderate: they nearly always win"],
  ["hard", "Hard: they win 8 in 10"],
  ["deadly", "Deadly: they win 4 in 10"],
  ["hopeless", "Hopeless: they must run"],
  ["", "A chance that I give"],
];
const COUNT = { type: "number", min: 1, max: 100 };

/** @returns {Wishes} */
export const usualWishes = () => ({
  difficulty: "moderate",
  win: "70",
  shape: "",
  cap: "",
  required: [],
  barred: [],
});

/** @type {(wishes: Wishes) => Partial<Building>} */
export const asRequest = ({ difficulty, win, shape, cap, required, barred }) => ({
  ...(difficulty ? { difficulty } : { win: Number(win) / 100 }),
  shape: shape || null,
  cap: cap ? Number(cap) : null,
  require: required.map(({ name, count }) => `${name} x${Number(count)}`),
  bar: [...barred],
});

/** @type {(wishes: Wishes, foes: readonly Foe[]) => Child} */
export function wishesView(wishes, foes) {
  /** @type {(key: "difficulty" | "win" | "shape" | "cap") => (value: string) => void} */
  const set = (key) => (value) => {
    wishes[key] = value;
  };
  const chance = { type: "number", min: 1, max: 99, step: "any", required: true };
  return [
    field("How hard", select(DIFFICULTIES, wishes.difficulty, set("difficulty"))),
    !wishes.difficulty && field("The party wins, %", textBox(wishes.win, set("win"), chance)),
    field("Shape", select([["", "Any"], ...Object.entries(SHAPES)], wishes.shape, set("shape"))),
    field("Most foes", textBox(wishes.cap, set("cap"), { ...COUNT, placeholder: "Any" })),
    foesView(wishes, foes),
  ];
}

/** @type {(wishes: Wishes, foes: readonly Foe[]) => Child} */
function foesView({ required, barred }, foes) {
  const named = [...required.map(({ name }) => name), ...barred];
  /** @type {Option[]} */
  const free = foes
    .filter(({ name }, index) => foes.findIndex((foe) => foe.name === name) === index)
    .filter(({ name }) => !named.includes(name))
    .map(({ name, rank, role, kept }) => {
      const about = [kept && "yours", rank && `rank ${rank}`, role].filter(Boolean).join(", ");
      return [name, about ? `${name} (${about})` : name];
    });
  /** @type {(title: string, picked: (name: string) => unknown) => Child} */
  const picker = (title, picked) =>
    menu([["", `${title}…`], ...free], "", (name) => name && picked(name), {
      id: title.replaceAll(" ", "-"),
      "aria-label": title,
    });
  /** @type {(label: string, list: unknown[], index: number) => Child} */
  const drop = (label, list, index) =>
    button("✕", () => list.splice(index, 1), { class: "quiet icon", "aria-label": label });
  const musts = required.map((own, index) => {
    const props = { ...COUNT, required: true, "aria-label": `At least so many of ${own.name}` };
    const count = textBox(own.count, (count) => Object.assign(own, { count }), props);
    const gone = drop(`Do not require ${own.name}`, required, index);
    return h("li", { key: own.name }, h("small", "At least"), count, h("b", own.name), gone);
  });
  const mustNots = barred.map((name, index) =>
    h("li", { key: name }, h("small", "No"), h("b", name), drop(`Allow ${name}`, barred, index)),
  );
  return [
    picker("Require a foe", (name) => required.push({ name, count: "1" })),
    musts.length > 0 && h("ul.wished", { key: "required" }, musts),
    picker("Bar a foe", (name) => barred.push(name)),
    mustNots.length > 0 && h("ul.wished", { key: "barred" }, mustNots),
  ];
}
