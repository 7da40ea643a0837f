// Telling a game's sample encounter from one that the GM has made of it.

/** @import { Editor } from "./editor.js" */
import { askInOrder } from "./order.js";
import { membersOf, sidesOf } from "./sides.js";
import { Spot } from "./spot.js";

/** @param {unknown} data */
function titleAndFoes(data) {
  const root = new Spot(structuredClone(data));
  const foes = sidesOf(root).slice(1);
  // The editor takes the sample's wounds off as it opens.
  for (const member of foes.flatMap(membersOf)) member.at("now").set(undefined);
  return JSON.stringify([root.at("title").text, foes.map((side) => side.value)]);
}

/**
 * Whether its title and its enemies are still the sample's, as when only a party was typed in.
 * @param {Editor} editor
 */
export async function isStillTheSample({ game, root, signal }) {
  if (!game) return false;
  const { data } = await askInOrder("POST /drafts", { body: { text: game.starter }, signal });
  return titleAndFoes(data) === titleAndFoes(root.value);
}
