// The order of play, who stands where, and the log: the parts that every screen shows.

import { fill, h } from "./dom.js";

const FOLD_FROM = 4;
const kindOf = (name) => name.replace(/ \d+$/, "");

export const onField = (who) => ["standing", "down"].includes(who.status);

function bars(who, terms) {
  const rows = Object.entries(who.tracks).map(([track, value]) => {
    const full = who.full[track];
    const share = full ? value / full : 0;
    const meter = track in who.full && h("i", { class: share <= 0.34 && "low", style: { "--share": share } });
    return h("span.track", { class: !meter && "plain" }, h("small", terms[track]), h("b", meter ? `${value}/${full}` : String(value)), meter);
  });
  return rows.length ? h("span.tracks", { class: rows.length > 2 && "many" }, rows) : null;
}

function notes(who, extra) {
  const chips = [
    who.status !== "standing" && h("span.chip.status", who.status),
    who.hidden && h("span.chip.secret", "hidden"),
    who.auto && h("span.chip", "auto"),
    extra && h("span.chip", extra),
    who.remark && h("span.chip", who.remark),
    ...who.effects.map(([name, clock]) => h("span.chip.effect", name, clock && h("small", ` ${clock}`))),
  ].filter(Boolean);
  return chips.length ? h("span.chips", chips) : null;
}

function classes(who, sides) {
  const flags = { active: who.active && !who.done, done: who.done, out: who.status !== "standing" };
  const side = Math.min(sides.indexOf(who.side), 2);
  return [`side-${side}`, ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
}

/** `pick` makes the rows buttons. `note` gives one more chip for a name. */
export function orderList(view, { sides, selected, pick, note, unfolded, places }) {
  const holder = (who, ...items) => {
    const props = { class: classes(who, sides), "aria-current": who.active && !who.done ? "step" : null };
    if (!pick) return h(".who", props, items);
    return h("button.who", { ...props, "aria-pressed": who.name === selected, "data-key": `who ${who.name}`, onclick: () => pick(who.name) }, items);
  };
  const row = (who) =>
    h("li", holder(who,
      h("span.initiative", who.done && who.status === "standing" ? "✓" : who.active ? "▶" : "", h("small", who.initiative ?? "")),
      h("span.name", who.name, places && h("small", who.place)),
      bars(who, view.terms) ?? (who.status === "standing" && h("span.word", who.health)),
      notes(who, note?.(who.name)),
    ));
  const token = (who) => {
    const shares = Object.entries(who.full).map(([track, full]) => (full ? who.tracks[track] / full : 1));
    const marked = who.effects.length || who.hidden;
    const node = holder(who, h("b", who.name.split(" ").pop(), marked ? "•" : ""), shares.length ? h("i", { style: { "--share": Math.min(...shares) } }) : h("small", who.status === "standing" ? who.health : who.status));
    node.classList.add("token");
    if (pick) node.setAttribute("aria-label", `${who.name}, ${who.status}, ${who.health}`);
    return node;
  };

  const runs = [];
  for (const who of Object.values(view.combatants)) {
    const last = runs.at(-1)?.[0];
    if (last && kindOf(last.name) === kindOf(who.name) && last.side === who.side) runs.at(-1).push(who);
    else runs.push([who]);
  }
  return h("ol.order", runs.map((run) => {
    if (run.length < FOLD_FROM) return run.map(row);
    const kind = kindOf(run[0].name);
    const open = unfolded?.has(kind);
    const title = `${kind} ×${run.length}`;
    const count = h("small", `${run.filter((who) => who.status === "standing").length} standing`);
    const head = unfolded
      ? h("button.fold", { "aria-expanded": Boolean(open), "data-key": `fold ${run[0].name}`, onclick: () => unfolded.toggle(kind) }, title, count)
      : h("p.fold", title, count);
    return [h("li.group", head, !open && h(".tokens", run.map(token))), open && run.map(row)];
  }));
}

export function placeList(view, places) {
  const here = Object.values(view.combatants).filter(onField);
  return h("dl.places", places.map((place) => [
    h("dt", place),
    h("dd", here.filter((who) => who.place === place).map((who) => who.name).join(", ") || "nobody"),
  ]));
}

/** A roll's faces become little dice. */
function withDice(text) {
  return text.split(/\[((?:Wild )?[\d() |]+)\](?= [-+=])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const faces = part.match(/\(?\d+\)?/g) ?? [];
    return faces.map((face, at) => {
      const kind = face.startsWith("(") ? "dropped" : at === 0 && part.startsWith("W") && "first";
      return [h("span.die", { class: kind }, face.replace(/[()]/g, "")), " "];
    });
  });
}

/** Keeps to the end, unless the reader has scrolled up. */
export function showLog(node, lines, before) {
  const following = node.scrollHeight - node.scrollTop - node.clientHeight < 80;
  const items = lines.map((line) => h("li", { class: line.kind }, line.kind === "Rolled" ? withDice(line.text) : line.text));
  fill(node, before, h("ol.log", items));
  if (following) node.scrollTop = node.scrollHeight;
}

/** The last things that happened, for where the log is not in view. */
export function latestLines(log, most, since) {
  const lines = log.slice(log.findLastIndex((line) => line.kind === (since ?? "RoundBegan")) + 1);
  const told = lines.filter((line) => !["RoundBegan", "TurnBegan", "Chose", "NotedPrivately"].includes(line.kind)).slice(-most);
  return h("ol.log.latest", told.map((line) => h("li", line.kind === "Rolled" ? withDice(line.text) : line.text)));
}

/** One table of all whose health, status or effects the last input changed. */
export function changeTable(before, after) {
  const rows = Object.values(after.combatants).flatMap((who) => {
    const was = before.combatants[who.name];
    if (!was) return [];
    const tracks = Object.keys(who.full).filter((track) => who.tracks[track] !== was.tracks[track]);
    const gained = who.effects.map(([name]) => name).filter((name) => !was.effects.some(([old]) => old === name));
    const notes = [who.status !== was.status && (was.status === "expected" && who.status === "standing" ? "arrives" : who.status), ...gained].filter(Boolean);
    if (!tracks.length && !notes.length) return [];
    const numbers = tracks.map((track) => `${after.terms[track]} ${was.tracks[track]} → ${who.tracks[track]}`);
    return h("tr", h("th", { scope: "row" }, who.name), h("td", numbers.join(", ")), h("td", notes.join(", ")));
  });
  return rows.length > 0 && h("table.changes", h("caption.eyebrow", "Just now"), h("tbody", rows));
}

export const logBox = () => h(".scroll.logbox", { tabindex: 0, role: "region", "aria-label": "Log" });
