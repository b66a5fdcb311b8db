// Puts into words the hands that the server has ranked.

import { capitalised } from "./format.js";
import { rulesOf } from "./view.js";

/** @import { Hand, Table, View } from "./types.js" */

/**
 * @param {Table} table
 * @param {number} board from 0
 */
export function boardName({ ran_twice }, board) {
  return `${["first", "second"][board]} ${ran_twice ? "run" : "board"}`;
}

/**
 * A player's hand on each board that has its own cards.
 * @param {Table} table
 * @param {Hand & {second?: Hand}} player a seat, or `you`
 */
export function handsOf({ boards }, player) {
  const isSplit = player.second?.hand && String(boards[0]) !== String(boards[1]);
  return isSplit ? [player, player.second] : [player];
}

/**
 * "QJ suited" or "Pocket 99". Three or four cards have no such name.
 * @param {Hand} hand
 */
export function startingHand({ cards, best_five, hand }) {
  if (best_five.length === 5) return capitalised(hand);
  if (cards.length !== 2 || best_five.length !== 2) return "";
  const [high, low] = best_five;
  if (high[0] === low[0]) return `Pocket ${high[0]}${low[0]}`;
  return `${high[0]}${low[0]} ${high[1] === low[1] ? "suited" : "offsuit"}`;
}

/**
 * Such as "Two pair, nines and fours · 8-4-3-2-A low". With two boards, "1: One pair · 2: Flush".
 * @param {View} view
 */
export function ownHand({ table, you }) {
  if (!you?.hand) return "";
  if (table.board.length === 0) return startingHand(you);
  const withLow = (high, { low }, separator) => capitalised(low ? high + separator + low : high);
  const hands = handsOf(table, you);
  if (hands.length === 1) return withLow(you.hand, you, " · ");
  const { rank_names } = rulesOf(table);
  const onBoard = (hand, board) => `${board + 1}: ${withLow(rank_names[hand.rank], hand, ", ")}`;
  return hands.map(onBoard).join(" · ");
}
