// The controls that every page is made of. Each shows a value of the state, and reports a new one.

/** @import { Child, Children, Props } from "./h.js" */
import { h } from "./h.js";

/** @typedef {string | readonly [value: string, title: string]} Option */

/**
 * A button with another title is another button, unless it is given a `key`.
 * @type {(title: Child, onclick: Props["onclick"], props?: Props) => Child}
 */
export const button = (title, onclick, props = {}) =>
  h(
    "button",
    { type: "button", onclick, key: typeof title === "string" ? title : null, ...props },
    title,
  );

/** @type {(title: Child, props?: Props) => Child} */
export const submit = (title, props = {}) =>
  h("button.primary", { type: "submit", ...props }, title);

/** @type {(onsubmit: () => unknown, ...children: Children) => Child} */
export const form = (onsubmit, ...children) => h("form", { onsubmit }, children);

/** @type {(title: Child, control: Child, hint?: Child) => Child} */
export const field = (title, control, hint) =>
  h("label.field", h("span", title), control, hint && h("small", hint));

/**
 * The state must hold just what was typed, or the caret would jump.
 * @type {(value: string, typed: (value: string) => unknown, props?: Props) => Child}
 */
export const textBox = (value, typed, props = {}) =>
  h("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    value,
    oninput: (event) => typed(event.currentTarget.value),
    ...props,
  });

/**
 * @param {readonly Option[]} options
 * @param {string} value
 * @param {(value: string) => unknown} picked
 * @param {Props} props
 */
export function select(options, value, picked, props = {}) {
  const items = options.map((option) => {
    const [own, title] = typeof option === "string" ? [option, option] : option;
    return h("option", { key: own, value: own }, title);
  });
  return h("select", { value, onchange: (e) => picked(e.currentTarget.value), ...props }, items);
}

/** @type {(title: Child, checked: boolean, flipped: (on: boolean) => unknown) => Child} */
export const check = (title, checked, flipped) =>
  h(
    "label.check",
    h("input", { type: "checkbox", checked, onchange: (e) => flipped(e.currentTarget.checked) }),
    title,
  );

/** @param {string | number} name */
export const keyCap = (name) =>
  h("kbd", { "aria-hidden": true, class: name === "Enter" && "enter" }, name);

/**
 * `path_die` as "Path die".
 * @param {string} word
 */
export function label(word) {
  const text = word.replaceAll("_", " ");
  return text.length < 3 ? text.toUpperCase() : text[0].toUpperCase() + text.slice(1);
}

/**
 * A message, with what it has between backticks set as code.
 * @type {(text: string) => Child}
 */
export const worded = (text) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));
