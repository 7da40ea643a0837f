// The GM's side panels: changing one combatant, bringing in more, and the whole fight's settings.

import { TACTICS } from "./api.js";
import { button, check, field, form, h, key, label, select, submit, textBox } from "./dom.js";
import { onField } from "./order.js";

const input = (name, props = {}, words = []) => textBox({ name, "data-key": name, ...props }, words);
const first = { "data-first": true, required: true };
const read = (node) => Object.fromEntries(new FormData(node));

function flat(data, prefix = "") {
  return Object.entries(data).flatMap(([name, value]) =>
    value?.constructor === Object ? flat(value, `${prefix}${name}.`) : [[prefix + name, Array.isArray(value) ? value.join(",") : String(value ?? "")]],
  );
}

function amount(verb, who, { view }, run) {
  const tracks = Object.keys(who.full);
  const go = (node) => run(`${verb} ${who.name}, ${read(node).amount} ${read(node).track ?? ""}`);
  return form(go, h(".row",
    field(verb === "damage" ? "Damage, or dice" : "Healing, or dice", input("amount", { ...first, title: "A number or dice. It applies as it is, past any defense." })),
    tracks.length > 1 && field("To", select(tracks.map((track) => [track, view.terms[track]]), tracks[0], () => {}, { name: "track" })),
    submit(verb === "damage" ? "Damage" : "Heal"),
  ));
}

function tag(who, { view, rests, hand }, run) {
  const clocks = [
    ["", hand?.suggestions.condition ? "until removed, or as the condition says" : "until removed"],
    ["this round", "this round"],
    [`until end of ${who.name}`, `to the end of ${who.name}'s next turn`],
    ...(view.actor ? [[`until ${view.actor}`, `until ${view.actor}'s next turn`]] : []),
    ...[2, 3, 5, 10].map((rounds) => [`for ${rounds} rounds`, `for ${rounds} rounds`]),
    ["until scene", "until the scene ends"],
    ...rests.map((rest) => [`until ${rest}`, `until a ${rest}`]),
  ];
  return form((node) => run(`tag ${who.name} ${read(node).tag} ${read(node).clock}`), h(".row",
    field("Tag", input("tag", first, hand?.suggestions.condition)),
    field("Lasts", select(clocks, "", () => {}, { name: "clock" })),
    submit("Tag"),
  ));
}

function edit(who, { view }, run, sheet) {
  const before = Object.fromEntries([
    ...Object.entries(who.tracks),
    ...Object.entries(who.full).map(([track, full]) => [`max.${track}`, full]),
    ...(who.initiative == null ? [] : [["initiative", who.initiative]]),
    ...flat(sheet).filter(([path]) => !(path in who.tracks) && !path.split(".").some((part) => part in who.tracks)),
  ].map(([path, value]) => [path, String(value)]));
  const go = (node) => {
    const { "other key": other, "other value": value, ...now } = read(node);
    const changes = Object.entries(now).filter(([path, typed]) => typed !== before[path]);
    // A maximum is raised before the track that it bounds.
    changes.sort(([a], [b]) => b.startsWith("max.") - a.startsWith("max."));
    if (other) changes.push([other, value]);
    const words = changes.map(([path, typed]) => `${path.replaceAll(" ", "_")}="${typed}"`);
    return words.length ? run(`set ${who.name} ${words.join(" ")}`) : run(null);
  };
  const named = (path) => view.terms[path] ?? label(path.replace(/^max\./, "full ").split(".").slice(-2).join(" "));
  return form(go,
    h(".fields", Object.entries(before).map(([path, value], index) => field(named(path), input(path, { value, "data-first": index === 0 })))),
    h(".row", field("Any other key", input("other key")), field("Its value", input("other value")), submit("Apply")),
  );
}

function more(who, picture, run, actAs, open) {
  const { name } = who;
  const here = onField(who);
  const others = Object.keys(picture.view.combatants).filter((other) => other !== name);
  const menu = (title, options, line) => field(title, select([["", "–"], ...options], "", (value) => value && run(line(value))));
  return [
    h(".row",
      who.status === "standing" && button(`Act as ${name}`, () => actAs(name), { "data-first": true }),
      here ? ["flee", "surrender", "negotiate"].map((verb) => button(label(verb), () => run({ leave: verb, targets: [who.id] }))) : button("Bring in now", () => run({ enter: [who.id] })),
      button("Remove", () => run({ leave: "remove", targets: [who.id] })),
      button("Rename", () => open("rename")),
    ),
    h(".row",
      picture.places.length > 1 && menu("Put at", picture.places, (place) => `set ${name} at ${place}`),
      menu("Tactics", TACTICS, (tactics) => `set ${name} tactics="${tactics}"`),
      menu("Acts before", others, (other) => `order ${name} before ${other}`),
      menu("Goes over to", picture.sides.filter((side) => side !== who.side), (side) => ({ side, targets: [who.id] })),
    ),
    h(".row",
      check("Real dice", picture.typed.includes(name), (on) => run(`dice ${on ? "typed" : "rolled"} ${name}`)),
      check("The tactics play them", who.auto, (on) => run(`${on ? "auto" : "manual"} ${name}`)),
    ),
  ];
}

