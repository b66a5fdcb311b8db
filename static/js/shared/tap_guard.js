// Ignores taps that the viewer did not mean: the second half of a double tap, and a tap on a button
// that has only just appeared, moved, or passed to another turn.

const SETTLE_MS = 500;
const MAY_REPEAT = "[data-step], [data-command=step]";

/** @typedef {{meaning: string, isBlocked: boolean, isSettled?: boolean}} ButtonState */

/** A button gets a new state whenever its meaning changes. @type {WeakMap<Element, ButtonState>} */
const states = new WeakMap();
/** The state of the button on which the finger came down, if it was settled. @type {?ButtonState} */
let pressed = null;

/**
 * Call this whenever the buttons in `holder` may have changed.
 * @param {Element} holder
 * @param {{turn?: ?number, isBlocked?: boolean}} options
 */
export function guardButtons(holder, { turn, isBlocked = false } = {}) {
  const buttons = [...holder.querySelectorAll("button[type=button]")];
  const shown = buttons.filter((button) => !button.closest("[hidden]"));
  const placeOf = (/** @type {Element} */ button) => {
    const row = shown.filter((each) => each.parentElement === button.parentElement);
    return `${row.indexOf(button)}/${row.length}`;
  };
  for (const button of buttons) {
    const meaning = shown.includes(button) ? `${turn} ${placeOf(button)}` : "";
    if (states.get(button)?.meaning !== meaning) unsettle(button, { meaning, isBlocked });
    states.get(button).isBlocked = isBlocked;
    mark(button);
  }
}

/**
 * @param {Element} button
 * @param {ButtonState} from
 */
function unsettle(button, from) {
  const state = { ...from, isSettled: false };
  states.set(button, state);
  mark(button);
  setTimeout(() => {
    state.isSettled = true;
    mark(button);
  }, SETTLE_MS);
}

/** The `disabled` attribute would take the keyboard's focus away. @param {HTMLElement} button */
function mark(button) {
  const { isSettled, isBlocked } = states.get(button);
  const isDisabled = !isSettled || isBlocked || "invalid" in button.dataset;
  button.setAttribute("aria-disabled", String(isDisabled));
}

/** @param {MouseEvent} event */
function checkClick(event) {
  const control = event.target.closest("button, .switch");
  if (!control) return;
  const state = states.get(control);
  const isSecondTap = event.detail > 1 && !control.matches(MAY_REPEAT);
  const hasChangedUnderFinger = state && event.detail > 0 && state !== pressed;
  if (isSecondTap || hasChangedUnderFinger || control.matches("[aria-disabled=true]")) {
    event.preventDefault();
    event.stopPropagation();
    const isByKey = event.detail === 0;
    if (isByKey) control.dispatchEvent(new Event("ignored", { bubbles: true }));
  } else if (state && control.matches(`[data-command]:not(${MAY_REPEAT})`)) {
    unsettle(control, state); // not every browser counts the taps of a double tap
  }
}

addEventListener("click", checkClick, { capture: true });
addEventListener("pointerdown", ({ target }) => {
  const state = states.get(target.closest("button"));
  pressed = state?.isSettled ? state : null;
});
addEventListener("keydown", (event) => {
  const isEnterHeld = event.repeat && event.key === "Enter";
  if (isEnterHeld && event.target.closest(".controls, .commands")) event.preventDefault();
});
