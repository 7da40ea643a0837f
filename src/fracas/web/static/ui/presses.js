// A press that comes twice counts once. The answer to the first can arrive before the second, which
// would then land on something that nobody has had time to read.

const DOUBLE_MILLISECONDS = 300;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Controls that are meant to be pressed many times say so with `data-repeats`. */
export function dropDoubledPresses() {
  addEventListener(
    "click",
    (event) => {
      const pressed = /** @type {Element} */ (event.target).closest("button, [role=button]");
      if (event.detail > 1 && pressed && !pressed.closest("[data-repeats]")) swallow(event);
    },
    { capture: true },
  );

  let lastEnter = -Infinity;
  addEventListener(
    "keydown",
    (event) => {
      const repeats = /** @type {Element} */ (event.target).closest("textarea, [data-repeats]");
      if (event.key !== "Enter" || repeats) lastEnter = -Infinity;
      else if (event.repeat || event.timeStamp - lastEnter < DOUBLE_MILLISECONDS) swallow(event);
      else lastEnter = event.timeStamp;
    },
    { capture: true },
  );
  for (const type of ["pointerdown", "input"]) {
    addEventListener(
      type,
      () => {
        lastEnter = -Infinity;
      },
      { capture: true },
    );
  }
}
