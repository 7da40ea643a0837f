// Building the page. Text only ever becomes a text node, so nothing that a user typed is markup.

/** h("button.primary", {onclick}, "Go"). Children may nest in arrays; false and null are skipped. */
export function h(tag, ...rest) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name || "div");
  const plain = rest[0]?.constructor === Object;
  const { style, class: more, value, ...props } = plain ? rest.shift() : {};
  node.className = [...classes, more].filter(Boolean).join(" ");
  if (name === "button") node.type = "button";
  for (const [key, given] of Object.entries(props)) {
    if (key.startsWith("on")) node[key] = given;
    else if (key.startsWith("aria-")) given == null || node.setAttribute(key, given);
    else if (given != null && given !== false) node.setAttribute(key, given === true ? "" : given);
  }
  for (const [key, given] of Object.entries(style ?? {})) node.style.setProperty(key, given);
  node.append(...children(rest));
  if (value != null) node.value = value;
  return node;
}

function children(items) {
  return items.flat(Infinity).filter((item) => item != null && item !== false && item !== "");
}

// A button that is redrawn between the press and the release is never clicked, so redraws wait.
let pressed = null;
const waiting = new Map();

function release() {
  pressed = null;
  setTimeout(() => [...waiting].forEach(([node, items]) => fill(node, items)));
}

addEventListener("pointerdown", (event) => (pressed = event.button === 0 && event.target.closest("button, summary")), true);
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release, type !== "blur");

/** Replace what a node holds. Whatever has the same `data-key` keeps the focus and the caret. */
export function fill(node, ...items) {
  if (pressed && node.contains(pressed)) return void waiting.set(node, items);
  waiting.delete(node);
  const old = node.contains(document.activeElement) ? document.activeElement : null;
  const { scrollTop } = node;
  node.replaceChildren(...children(items));
  node.scrollTop = scrollTop;
  const twin = old?.dataset.key && byKey(node, old.dataset.key);
  if (!twin) return;
  twin.focus({ preventScroll: true });
  if (old.selectionStart != null && twin.setSelectionRange) {
    twin.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

export const byKey = (node, key) => node.querySelector(`[data-key="${CSS.escape(key)}"]`);

export const button = (label, onclick, props = {}) =>
  h("button", { onclick, "data-key": typeof label === "string" ? label : null, ...props }, label);

export const field = (label, input, hint) =>
  h("label.field", h("span", label), input, hint && h("small", hint));

export const key = (name) => h("kbd", { "aria-hidden": "true" }, name);

/** Options are words, or [value, label] pairs. */
export function select(options, value, onchange, props = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const items = pairs.map(([own, label]) => h("option", { value: own }, label));
  return h("select", { value, onchange: (event) => onchange(event.target.value), ...props }, items);
}

export const check = (label, checked, onchange) =>
  h("label.check", h("input", { type: "checkbox", checked, "data-key": label, onchange: (e) => onchange(e.target.checked) }), label);

let lists = 0;

/** A text box, with words to offer. */
export function textBox(props, words = []) {
  const id = words.length ? `words-${lists++}` : null;
  const input = h("input", { type: "text", list: id, autocomplete: "off", spellcheck: "false", ...props });
  return id ? [input, h("datalist", { id }, words.map((value) => h("option", { value })))] : input;
}

export function form(onsubmit, ...items) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(event.target);
  };
  return h("form", { onsubmit: submit }, items);
}

export const submit = (label) => h("button.primary", { type: "submit", "data-key": "submit" }, label);

/** `path_die` as "Path die". */
export function label(word) {
  const text = String(word).replaceAll("_", " ");
  return text.length < 3 ? text.toUpperCase() : text[0].toUpperCase() + text.slice(1);
}

/** A message, with what it has between backticks set as code. */
export const worded = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));

/** Say something at the foot of the page. It stays until it is closed, or the next one comes. */
export function notice(text, ...actions) {
  const box = document.getElementById("notices");
  const close = () => fill(box);
  const buttons = actions.map(([name, act]) => button(name, () => (close(), act())));
  fill(box, text && h(".notice", h("p", worded(text)), buttons, button("Close", close)));
}

/** Run something that the user asked for, and say why if it is refused. */
export const trying = (work) => async (...args) => {
  try {
    return await work(...args);
  } catch (error) {
    if (!error.refusal) throw error;
    notice(error.message);
  }
};

export function download(name, text) {
  const url = URL.createObjectURL(new Blob([text]));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10000);
}

export function themeButton() {
  const root = document.documentElement;
  const flip = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
  };
  return button("◐", flip, { class: "quiet icon", "aria-label": "Light or dark" });
}

export const brand = () =>
  h("a.brand", { href: "#/", "aria-label": "Fracas: home" }, h("img", { src: "/static/mark.svg", alt: "" }), h("span", "Fracas"));

export const masthead = (...items) => h("header.masthead", brand(), items, themeButton());
