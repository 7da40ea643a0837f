// What someone carries, and handing it over. It is the same for the GM and for a seat.

/** @import { CombatantView, Hand, View } from "api" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Child } from "../ui/h.js" */
/** @import { AnyScreen } from "./screen.js" */
import { field, form, submit } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { onField } from "./order.js";

const MOST_AT_ONCE = 20;

/** @param {number} uses */
export const usesLeft = (uses) => `${uses || "none"} left`;

/**
 * The actions, less the items with no use left, of which a campaign gathers many.
 * @type {(hand: Hand, view: View) => Hand["actions"]}
 */
export function notUsedUp({ actor, actions }, { combatants }) {
  const items = combatants[actor]?.items ?? {};
  return actions.filter(({ name }) => !Object.hasOwn(items, name) || items[name].uses > 0);
}

/** @type {(who: CombatantView) => Child} */
export function itemList(who) {
  const items = Object.entries(who.items).map(([name, { uses, about }]) =>
    h("li", { key: name }, h("b", name), ` ${usesLeft(uses)} `, h("small", about)),
  );
  return items.length > 0 && h("ul.carried", { "aria-label": `${who.name}'s items` }, items);
}

/**
 * Nothing, if there is nothing to give or nobody to take it.
 * @type {(screen: AnyScreen, who: CombatantView, options?: {friendsOnly?: boolean}) => Child}
 */
export function handOverForm(screen, who, { friendsOnly = false } = {}) {
  const { typed, picture } = screen;
  const items = Object.keys(who.items).filter((name) => who.items[name].uses > 0);
  const others = Object.values(picture.view.combatants).filter(
    (other) => other !== who && onField(other),
  );
  const friends = others.filter((other) => other.side === who.side);
  const takers = friendsOnly ? friends : [...new Set([...friends, ...others])];
  if (!items.length || !takers.length) return null;

  const start = `hand over ${who.id} `;
  const item = items.find((name) => name === typed.get(`${start}item`)) ?? items[0];
  const to = takers.find(({ id }) => id === typed.get(`${start}to`));
  const most = Math.min(who.items[item].uses, MOST_AT_ONCE);
  const counts = Array.from({ length: most }, (_, index) => String(index + 1));
  const uses = counts.find((count) => count === typed.get(`${start}uses`)) ?? "1";
  const go = () =>
    to &&
    screen.give({
      command: { hand_over: item, to: to.id, actor: who.id, uses: Number(uses) },
      says: `${who.name}: hand ${item} to ${to.name}`,
      input: typed.input(`${start}to`, `${start}uses`),
    });
  /** @type {(title: string, name: string, options: Option[], value: string) => Child} */
  const picker = (title, name, options, value) =>
    field(title, typed.select(start + name, options, "", { value }));
  /** @type {Option[]} */
  const whom = takers.map(({ id, name, place }) => [
    id,
    place === who.place ? name : `${name}, at ${place}`,
  ]);
  return form(
    go,
    h(
      ".row.handing",
      picker("Hand over", "item", items, item),
      most > 1 && picker("Uses", "uses", counts, uses),
      picker("To", "to", [["", "–"], ...whom], to?.id ?? ""),
      submit("Hand it over", { disabled: !to }),
    ),
  );
}
