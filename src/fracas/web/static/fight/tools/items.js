// The panel in which the GM sets what someone carries.

import { button, field } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { handOverForm, usesLeft } from "../items.js";
/** @import { CombatantView, ConditionForm } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { BANDS } from "../order.js";
import { Amount, conditionOptions, goButton, stepper, tapForm } from "./fields.js";
import { giveAgain, giveAndClose } from "./giving.js";
import { item, onList } from "./standing.js";
import { waitingView } from "./waiting.js";

const NEW = "new item ";

/** @type {(screen: GmScreen, who: CombatantView, name: string) => Child} */
function carried(screen, who, name) {
  // Each press builds on those that are still on their way.
  const asked = screen.outbox.sending.flatMap(({ command }) =>
    "item" in command && command.item === name && command.targets[0] === who.id
      ? (command.keys?.uses ?? [])
      : [],
  );
  const uses = Number(asked.at(-1) ?? who.items[name].uses);
  /** @param {number} by */
  const step = (by) => {
    const command = { item: name, targets: [who.id], keys: { uses: uses + by } };
    if (uses + by >= 0) giveAgain(screen, command, `${who.name}'s ${name}: ${usesLeft(uses + by)}`);
  };
  return item(name, name, who.items[name].about, stepper(name, usesLeft(uses), step));
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
function knownItems({ combatants, run }, who) {
  const known = new Map(combatants.flatMap((own) => Object.entries(own.items)));
  const offers = [...known]
    .filter(([name]) => !Object.hasOwn(who.items, name))
    .map(([name, { about }]) =>
      button(
        [`Give ${name}`, h("small", about)],
        () => run({ item: name, targets: [who.id] }, `Give ${who.name} ${name}`),
        { key: name },
      ),
    );
  return offers.length > 0 && h("fieldset", h("legend", "What others carry"), h(".row", offers));
}

/** @type {(screen: GmScreen, who: CombatantView, form: ConditionForm) => Child} */
function newItemForm(screen, who, { tracks }) {
  const { typed, picture } = screen;
  const [heal, damage] = ["heal", "damage"].map((key) => new Amount(typed, NEW + key, tracks));
  /** @param {Amount} amount Its other tracks go, should an item of this name have any. */
  const only = ({ value }) =>
    value && typeof value === "object"
      ? { ...Object.fromEntries(Object.keys(tracks).map((track) => [track, null])), ...value }
      : value;
  const go = () => {
    const name = typed.get(`${NEW}name`);
    const picked = ["condition", "ends", "range"].map((key) => [key, typed.get(NEW + key) || null]);
    const keys = {
      uses: typed.get(`${NEW}uses`, "1"),
      heal: only(heal),
      damage: only(damage),
      target: null,
      ...Object.fromEntries(picked),
    };
    const given = { command: { item: name, targets: [who.id], keys } };
    giveAndClose(screen, { ...given, says: `Give ${who.name} ${name}` }, ...typed.names(NEW));
  };
  /** @type {(title: string, key: string) => Child} */
  const condition = (title, key) =>
    field(title, typed.select(NEW + key, [["", "–"], ...conditionOptions(screen)]));
  return tapForm(
    screen,
    "A new item",
    go,
    h(
      "fieldset",
      h("legend", "A new item"),
      h(
        ".halves",
        field("Name", typed.box(`${NEW}name`, { required: true })),
        field(
          "It has uses",
          typed.box(`${NEW}uses`, { required: true, inputmode: "numeric" }, "1"),
        ),
        heal.view("It heals"),
        damage.view("It harms"),
        condition("It gives", "condition"),
        condition("It ends", "ends"),
        picture.places.length > 1 && field("Range", typed.select(`${NEW}range`, BANDS, "close")),
      ),
    ),
    h(".row.apply", goButton(`Give it to ${who.name}`)),
  );
}

/** @type {(screen: GmScreen, who: CombatantView) => Child} */
export function itemsPanel(screen, who) {
  const query = screen.tools.wantConditionForm();
  const items = Object.keys(who.items).map((name) => carried(screen, who, name));
  return [
    h("h2", `${who.name}'s items`),
    onList(items, "Uses left", "stock") || h("p.hint", "None."),
    handOverForm(screen, who),
    knownItems(screen, who),
    query.value ? newItemForm(screen, who, query.value) : waitingView(query),
  ];
}
