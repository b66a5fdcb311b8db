import { byId, setText } from "./dom.js";

/**
 * Asks before a step that is hard to take back.
 * @param {string} question
 * @param {string} note
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(question, note, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  setText(byId("question-title"), question);
  setText(byId("question-note"), note);
  setText(byId("question-yes"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}
