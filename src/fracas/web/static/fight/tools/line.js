// The command line. What is typed there goes to the server as it is.

/** @import { GmScreen } from "../gm.js" */
import { form } from "../../ui/controls.js";

export class CommandLine {
  /** @type {string[]} */
  #history = [];
  #back = 0;
  /** What was in the box when the history was first called up. */
  #unsent = "";
  #focusings = 0;

  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  focus() {
    this.#focusings += 1;
  }

  #send() {
    const { screen } = this;
    const line = screen.typed.get("line").trim();
    // The language would take an empty line as leave to roll someone's real dice.
    if (!line) return screen.enter();
    this.#history.push(line);
    this.#back = 0;
    /** @param {unknown} reply */
    const done = (reply) => {
      const { looked } = /** @type {import("api").Done} */ (reply);
      if (looked) screen.tools.show(looked);
    };
    // In a shared turn, a line that names nobody is for whoever is on the desk.
    const actor = screen.combatants.find((who) => who.active && who.id === screen.acting)?.id;
    screen.give({
      command: { line, all_dice: true, actor },
      says: line,
      input: screen.typed.input("line"),
      done,
    });
  }

  /** @param {KeyboardEvent} event */
  #recall(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (!this.#back) this.#unsent = this.screen.typed.get("line");
    this.#back = Math.max(0, Math.min(this.#history.length, this.#back + step));
    this.screen.typed.set("line", (this.#back && this.#history.at(-this.#back)) || this.#unsent);
  }

  view() {
    const box = this.screen.typed.box("line", {
      "aria-label": "Command line",
      placeholder: "Type a command, or ? for help",
      focus: this.#focusings,
      onkeydown: (event) => this.#recall(event),
    });
    return form(() => this.#send(), box);
  }
}
