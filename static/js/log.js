// A game in writing: each round's actions, then the result.

import { showCards } from "./cards.js";
import { followingEnd, slot, stamp } from "./dom.js";
import { dollars, gain, rankName } from "./words.js";

/** @import { Round, Table } from "./types.js" */

/** @typedef {{name: string, cards: ?string[], hand: ?string, result: number}} Result */

/**
 * @param {string} title
 * @param {string[]} board
 * @param {HTMLElement[]} rows
 */
function part(title, board, rows) {
  const element = stamp("log-part-template", { title });
  showCards(slot(element, "board"), board);
  element.append(...rows);
  return element;
}

/** @param {Round["actions"][number]} action */
function actionRow({ player, action, amount, rank }) {
  const row = stamp("log-row-template", {
    name: player,
    hand: rank === null ? "" : `rank ${rank}, ${rankName(rank)}`,
    move: action === "fold" ? "folds" : `bets ${dollars(amount)}`,
  });
  slot(row, "move").classList.toggle("muted", action === "fold");
  return row;
}

/**
 * @param {Result} result
 * @param {boolean} hasWon
 */
function resultRow({ name, cards, hand, result }, hasWon) {
  const move = hasWon ? `wins ${dollars(result)}` : gain(result);
  const row = stamp("log-row-template", { name, hand: hand ?? "", move });
  showCards(slot(row, "cards"), cards ?? []);
  slot(row, "move").classList.toggle("good", hasWon);
  return row;
}

/**
 * @param {{rounds: Round[], winners: string[]}} game
 * @param {?Result[]} results null until the game is over
 */
export function logOf({ rounds, winners }, results) {
  const parts = rounds.map((round) =>
    part(`Round ${round.number}`, round.board, round.actions.map(actionRow)),
  );
  if (results === null) return parts;

  const hasWon = (/** @type {Result} */ each) => winners.includes(each.name);
  const rows = [...results.filter(hasWon), ...results.filter((each) => each.result < 0)].map(
    (each) => resultRow(each, hasWon(each)),
  );
  if (rows.length === 0) rows.push(stamp("note-template", { text: "Everybody folded." }));
  return [...parts, part("Result", [], rows)];
}

/**
 * @param {HTMLElement} panel
 * @param {Table} table
 */
export function showLog(panel, table) {
  const results = table.game_over ? table.seats.filter((seat) => seat.in_game) : null;
  const parts = logOf(table, results);
  if (parts.length === 0) parts.push(stamp("note-template", { text: "No cards are dealt yet." }));
  followingEnd(panel, () => panel.replaceChildren(...parts));
}