/** The selected combatant. `tool` is the form that is open under it. */
export function combatantPanel(who, picture, { tool, details, open, run, actAs }) {
  const tab = (name, title, letter) =>
    button([title, letter && key(letter)], () => open(tool === name ? null : name), { "aria-pressed": tool === name, "data-key": `tool ${name}` });
  const forms = {
    damage: () => amount("damage", who, picture, run),
    restore: () => amount("restore", who, picture, run),
    tag: () => tag(who, picture, run),
    edit: () => details && edit(who, picture, run, details.sheet),
    more: () => more(who, picture, run, actAs, open),
    rename: () => form((node) => run({ rename: who.id, to: read(node)["new name"] }), h(".row", field("New name", input("new name", first)), submit("Rename"))),
  };
  const facts = [who.side, who.status === "standing" ? who.health : who.status, picture.places.length > 1 && who.place];
  return [
    h("h2", who.name, h("small", facts.filter(Boolean).join(" · "))),
    h("p.hint", details?.summary || "\u00a0"),
    who.notes && h("p.notes", { tabindex: 0 }, who.notes),
    who.effects.length > 0 && h(".row", who.effects.map(([name, clock]) =>
      button([name, clock && h("small", clock), "✕"], () => run(`untag ${who.name} ${name}`), { class: "effect", "aria-label": `Remove ${name}` }))),
    h(".row.tight", tab("damage", "Damage", "t"), tab("restore", "Heal", "l"), tab("tag", "Tag", "g"),
      button([who.hidden ? "Reveal" : "Hide", key("h")], () => run({ set: { hidden: !who.hidden }, targets: [who.id] }), { "data-key": "hide" }),
      tab("edit", "Edit", "e"), tab("more", "More")),
    forms[tool] && h(".tool", forms[tool]()),
  ];
}

export function addPanel(picture, run) {
  const go = (node) => {
    const { kind, count, side, at, hidden } = read(node);
    const keys = [side && `side="${side}"`, at && `at="${at}"`, hidden && "hidden=true"].filter(Boolean);
    const called = read(node).called.trim();
    run(`add ${called || kind} count="${count}" ${called ? `use="${kind}" ` : ""}${keys.join(" ")}`);
  };
  const menu = (name, options, props) => select(options, undefined, () => {}, { name, ...props });
  return [
    h("h2", "Reinforcements"),
    h("p.hint", "Anyone in this fight or in your bestiary. For someone new, copy one under a new name, and then Edit."),
    form(go, h(".fields",
      field("Who", menu("kind", [...picture.kinds].reverse(), { "data-first": true })),
      field("Under a new name", input("called")),
      field("How many, or dice", h("input", { name: "count", value: "1", required: true })),
      field("Side", menu("side", [["", "their own"], ...picture.sides])),
      picture.places.length > 1 && field("At", menu("at", [["", "as before"], ...picture.places])),
    ), h(".row", h("label.check", h("input", { type: "checkbox", name: "hidden" }), "Hidden"), submit("Add"))),
  ];
}

export function tablePanel(picture, run) {
  const rows = Object.values(picture.view.combatants);
  const sideRow = (side) => {
    const own = rows.filter((who) => who.side === side);
    const named = (node) => (node.firstChild.dataset.key += side, node);
    return h("fieldset", h("legend", side), h(".row",
      named(check("Real dice", own.length > 0 && own.every((who) => picture.typed.includes(who.name)), (on) => run(`dice ${on ? "typed" : "rolled"} ${side}`, true))),
      named(check("The tactics play them", own.length > 0 && own.every((who) => who.auto), (on) => run(`${on ? "auto" : "manual"} ${side}`, true))),
      ["flee", "surrender", "negotiate"].map((verb) => button(label(verb), () => run({ leave: verb, sides: [side] }))),
    ));
  };
  const line = (title, name, verb) => form((node) => run(`${verb} ${read(node)[name]}`), h(".row", field(title, input(name, { required: true })), h("button", { type: "submit" }, label(name))));
  return [
    h("h2", "The table"),
    h(".row", button("End the scene", () => run({ end_scene: true })), button("End the fight", () => run({ end_fight: true }))),
    picture.sides.map(sideRow),
    line("A note for the log", "write", "note"),
    line("A note for you alone", "keep", "secret"),
    line("Any dice", "roll", "roll"),
    line("Overrule the last roll with", "overrule", "overrule roll"),
    line("A new place", "add", "place"),
  ];
}

const KEYS = [
  ["1 – 9", "Pick an action, or an answer"], ["0", "Move, or something else"], ["j  k", "Next or previous combatant, or target"],
  ["Space", "Add the selected one to an area, or take them out"], ["Enter", "Go, or take the suggested answer"],
  ["Esc", "Back"], ["n", "Next turn"], ["t  l", "Damage, heal"], ["g  h  e", "Tag, hide, edit"],
  ["u  Ctrl+Z", "Undo"], ["Shift+U", "Undo the whole action"], ["/", "The command line"], ["?", "This help"],
];

export function helpPanel(commands) {
  const list = (rows) => h("dl.help", rows.map(([term, about]) => [h("dt", h("code", term)), h("dd", about)]));
  return [h("h2", "Keys"), list(KEYS), h("h2", "Commands"), list([["[ACTOR:] ACTION [TARGET, ...]", "Act."], ...commands.map((c) => [c.usage, c.about])])];
}
