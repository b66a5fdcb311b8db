// The host's dialog of settings. It has the lobby's fields, and sends only those that were changed.

import { parseAmount } from "../shared/amount.js";
import { byId, onClick, readJson, showText } from "../shared/dom.js";
import { capitalised } from "../shared/format.js";
import { elementsOf, fetchHtml } from "../shared/fragment.js";
import { fitSettings } from "../shared/settings_form.js";
import { TABLE_PATH } from "./connection.js";
import { send } from "./outbox.js";
import { showNote } from "./status_bar.js";

/** @typedef {{value?: unknown, problem?: string}} Reading */

const dialog = /** @type {HTMLDialogElement} */ (byId("settings-dialog"));
const form = /** @type {HTMLFormElement} */ (byId("settings-form"));
const fit = fitSettings(form);

/** Each row's reading when the dialog opened, as JSON. @type {Map<HTMLElement, string>} */
let opened = new Map();
let isSent = false;

export async function openSettings() {
  const html = await fetchHtml(`${TABLE_PATH}settings/`);
  if (!html) return showNote("The settings could not be loaded. Try again.");
  if (dialog.open) return;
  byId("settings-fields").replaceChildren(...elementsOf(html));
  fit();
  const rows = [...form.querySelectorAll("[data-key]")];
  opened = new Map(rows.map((row) => [row, JSON.stringify(read(row))]));
  showProblem("");
  dialog.showModal();
  byId("settings-fields").scrollTop = 0;
  form.querySelector(".basics input")?.select();
  form.querySelector(".basics input")?.focus();
}

/**
 * The dialog stays open until the server has taken the changes, so that nothing typed is lost.
 * @param {{type: string, message?: string}} answer any message from the socket
 * @returns {boolean} whether it was the answer to this dialog
 */
export function handleAnswer({ type, message }) {
  if (!(isSent && dialog.open && ["done", "error"].includes(type))) return false;
  if (type === "done") dialog.close();
  else showProblem(message);
  return true;
}

/**
 * @param {HTMLElement} row
 * @returns {Reading}
 */
function read(row) {
  const { key, type } = row.dataset;
  const field = row.querySelector("input, select");
  if (type === "bool") return { value: field.checked };
  if (type === "list") return { value: rotation() };
  const text = field.value.trim();
  if (type === "text") return { value: text };
  if (type === "shares") {
    const value = (text.match(/[^\s,;/%]+/g) ?? []).map(Number);
    return value.every(Number.isFinite) ? { value } : { problem: "type percentages" };
  }
  if (!text) {
    const blanks = readJson("setting-blanks");
    return key in blanks ? { value: blanks[key] } : { problem: "this cannot be empty" };
  }
  if (type === "amount") {
    const { amount, problem } = parseAmount(text);
    return { value: amount, problem };
  }
  const isNumber = /^\d*[.,]?\d{1,2}$/.test(text);
  return isNumber ? { value: Number(text.replace(",", ".")) } : { problem: "type a plain number" };
}

/** The chosen game, and then those whose boxes are ticked. */
function rotation() {
  const ticked = [...form.querySelectorAll("[name=rotation]:checked")].map((box) => box.value);
  const games = [...new Set([form.elements.rules.value, ...ticked])];
  return games.length > 1 ? games : [];
}

/**
 * @param {string} problem
 * @param {HTMLElement} [row]
 */
function showProblem(problem, row) {
  isSent = false;
  const label = row ? `${row.querySelector(".setting-label").firstChild.textContent}: ` : "";
  showText(
    byId("settings-error"),
    problem && `${capitalised(label + problem).replace(/\.$/, "")}.`,
  );
  for (const field of form.querySelectorAll("[aria-invalid]"))
    field.removeAttribute("aria-invalid");
  row?.closest("details")?.setAttribute("open", "");
  row?.querySelector("input").setAttribute("aria-invalid", "true");
  row?.querySelector("input").focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const changes = {};
  for (const [row, before] of opened) {
    const reading = read(row);
    if (JSON.stringify(reading) === before) continue;
    if (reading.problem) return showProblem(reading.problem, row);
    changes[row.dataset.key] = reading.value;
  }
  if (!Object.keys(changes).length) return dialog.close();
  const wasSent = isSent;
  isSent = send({ type: "configure", ...changes }) || wasSent;
  if (!isSent) showProblem("that was not sent. Try again once the connection is back");
});
onClick("settings-cancel", () => dialog.close());
