// A game in writing: each round's actions, then the pots and the result.

import { showCards } from "./cards.js";
import { followingEnd, slot, stamp } from "./dom.js";
import { capitalised, deed, dollars, gain, rankName } from "./words.js";

/** @import { Action, Pot, Round, Table } from "./types.js" */

/** @typedef {{name: string, cards: ?string[], hand: ?string, result: number}} Result */

const WITH_WEIGHT = ["bet", "call", "raise"];

/**
 * @param {string} title
 * @param {string[]} board
 * @param {HTMLElement[]} rows
 */
function part(title, board, rows) {
  const element = stamp("log-part-template", { title: capitalised(title) });
  showCards(slot(element, "board"), board);
  element.append(...rows);
  return element;
}

/**
 * @param {Action} action
 * @param {boolean} namesRank the classic game goes by their numbers
 */
function actionRow({ player, action, amount, rank, reason, all_in }, namesRank) {
  const row = stamp("log-row-template", {
    name: player,
    hand: rank === null ? "" : (namesRank ? `rank ${rank}, ` : "") + rankName(rank),
    move: deed(action, amount) + (all_in ? ", all-in" : ""),
  });
  slot(row, "move").classList.toggle("muted", !WITH_WEIGHT.includes(action));
  if (reason) row.append(stamp("log-reason-template", { reason }));
  return row;
}

/**
 * The side pots first, as they are awarded.
 * @param {Pot[]} pots
 */
function potRows(pots) {
  return [...pots].reverse().flatMap(({ name: hand, winners }) =>
    winners.map(({ player, amount }) => {
      const row = stamp("log-row-template", {
        name: player,
        hand,
        move: `wins ${dollars(amount)}`,
      });
      slot(row, "move").classList.add("good");
      return row;
    }),
  );
}

/**
 * @param {Result} result
 * @param {boolean} saysWins
 */
function resultRow({ name, cards, hand, result }, saysWins) {
  const move = saysWins ? `wins ${dollars(result)}` : gain(result);
  const row = stamp("log-row-template", { name, hand: hand ?? "", move });
  showCards(slot(row, "cards"), cards ?? []);
  slot(row, "move").classList.toggle("good", saysWins || result > 0);
  return row;
}

/**
 * @param {{rounds: Round[], winners: string[], pots?: Pot[], stakes?: ?object}} game
 * @param {?Result[]} results null until the game is over
 */
export function logOf({ rounds, winners, pots = [], stakes }, results) {
  const isClassic = !stakes;
  const parts = rounds.map(({ name, board, actions }) => {
    const rows = actions.map((action) => actionRow(action, isClassic));
    return part(name, board, rows);
  });
  const awards = potRows(pots);
  if (awards.length > 0) parts.push(part(pots.length > 1 ? "Pots" : "Pot", [], awards));
  if (results === null) return parts;

  const hasWon = (/** @type {Result} */ each) => winners.includes(each.name);
  const losers = results.filter((each) => !hasWon(each) && each.result !== 0);
  const rows = [...results.filter(hasWon), ...losers].map((each) =>
    resultRow(each, isClassic && hasWon(each)),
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
