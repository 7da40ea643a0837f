// Dragging a token. There is one pointer, so there is one drag.

/** @import { Props } from "../ui/h.js" */
/** @import { Point } from "./layout.js" */

/** A press that strays less than this, in the drawing's units, is a tap. */
const SLOP = 10;

/** @type {{key: string, start: Point, at: Point, begun: boolean} | null} */
let drag = null;
/** The click that ends a drag is no tap. */
let dropped = false;

/**
 * Where the token with this key is being held, if it is.
 * @param {string} key
 */
export const heldAt = (key) => (drag?.begun && drag.key === key ? drag.at : null);

export const wasDropped = () => dropped;

/** @param {PointerEvent} event */
function pointOf({ currentTarget, clientX, clientY }) {
  const toScreen = /** @type {SVGElement} */ (currentTarget).ownerSVGElement?.getScreenCTM();
  return new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
}

/**
 * A drag ends with no effect once the `key` differs, so it should name what the drop would mean.
 * @param {string} key
 * @param {(at: Point) => unknown} drop
 * @param {boolean} byTouch Otherwise a finger on it scrolls the page.
 * @returns {Props}
 */
export function draggable(key, drop, byTouch) {
  return {
    /** @param {PointerEvent} event */
    onpointerdown: (event) => {
      if (event.button || !event.isPrimary || (event.pointerType === "touch" && !byTouch)) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      drag = { key, start: pointOf(event), at: pointOf(event), begun: false };
    },
    /** @param {PointerEvent} event */
    onpointermove: (event) => {
      if (drag?.key !== key || !event.isPrimary) return;
      drag.at = pointOf(event);
      drag.begun ||= Math.hypot(drag.at.x - drag.start.x, drag.at.y - drag.start.y) > SLOP;
    },
    onpointerup: () => {
      const at = heldAt(key);
      dropped = Boolean(drag?.begun);
      drag = null;
      setTimeout(() => {
        dropped = false;
      });
      return at && drop(at);
    },
    // Browsers heed `touch-action` on a whole drawing, and not on a part.
    /** @param {Event} event */
    ontouchmove: (event) => byTouch && event.preventDefault(),
    onlostpointercapture: () => {
      drag = null;
    },
  };
}
