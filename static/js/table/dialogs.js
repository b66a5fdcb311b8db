// The dialogs over the table: questions, and links with their QR codes.

import { byId, onClick, setText } from "../shared/dom.js";
import { fetchJson, TABLE_PATH } from "./connection.js";

/** @typedef {{url: string, qr?: string, reach?: string}} Link */

const amountField = /** @type {HTMLInputElement} */ (byId("question-amount"));
const linkField = /** @type {HTMLInputElement} */ (byId("link-url"));

/**
 * Asks before a step that is hard to take back.
 * @param {string} question
 * @param {string} note
 * @param {string} yes
 * @param {{min: number, max: number, value: number}} [range] if the question is for an amount
 * @returns {Promise<boolean>}
 */
export async function ask(question, note, yes, range) {
  setText(byId("question-title"), question);
  setText(byId("question-note"), note);
  setText(byId("question-yes"), yes);
  Object.assign(amountField, { hidden: !range, disabled: !range }, range);
  return (await answerTo(byId("question"))) === "yes";
}

/** Gives null if the viewer cancels. @param {Parameters<typeof ask>} question */
export async function askAmount(...question) {
  return (await ask(...question)) ? amountField.valueAsNumber : null;
}

/** Gives a built-in bot's name, or "" if the viewer cancels. */
export function askForBot() {
  return answerTo(byId("bot-dialog"));
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} the value of the button that closed it
 */
function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue), { once: true });
  });
}

export async function showInvite() {
  const link = (await fetchJson(`${TABLE_PATH}invite/`)) ?? { url: location.origin + TABLE_PATH };
  const who = link.reach === "network" ? "Friends on the same network" : "Friends";
  showLink(link, "Invite friends", `${who} scan the code or open the link, type a name, and play.`);
  setText(byId("link-command"), `pokersite connect ${link.url} file.py:Class`);
  byId("link-program").hidden = false;
}

/** @param {Link & {minutes: number}} link */
export function showSeatLink(link) {
  const note = `Whoever opens it takes the seat. It works once, within ${link.minutes} minutes.`;
  showLink(link, "A link to the seat", note);
}

/**
 * @param {Link} link
 * @param {string} title
 * @param {string} note
 */
function showLink({ url, qr, reach }, title, note) {
  setText(byId("link-title"), title);
  setText(byId("link-note"), note);
  setText(byId("link-copy"), "Copy");
  setText(byId("command-copy"), "Copy the command");
  linkField.value = url;
  if (qr) byId("link-qr").src = qr;
  byId("link-qr").hidden = !qr;
  byId("link-note").hidden = reach === "machine";
  byId("link-unreachable").hidden = reach !== "machine";
  byId("link-program").hidden = true;
  byId("link-share").hidden = !navigator.share;
  byId("link-dialog").showModal();
}

/**
 * @param {string} text which must be selected already
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  // Over plain HTTP, as on a home network, a browser has no `navigator.clipboard`.
  const writing = navigator.clipboard?.writeText(text) ?? Promise.reject();
  const isCopied = await writing.then(
    () => true,
    () => document.execCommand("copy"),
  );
  setText(button, isCopied ? "Copied" : "Selected");
}

onClick("question-no", () => byId("question").close());
onClick("link-copy", () => {
  linkField.select();
  copy(linkField.value, byId("link-copy"));
});
onClick("command-copy", () => {
  getSelection().selectAllChildren(byId("link-command"));
  copy(byId("link-command").textContent, byId("command-copy"));
});
// Closing the share sheet rejects the promise.
onClick("link-share", () => navigator.share({ url: linkField.value }).catch(() => {}));
