// A key presses the button in the controls that names it in `aria-keyshortcuts`.

import { byId, prefers } from "../../shared/dom.js";

/** @param {() => void} onDigit */
export function listenToShortcuts(onDigit) {
  addEventListener("keydown", (event) => {
    const { target, key = "", ctrlKey, metaKey, altKey, repeat } = event;
    const isElsewhere = target.closest?.("dialog, form, #tab-chat, #panel-chat");
    if (isElsewhere || ctrlKey || metaKey || altKey || repeat) return;
    if (!prefers("shortcuts")) return;
    if (/^[\d.,]$/.test(key)) return onDigit();
    if (target.id === "amount" && endsInCents(target, key)) return;

    const button = [...byId("controls").querySelectorAll("[aria-keyshortcuts]")].find(
      (each) =>
        each.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase() &&
        !each.closest("[hidden]"),
    );
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}

/**
 * The c of "75c" must not call, nor may the rest of "75 cents" press anything.
 * @param {HTMLInputElement} field
 * @param {string} key
 */
function endsInCents({ value, selectionStart }, key) {
  const typed = value.slice(0, selectionStart) + key;
  return /\d ?(c|ce|cen|cents?)$/i.test(typed);
}
