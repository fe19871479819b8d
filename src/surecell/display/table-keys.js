// Whose a key is. A control that was clicked keeps the focus, but its user still means the page's keys.

let clicked = null;

addEventListener("pointerdown", ({ target }) => (clicked = target.closest("button, select, label, input")), true);
addEventListener("keydown", ({ key }) => key === "Tab" && (clicked = null), true);

/** Is the key for a control that matches `selector`, and that was reached without a pointer? */
export const isForControl = ({ target }, selector) => target.matches(selector) && !clicked?.contains(target);

/** Keeps a key from the control that has the focus. Some browsers heed only the loss of the focus. */
export function takeKey(event) {
  event.preventDefault();
  if (clicked?.contains(event.target) && !event.target.matches(".pile")) event.target.blur();
}
