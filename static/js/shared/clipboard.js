// Copies text, over plain HTTP too: there, as on a home network, `navigator.clipboard` is missing.

import { setText } from "./dom.js";

/**
 * If the browser refuses, the text is left selected for its user to copy.
 * @param {string} text which must be selected already
 * @param {HTMLElement} button which then says what happened
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copy(text, button) {
  const writing = navigator.clipboard?.writeText(text) ?? Promise.reject();
  const isCopied = await writing.then(
    () => true,
    () => document.execCommand("copy"),
  );
  setText(button, isCopied ? "Copied" : "Selected");
  return isCopied;
}
