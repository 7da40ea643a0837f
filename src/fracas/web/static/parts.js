// The editor's forms for the parts of an encounter that are not combatants.

import { TACTICS } from "./api.js";
import { button, check, field, form, h, label, notice, select, textBox } from "./dom.js";
import { normal } from "./forms.js";

const BANDS = ["near", "far", "distant"];

export function rulingsForm({ forms, root, game }) {
  const words = Object.fromEntries(Object.entries(game.terms).map(([term, word]) => [term, { type: "string", default: word }]));
  return [
    h("h2", "Rulings"), h("p.hint", "Points that tables play differently."), forms.model(root.at("rulings"), game.schemas.rulings),
    h("h2", "Words"), forms.model(root.at("terms"), { partial: true, properties: words }),
  ];
}

export function tacticsForm(editor) {
  const spot = editor.root.at("tactics");
  const sides = editor.sides().map(([side]) => side);
  if (spot.value && spot.value.constructor !== Object) spot.set(Object.fromEntries(sides.map((side) => [side, spot.value])));
  const properties = Object.fromEntries(sides.map((side) => [side, { type: "string", label: side, words: TACTICS, default: TACTICS[0] }]));
  return [
    h("h2", "Tactics"),
    h("p.hint", "How each side plays in the forecast, and when you hand it to the tactics. Smart plays well, simple repeats its first attack, and random does anything. Add whom to go for, or when to flee."),
    editor.forms.slot(spot),
    editor.forms.model(spot, { properties, required: sides, partial: true }),
  ];
}

export function placesForm(editor) {
  const spot = editor.root.at("places");
  const places = editor.places();
  const band = (a, b) => spot.at(a).at(b).value ?? spot.at(b).at(a).value ?? "near";
  const setBand = (a, b) => (value) => (spot.at(a).at(b).set(value), spot.at(b).at(a).set(undefined), editor.changed());
  const drop = (place) => () => {
    const members = editor.sides().flatMap(([, list]) => list).filter((member) => member.at === place);
    const layout = structuredClone(spot.value);
    notice(`Removed ${place}.`, ["Bring it back", () => (spot.set(layout), members.forEach((member) => (member.at = place)), editor.reshaped())]);
    for (const other of places) spot.at(other).value === undefined ? spot.at(other).set({}) : spot.at(other).at(place).set(undefined);
    spot.at(place).set(undefined);
    for (const member of members) delete member.at;
    editor.reshaped();
  };
  const add = ({ elements }) => {
    const own = spot.at(elements.name.value.trim());
    if (own.value === undefined) own.set({});
    editor.reshaped("add place");
  };
  return [
    h("h2", "Places"),
    h("p.hint", "There is no map. Those in one place are close. With no places, everyone is in one."),
    editor.forms.slot(spot),
    h(".row", places.map((place) => button([place, " ✕"], drop(place), { "aria-label": `Remove ${place}` }))),
    form(add, h(".row", textBox({ name: "name", required: true, placeholder: "Name", "aria-label": "A new place", "data-key": "add place" }), h("button", { type: "submit" }, "Add"))),
    h(".fields.roomy", places.flatMap((a, index) => places.slice(index + 1).map((b) => field(`${a} to ${b}`, select(BANDS, normal(band(a, b)), setBand(a, b)))))),
  ];
}

/** The catalog is a list of layers: those that ship, by name, and then one of the GM's own. */
export function catalogForm(editor) {
  const spot = editor.root.at("catalog");
  const layers = [spot.value ?? []].flat();
  if (!layers.some((layer) => typeof layer !== "string")) layers.push({});
  spot.set(layers);
  const flip = (name) => (on) => {
    spot.set(on ? [name, ...layers] : layers.filter((layer) => layer !== name));
    editor.reshaped();
  };
  return [
    h("h2", "Catalog"), editor.forms.slot(spot),
    h(".row", editor.game.catalogs.map((name) => check(label(name), layers.includes(name), flip(name)))),
    h("h2", "Your own additions"),
    editor.forms.model(spot.at(layers.findLastIndex((layer) => typeof layer !== "string")), editor.game.schemas.catalog),
  ];
}
