// How the tools' controls give their commands.

/** @import { Command } from "api" */
/** @import { Option } from "../../ui/controls.js" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
/** @import { Given } from "../outbox.js" */
import { button, check, field } from "../../ui/controls.js";
import { h } from "../../ui/h.js";

/** @typedef {{targets: string[]} | {sides: string[]}} Whom */

/**
 * The tool or panel closes as its command is sent, so that the next keys go to the fight. If that
 * is refused, it opens again with what was typed in the `fields`.
 * @type {(screen: GmScreen, given: Given, ...fields: string[]) => void}
 */
export function giveAndClose(screen, given, ...fields) {
  const { tools, selectedId } = screen;
  const [panel, tool] = [tools.panel, tools.panel ? "" : tools.tool];
  const typed = screen.typed.input(...fields);
  const take = () => {
    typed.take();
    if (panel && tools.panel === panel) tools.openPanel("");
    if (tool && tools.tool === tool) tools.openTool("");
  };
  const putBack = () => {
    // A form under someone else's name would be for them.
    const free = !tools.panel && (panel || (!tools.tool && screen.selectedId === selectedId));
    if (!free || !typed.putBack()) return false;
    if (panel) tools.openPanel(panel);
    else tools.openTool(tool);
    return true;
  };
  screen.give({ ...given, input: { take, putBack } });
}

/**
 * For a control that shows what was asked for while that is on its way. With an input, a command is
 * not taken for a second press of one that is still being sent.
 * @type {(screen: GmScreen, command: Command, says: string) => unknown}
 */
export const giveAgain = (screen, command, says) =>
  screen.give({ command, says, input: { take: () => {}, putBack: () => false } });

/**
 * Real dice, and the tactics. A tick shows what was asked for while that is on its way.
 * @param {GmScreen} screen
 * @param {string} whom
 * @param {Whom} keys
 * @param {readonly import("api").CombatantView[]} cast
 * @returns {Child}
 */
export function habitChecks(screen, whom, keys, cast) {
  /** @type {(title: string, holds: boolean, command: (on: boolean) => Command) => Child} */
  const habit = (title, holds, command) => {
    /** @param {boolean} on */
    const says = (on) => `${title}, ${on ? "on" : "off"} for ${whom}`;
    const last = screen.outbox.sending.findLast((own) =>
      [says(true), says(false)].includes(own.says),
    );
    const on = last ? last.says === says(true) : cast.length > 0 && holds;
    return check(title, on, (on) => giveAgain(screen, command(on), says(on)));
  };
  const real = cast.every((who) => screen.picture.typed.includes(who.name));
  const automatic = cast.every((who) => who.auto);
  return [
    habit("Real dice", real, (on) => ({ real_dice: on, ...keys })),
    !screen.picture.view.between &&
      habit("The tactics play them", automatic, (on) => ({ auto: on, ...keys })),
  ];
}

/**
 * A list that does nothing until its button is pressed, since an arrow key also changes a list.
 * @param {GmScreen} screen
 * @param {{name: string, title: string, options: readonly Option[], now: string, go: string}} list
 * @param {(value: string) => Given} given
 */
export function confirmedSelect(screen, { name, title, options, now, go }, given) {
  const { typed } = screen;
  const offered = options.some((option) => [option].flat()[0] === typed.get(name, now));
  const picked = offered ? typed.get(name, now) : now;
  const press = () => giveAndClose(screen, given(picked), name);
  return h(
    ".row",
    { key: name },
    field(title, typed.select(name, options, now, { value: picked })),
    button(go, press, { disabled: picked === now, class: picked !== now && "primary" }),
  );
}

/** @type {(screen: GmScreen, whom: string, keys: Whom) => Child} */
export const leavingButtons = (screen, whom, keys) =>
  /** @type {const} */ ([
    ["flee", "Flee"],
    ["surrender", "Surrender"],
    ["negotiate", "Negotiate"],
  ]).map(([leave, title]) =>
    button(title, () =>
      giveAndClose(screen, { command: { leave, ...keys }, says: `${title}: ${whom}` }),
    ),
  );
