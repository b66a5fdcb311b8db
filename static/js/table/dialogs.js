import { byId, setText } from "../shared/dom.js";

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
export async function ask(question, note, yes, range) {
  setText(byId("question-title"), question);
  setText(byId("question-note"), note);
  setText(byId("question-yes"), yes);
  Object.assign(amount, { hidden: !range, disabled: !range }, range);
  return (await answerTo(dialog)) === "yes";
}

/** A built-in's name, or "" for none. */
export function askForBot() {
  return answerTo(/** @type {HTMLDialogElement} */ (byId("bot-dialog")));
}

/**
 * @param {HTMLDialogElement} sheet
 * @returns {Promise<string>} the value of the button that closed it
 */
function answerTo(sheet) {
  sheet.returnValue = "";
  sheet.showModal();
  return new Promise((answer) => {
    sheet.addEventListener("close", () => answer(sheet.returnValue), { once: true });
  });
}

/**
 * @param {Parameters<typeof ask>} question
 * @returns {Promise<?number>}
 */
export async function askAmount(...question) {
  return (await ask(...question)) ? amount.valueAsNumber : null;
}
