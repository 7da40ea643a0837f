// The controls for what has one value throughout a table.

/** @import { Variable } from "api" */
/** @import { Child } from "../ui/h.js" */
import { field, label, select, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { inGroups } from "./axis.js";

/** @typedef {{what: string, value: string}} Row */

export class Fixed {
  /** @param {string[]} texts Each as `what=value`. */
  constructor(texts = []) {
    /** @type {Row[]} */
    this.rows = texts.map((text) => {
      const [, what, value = ""] = text.match(/^(.*)=(.*)$/s) ?? ["", text];
      return { what, value };
    });
  }

  /** One that has no value yet does not count. */
  get texts() {
    const given = this.rows.filter(({ value }) => value.trim());
    return given.map(({ what, value }) => `${what}=${value.trim()}`);
  }

  /**
   * @param {Variable[]} offers
   * @param {() => void} done Called once a change is whole.
   */
  view(offers, done) {
    const rows = [...this.rows, { what: "", value: "" }];
    return rows.map((row) => this.#row(row, offers, done));
  }

  /** @type {(row: Row, offers: Variable[], done: () => void) => Child} */
  #row(row, offers, done) {
    const offer = offers.find(({ what }) => what === row.what);
    const taken = this.rows.filter((own) => own !== row).map(({ what }) => what);
    /** @param {string} what */
    const pick = (what) => {
      if (!this.rows.includes(row)) this.rows.push(row);
      Object.assign(row, { what, value: "" });
      this.rows = this.rows.filter((own) => own.what);
      done();
    };
    const list = h(
      "select",
      { value: row.what, onchange: (event) => pick(event.currentTarget.value) },
      h("option", { value: "" }, "Nothing"),
      !offer && row.what && h("option", { value: row.what }, row.what),
      inGroups(offers.filter(({ what }) => !taken.includes(what))),
    );
    return h(
      ".row.axis",
      field(
        taken.length && row !== this.rows[0] ? "And also fix" : "Fix for the whole table",
        list,
      ),
      row.what && field("At", valueBox(row, offer?.options ?? [], done)),
    );
  }
}

/** @type {(row: Row, options: string[], done: () => void) => Child} */
function valueBox(row, options, done) {
  /** @param {string} value */
  const type = (value) => {
    row.value = value;
  };
  if (!options.length) return textBox(row.value, type, { onchange: done, class: "end" });
  /** @type {[string, string][]} */
  const words = [...new Set(["", ...options, row.value])].map((own) => [own, label(own)]);
  return select(words, row.value, (value) => {
    type(value);
    done();
  });
}
