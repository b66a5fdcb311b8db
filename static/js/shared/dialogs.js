// Questions, and links with their QR codes. templates/games/parts/dialogs.html draws them.

import { parseAmount, typedAmount } from "./amount.js";
import { copy } from "./clipboard.js";
import { fetchJson } from "./connection.js";
import { byId, onClick, setText, showText } from "./dom.js";
import { capitalised, dollars, SIGN } from "./format.js";

/** @typedef {{url: string, qr?: string, reach?: string, code?: string}} Link */
/** @typedef {{min: number, max: number, chip: number, value?: number, label?: string}} Range */

const amountField = /** @type {HTMLInputElement} */ (byId("question-amount"));
const linkField = /** @type {HTMLInputElement} */ (byId("link-url"));

/** What the open question takes, if it asks for an amount. @type {Range | undefined} */
let askedRange;

/**
 * Asks before a step that is hard to take back.
 * @param {string} question
 * @param {string} note
 * @param {string} yes
 * @param {Range} [range] if the question is for an amount
 * @returns {Promise<boolean>}
 */
export async function ask(question, note, yes, range) {
  setText(byId("question-title"), question);
  setText(byId("question-note"), note);
  setText(byId("question-yes"), yes);
  showProblem("");
  askedRange = range;
  amountField.hidden = !range;
  amountField.setAttribute("aria-label", range?.label ?? "Amount in dollars");
  amountField.value = range?.value ? typedAmount(range.value) : "";
  const answer = answerTo(byId("question"));
  if (range) selectAmount();
  return (await answer) === "yes";
}

/** Gives null if the viewer cancels. @param {Parameters<typeof ask>} question */
export async function askAmount(...question) {
  return (await ask(...question)) ? readAmount().amount : null;
}

/** @returns {{amount?: number, problem?: string}} */
function readAmount() {
  const { min, max, chip } = askedRange;
  const typed = parseAmount(amountField.value, chip, SIGN);
  if (typed.amount < min) return { problem: `the minimum is ${dollars(min)}` };
  return typed.amount > max ? { problem: `the maximum is ${dollars(max)}` } : typed;
}

function selectAmount() {
  amountField.focus();
  amountField.select();
}

/** @param {string} problem */
function showProblem(problem) {
  showText(byId("question-error"), capitalised(problem));
  amountField.setAttribute("aria-invalid", String(Boolean(problem)));
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} the value of the button that closed it
 */
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue), { once: true });
  });
}

/** @param {string} path of a table or a tournament */
export async function showInvite(path) {
  const link = (await fetchJson(`${path}invite/`)) ?? { url: location.origin + path };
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
export function showLink({ url, qr, reach, code = "" }, title, note) {
  showText(byId("link-code"), code);
  setText(byId("link-title"), title);
  setText(byId("link-note"), note);
  setText(byId("link-copy"), "Copy");
  setText(byId("command-copy"), "Copy the command");
  linkField.value = url;
  if (qr) byId("link-qr").src = qr;
  byId("link-qr").hidden = !qr;
  byId("link-note").hidden = reach === "machine" && !code;
  byId("link-unreachable").hidden = reach !== "machine";
  byId("link-program").hidden = true;
  byId("link-share").hidden = !navigator.share;
  byId("link-dialog").showModal();
}

byId("question-form").addEventListener("submit", (event) => {
  const problem = askedRange && readAmount().problem;
  if (!problem) return;
  event.preventDefault();
  showProblem(problem);
  selectAmount();
});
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
