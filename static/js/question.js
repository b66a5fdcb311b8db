import { byId, setText } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
const amount = /** @type {HTMLInputElement} */ (byId("question-amount"));
byId("question-no").addEventListener("click", () => dialog.close());

/**
 * Asks before a step that is hard to take back.
 * @param {string} question
 * @param {string} note
 * @param {string} yes
 * @param {{min: number, max: number, value: number}} [range] if it is for an amount
 * @returns {Promise<boolean>}
 */
export function ask(question, note, yes, range) {
  setText(byId("question-title"), question);
  setText(byId("question-note"), note);
  setText(byId("question-yes"), yes);
  Object.assign(amount, { hidden: !range, disabled: !range }, range);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * @param {Parameters<typeof ask>} question
 * @returns {Promise<?number>}
 */
export async function askAmount(...question) {
  return (await ask(...question)) ? amount.valueAsNumber : null;
}
