// The server words the rules. While somebody looks at them, they follow the table.

import { byId } from "../shared/dom.js";
import { Fragment } from "../shared/fragment.js";

/** @import { Table } from "../shared/types.js" */

// biome-ignore format: a plain list
const FIELDS_IN_TEXT = [
  "title", "rotation", "format", "levels", "stakes", "money", "buy_in", "rebuys", "fixed_bet",
  "threshold", "straddle", "bomb_pot", "bomb_pot_every", "double_board", "run_twice", "rabbit",
  "open_cards", "turn_seconds", "time_bank",
];

const text = new Fragment(byId("rules-text"));
let facts = "";
let isInSight = false;

new IntersectionObserver((entries) => {
  isInSight = entries.at(-1).isIntersecting;
  if (isInSight) text.show(facts);
}).observe(byId("rules-text"));

/** @param {Table} table */
export function showRules(table) {
  facts = JSON.stringify(FIELDS_IN_TEXT.map((field) => table[field]));
  if (isInSight) text.show(facts);
}
