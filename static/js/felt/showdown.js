// The share of a pot that has just been paid: one half of one board of one pot.

import { rulesOf } from "../shared/view.js";

/** @import { Hand, Pot, Seat, Table } from "../shared/types.js" */

/**
 * @typedef {object} Share
 * @property {Pot} [pot] the classic game has none
 * @property {number} board
 * @property {"high" | "low"} half
 * @property {Map<string, ?number>} winners what each was paid, by name
 * @property {number} amount
 * @property {Set<string>} cards those that won it
 */

/**
 * @param {Seat} seat
 * @param {number} board
 * @returns {Hand}
 */
export function handOn(seat, board) {
  return (board > 0 && seat.second) || seat;
}

/**
 * Side pots are paid first, so the first pot with winners is the latest.
 * @param {Table} table
 * @returns {?Share}
 */
export function latestShare(table) {
  const pot = table.pots.find(({ winners }) => winners.length > 0);
  if (!pot && table.winners.length === 0) return null;
  const { board = 0, half = "high" } = pot?.winners.at(-1) ?? {};
  const paid = pot?.winners.filter((each) => each.board === board && each.half === half);
  const winners = new Map(
    paid?.map((each) => [each.player, each.amount]) ?? table.winners.map((name) => [name, null]),
  );
  const hands = table.seats
    .filter((seat) => table.showdown && seat.in_game && winners.has(seat.name))
    .map((seat) => handOn(seat, board));
  return {
    pot,
    board,
    half,
    winners,
    amount: paid?.reduce((sum, each) => sum + each.amount, 0) ?? table.won,
    cards: new Set(
      hands.flatMap((hand) => (half === "low" ? hand.low_five : hand.best_five) ?? []),
    ),
  };
}

/**
 * "high" or "low", "no low" if the high hand takes both halves, and "" in a game without a low.
 * @param {Table} table
 * @param {Share} share
 */
export function halfName(table, { pot, board, half }) {
  if (!rulesOf(table).has_low) return "";
  const hasLow = (seat) => pot.players.includes(seat.name) && handOn(seat, board).low;
  return half === "low" || table.seats.some(hasLow) ? half : "no low";
}

/** How many shares have been paid. @param {Table} table */
export function sharesPaid({ pots }) {
  const shares = pots.flatMap(({ name, winners }) =>
    winners.map(({ board, half }) => `${name} ${board} ${half}`),
  );
  return new Set(shares).size;
}
