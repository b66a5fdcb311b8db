// The server words the rules. When they are out of date and somebody looks, they are fetched again.

import { byId } from "../shared/dom.js";

/** @import { Table } from "../shared/types.js" */

// biome-ignore format: a plain list
const FIELDS_IN_TEXT = [
  "title", "rotation", "format", "levels", "stakes", "money", "buy_in", "rebuys", "fixed_bet",
  "threshold", "straddle", "bomb_pot", "bomb_pot_every", "double_board", "run_twice", "rabbit",
  "open_cards", "turn_seconds", "time_bank",
];

const text = byId("rules-text");
let [shown, wanted] = ["", ""];
let isInSight = false;

new IntersectionObserver((entries) => {
  isInSight = entries.at(-1).isIntersecting;
  refresh();
}).observe(text);

/** @param {Table} table */
export function showRules(table) {
  wanted = JSON.stringify(FIELDS_IN_TEXT.map((field) => table[field]));
  shown ||= wanted; // the page came with the text for its first view
  refresh();
}

async function refresh() {
  if (!isInSight || shown === wanted) return;
  const asked = wanted;
  shown = asked;
  try {
    const response = await fetch(text.dataset.url);
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    if (asked === wanted) text.innerHTML = html;
  } catch {
    shown = "outdated"; // the next update tries again
  }
}
