// The grid of levels in the form for a new tournament.

import { parseAmount } from "../shared/amount.js";
import { byId, fromTemplate, onClick } from "../shared/dom.js";

/** @typedef {Record<string, string | number>} Row a level as it is typed, by column */

const body = /** @type {HTMLTableSectionElement} */ (byId("level-rows"));

/** @param {HTMLInputElement} field */
function columnOf(field) {
  return field.name.replace("levels_", "");
}

/** @param {Row} row */
function addRow(row) {
  const number = body.rows.length + 1;
  const element = fromTemplate("level-row-template", { number });
  for (const field of element.querySelectorAll("input")) {
    field.value = String(row[columnOf(field)] || "");
    field.setAttribute("aria-label", `Level ${number}, ${columnOf(field).replace("_", " ")}`);
  }
  body.append(element);
}

/** @param {{rows: Row[], wrong?: {number: number, column: string}}} levels */
export function setLevels({ rows, wrong }) {
  body.replaceChildren();
  rows.forEach(addRow);
  const cell = wrong && body.rows[wrong.number - 1].querySelector(`[name=levels_${wrong.column}]`);
  cell?.setAttribute("aria-invalid", "true");
}

/** What cannot be read counts as 0. @returns {Record<string, number>[]} */
export function readLevels() {
  const read = (field) => [columnOf(field), parseAmount(field.value).amount ?? 0];
  return [...body.rows].map((row) =>
    Object.fromEntries([...row.querySelectorAll("input")].map(read)),
  );
}

function reportEdit() {
  body.dispatchEvent(new Event("input", { bubbles: true }));
}

onClick("add-level", () => {
  const { small_blind, big_blind, ante, minutes } = readLevels().at(-1) ?? {};
  addRow({ small_blind: 2 * small_blind, big_blind: 2 * big_blind, ante: 2 * ante, minutes });
  reportEdit();
});
onClick("remove-level", () => {
  if (body.rows.length > 1) body.deleteRow(-1);
  reportEdit();
});
