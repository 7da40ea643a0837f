// The controls for one thing to vary. It is kept as the text that `--vary` takes.

/** @import { Variable } from "api" */
/** @import { Child } from "../ui/h.js" */
import { button, field, label, textBox } from "../ui/controls.js";
import { h } from "../ui/h.js";

const TYPED = "typed";

/** @type {(offers: Variable[]) => Child} */
export const inGroups = (offers) =>
  [...new Set(offers.map(({ group }) => group))].map((group) =>
    h(
      "optgroup",
      { key: group, label: group },
      offers
        .filter((own) => own.group === group)
        .map((own) => h("option", { key: own.what, value: own.what }, own.label)),
    ),
  );

export class Axis {
  /** Empty for nothing. */
  what = "";
  values = "";
  /**
   * While it is typed whole, its text.
   * @type {string | null}
   */
  #whole = null;
  /**
   * The ends and the step of a range, as they are typed. Null if the values are a list.
   * @type {string[] | null}
   */
  #range = null;

  constructor(text = "") {
    const at = text.lastIndexOf("=");
    if (at > 0) this.#take(text.slice(0, at), text.slice(at + 1));
    else if (text) this.#whole = text;
  }

  /** @type {(what: string, values: string) => void} */
  #take(what, values) {
    [this.what, this.values, this.#whole] = [what, values, null];
    const ends = values.match(/^([^.]*)\.\.([^:]*):?(.*)$/)?.slice(1);
    this.#range = ends ? [ends[0], ends[1], ends[2] || "1"] : null;
  }

  get isPicked() {
    return this.#whole !== null || this.what !== "";
  }

  get text() {
    return this.#whole?.trim() ?? (this.what && `${this.what}=${this.values}`);
  }

  /**
   * @param {string} title
   * @param {Variable[]} offers
   * @param {() => void} done Called once a change is whole.
   */
  view(title, offers, done) {
    const offer = this.#whole === null ? offers.find(({ what }) => what === this.what) : undefined;
    /** @param {string} what */
    const pick = (what) => {
      if (what === TYPED) this.#whole = this.text;
      else this.#take(what, offers.find((own) => own.what === what)?.values ?? "");
      done();
    };
    const value = this.#whole === null ? this.what : TYPED;
    const list = h(
      "select",
      { value, onchange: (event) => pick(event.currentTarget.value) },
      h("option", { value: "" }, "Nothing"),
      // What an address or an earlier action brought may not be among the offers.
      !offer && value && value !== TYPED && h("option", { value }, value),
      inGroups(offers),
      h("option", { value: TYPED }, "Something else, typed"),
    );
    const options = this.#range ? [] : (offer?.options ?? []);
    return h(
      ".axis",
      { role: "group", "aria-label": title },
      h(".row", field(title, list), !options.length && this.#boxes(done)),
      options.length > 0 && this.#toggles(options, done),
    );
  }

  /** @param {() => void} onchange */
  #boxes(onchange) {
    if (this.#whole !== null) {
      const type = (/** @type {string} */ text) => {
        this.#whole = text;
      };
      return field("As in Party.might+=0..2", textBox(this.#whole, type, { onchange }));
    }
    const range = this.#range;
    if (!range) {
      const type = (/** @type {string} */ text) => {
        this.values = text;
      };
      const box = textBox(this.values, type, { onchange });
      return this.what && field("Values, with commas between them", box);
    }
    return ["From", "To", "In steps of"].map((title, at) => {
      const type = (/** @type {string} */ text) => {
        range[at] = text;
        const [low, high, step] = range.map((own) => own.trim());
        this.values = `${low}..${high}${["", "1"].includes(step) ? "" : `:${step}`}`;
      };
      return field(title, textBox(range[at], type, { onchange, class: "end" }));
    });
  }

  /** @type {(options: string[], done: () => void) => Child} */
  #toggles(options, done) {
    const on = this.values.split(",").filter(Boolean);
    const all = [...new Set([...options, ...on])];
    const buttons = all.map((option) => {
      const flip = () => {
        const next = all.filter((own) => on.includes(own) !== (own === option));
        if (next.length) this.values = next.join(",");
        done();
      };
      return button(label(option), flip, { "aria-pressed": on.includes(option) });
    });
    return h(".row.tight", buttons);
  }
}
