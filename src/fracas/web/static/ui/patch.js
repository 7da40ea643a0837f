// Makes the page match its description. A node that is still wanted is kept, and with it the
// focus, the caret, the scroll and a press that has begun.

/** @import { Child, Props } from "./h.js" */
import { VNode } from "./h.js";

/** @typedef {(handler: (event: Event) => unknown, event: Event) => void} Dispatch */

/** @type {WeakMap<Node, {slot: string, props: Props, dispatch?: Dispatch}>} */
const drawn = new WeakMap();
const NOT_ATTRIBUTES = ["style", "value", "checked", "focus", "reveal"];

/**
 * @param {Element} root
 * @param {Child} content
 * @param {Dispatch} dispatch Calls a handler for an event.
 */
export function patch(root, content, dispatch) {
  /** @type {(() => void)[]} */
  const whenPlaced = [];

  /** @type {(parent: Element, content: Child) => void} */
  function patchChildren(parent, content) {
    const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.slot, node]));
    const wanted = slotsOf(content, "").map(([slot, child]) => {
      const kept = old.get(slot);
      old.delete(slot);
      return child instanceof VNode
        ? element(slot, child, kept ?? create(child, parent))
        : text(slot, child, kept);
    });
    arrange(parent, wanted);
  }

  /** @type {(slot: string, vnode: VNode, own: Node) => Node} */
  function element(slot, { props, children }, own) {
    const node = /** @type {HTMLInputElement} */ (own);
    const before = drawn.get(node)?.props ?? {};
    drawn.set(node, { slot, props, dispatch });
    setProps(node, before, props);
    patchChildren(node, children);
    // These are compared with the node, which the user changes. A select needs its options first.
    if (props.value !== undefined && !holds(node, props.value)) node.value = props.value;
    if (props.checked !== undefined) node.checked = props.checked;
    if (props.focus && props.focus !== before.focus) whenPlaced.push(() => focus(node));
    if (props.reveal && props.reveal !== before.reveal) {
      whenPlaced.push(() => node.scrollIntoView({ block: "nearest" }));
    }
    return node;
  }

  patchChildren(root, content);
  for (const effect of whenPlaced) effect();
}

/** @type {(vnode: VNode, parent: Element) => Element} */
const create = ({ tag }, parent) =>
  tag === "svg" || parent instanceof SVGElement
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);

/**
 * A child is known by its key, or else by its place, which counts those that are left out.
 * @type {(child: Child, place: string, list?: string) => [string, VNode | string][]}
 */
function slotsOf(child, place, list = "") {
  if (Array.isArray(child))
    return child.flatMap((own, at) => slotsOf(own, `${place}/${at}`, place));
  if (child instanceof VNode) {
    return [[`${child.key == null ? place : `${list}#${child.key}`} ${child.selector}`, child]];
  }
  return child || child === 0 ? [[place, String(child)]] : [];
}

/**
 * A node that has the focus already hears of it again, so that a box can select its text.
 * @param {HTMLElement} node
 */
function focus(node) {
  if (node === document.activeElement) node.dispatchEvent(new FocusEvent("focus"));
  else node.focus();
}

/** @type {(slot: string, data: string, kept?: Node) => Node} */
function text(slot, data, kept) {
  const node = kept ?? document.createTextNode(data);
  drawn.set(node, { slot, props: {} });
  if (node.nodeValue !== data) node.nodeValue = data;
  return node;
}

/**
 * Until it is given a value, an option has its text for one.
 * @type {(node: HTMLInputElement, value: string) => boolean}
 */
const holds = (node, value) =>
  node.value === value && (node.localName !== "option" || node.hasAttribute("value"));

/**
 * Calls the handler that the node has now. To add this listener again does nothing.
 * @param {Event} event
 */
function hear(event) {
  const { props, dispatch } = drawn.get(/** @type {Node} */ (event.currentTarget)) ?? {};
  const handler = props?.[`on${event.type}`];
  if (handler) dispatch?.(/** @type {(event: Event) => unknown} */ (handler), event);
}

/** @type {(node: HTMLElement, before: Props, props: Props) => void} */
function setProps(node, before, props) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || NOT_ATTRIBUTES.includes(name)) continue;
    if (name.startsWith("on")) {
      // A listener, since a laptop with a touch screen has no `ontouchmove` to set.
      node.addEventListener(name.slice(2), hear);
    } else if (value == null || (value === false && !name.startsWith("aria-"))) {
      node.removeAttribute(name);
    } else {
      node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  for (const name of Object.keys({ ...before.style, ...props.style })) {
    node.style.setProperty(name, String(props.style?.[name] ?? ""));
  }
}

/** @type {(parent: Element, wanted: Node[]) => void} */
function arrange(parent, wanted) {
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of wanted) {
    // To move a node is to take its focus away, so the others move around that one.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
