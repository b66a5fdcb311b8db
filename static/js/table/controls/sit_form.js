// The form with which a visitor takes a seat, or a place on the waiting list.

import { parseAmount, typedAmount } from "../../shared/amount.js";
import { byId, setText } from "../../shared/dom.js";
import { capitalised, dollars } from "../../shared/format.js";
import { canJoinWaitingList, canSit, hasOpenRequest } from "../../shared/view.js";
import { sendMessage } from "../connection.js";

/** @import { View } from "../../shared/types.js" */

const form = byId("join");
const nameField = /** @type {HTMLInputElement} */ (byId("name"));
const buyInField = /** @type {HTMLInputElement} */ (byId("buy-in"));

/** @type {View} */
let view;
let isSittingDown = false;
let isBuyInTyped = false;

/**
 * @param {View} latest
 * @param {boolean} isClaiming whether the page was opened by a link to a seat
 */
export function show(latest, isClaiming) {
  view = latest;
  const { min, max } = view.table.buy_in;
  form.hidden = isClaiming || hasOpenRequest(view) || !(canSit(view) || canJoinWaitingList(view));
  byId("played-before").hidden = form.hidden || view.is_host || Boolean(view.left_with);
  isSittingDown &&= !(view.you || hasOpenRequest(view));
  if (form.hidden) return showProblem("");
  setText(byId("sit"), canSit(view) ? "Sit down" : "Join the waiting list");
  form.classList.toggle("is-for-waiting-list", !canSit(view));
  // A player who comes back has their old stack, and is not asked for a buy-in.
  buyInField.parentElement.hidden = Boolean(view.left_with) || min === max;
  if (!isBuyInTyped && document.activeElement !== buyInField) {
    buyInField.value = typedAmount(view.table.money);
  }
}

export function askForName() {
  nameField.focus();
  // "Play again" adds #sit to the new table's address for those who had a seat at the old table.
  if (location.hash !== "#sit") return;
  history.replaceState(null, "", location.pathname);
  if (canSit(view) && nameField.value) sitDown();
}

/** The request may never have arrived, so call this whenever a socket opens. */
export function repeatRequest() {
  if (isSittingDown) sitDown();
}

/**
 * @param {string} message
 * @returns {boolean} whether it was the form that was refused
 */
export function handleRefusal(message) {
  const wasSittingDown = isSittingDown && !form.hidden;
  isSittingDown = false;
  if (wasSittingDown) showProblem(message, nameField);
  return wasSittingDown;
}

/**
 * @param {string} problem
 * @param {HTMLElement} [field]
 */
function showProblem(problem, field) {
  setText(byId("join-error"), capitalised(problem));
  buyInField.setAttribute("aria-invalid", String(field === buyInField));
  field?.focus();
}

/** @returns {{amount?: number, problem?: string}} */
function readBuyIn() {
  if (buyInField.parentElement.hidden) return {};
  const { min, max } = view.table.buy_in;
  const typed = parseAmount(buyInField.value, view.table.chip);
  const isOutside = typed.amount < min || typed.amount > max;
  return isOutside ? { problem: `the buy-in is ${dollars(min)} to ${dollars(max)}` } : typed;
}

function sitDown() {
  const { amount, problem = "" } = readBuyIn();
  showProblem(problem, problem ? buyInField : undefined);
  isSittingDown = !problem;
  if (problem) return;
  const isSent = sendMessage({ type: "sit", name: nameField.value, buy_in: amount, wait: true });
  if (!isSent) showProblem("you sit down as soon as the table is connected");
}

buyInField.addEventListener("input", () => {
  isBuyInTyped = true;
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isSittingDown) sitDown();
});
