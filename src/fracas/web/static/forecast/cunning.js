// The picker of how cunning the enemies are. It writes their tactics into the encounter.

/** @import { Checked, CunningLevel } from "api" */
/** @import { Editor } from "./forecast.js" */
import { field, label, select } from "../ui/controls.js";
import { notice } from "../ui/notices.js";

const OTHER = /** @type {const} */ (["", "As set under Tactics"]);

export class Cunning {
  /**
   * From the last check that had no mistakes.
   * @type {CunningLevel[]}
   */
  #levels = [];
  /**
   * Shown until the encounter has it.
   * @type {{name: string} | null}
   */
  #picked = null;

  /**
   * @param {Editor} editor
   * @param {() => Promise<Checked>} checked The encounter, once the last edit is checked.
   */
  constructor(editor, checked) {
    this.editor = editor;
    this.checked = checked;
  }

  view() {
    const latest = this.editor.settled()?.cunning;
    if (latest?.length) this.#levels = latest;
    const name = this.#picked?.name ?? this.#levels.find((level) => level.present)?.name ?? "";
    const options = this.#levels.map(
      (level) => /** @type {const} */ ([level.name, `${label(level.name)}: ${level.about}`]),
    );
    return field(
      "The other side is",
      select(name ? options : [OTHER, ...options], name, (own) => this.#pick(own)),
    );
  }

  /** @param {string} name */
  async #pick(name) {
    const picked = { name };
    this.#picked = picked;
    try {
      const level = (await this.checked()).cunning.find((own) => own.name === name);
      if (!level || this.#picked !== picked) return;
      this.editor.write(`making the enemies ${name}`, level.edits);
      notice(level.note);
      await this.checked();
    } finally {
      if (this.#picked === picked) this.#picked = null;
    }
  }
}
