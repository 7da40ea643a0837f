// Where the keyboard is.

/** @param {EventTarget | null} target */
export const inDiceForm = (target) => target instanceof Element && target.matches(".roll input");

/**
 * Whether it takes letters and digits for itself, as the boxes for dice do not.
 * @param {EventTarget | null} target
 */
export const isTextBox = (target) =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=checkbox], [type=radio], [readonly], .roll *)");

export const inAnotherForm = () => isTextBox(document.activeElement);

/** Whether someone is in the middle of some text. */
export const isTyping = () =>
  inAnotherForm() && Boolean(/** @type {HTMLInputElement} */ (document.activeElement).value);

/** @param {EventTarget | null} target */
export const isControl = (target) =>
  target instanceof Element && target.matches("button, [role=button], summary, a, input, select");
