// The words under a seat: its hand if the viewer can see that, and otherwise what the player is doing.

import { capitalised, ordinal } from "../shared/format.js";
import { handsOf, startingHand } from "../shared/hand_names.js";
import { hasGameToCome, owedBlindChoice, rulesOf } from "../shared/view.js";
import { handOn } from "./showdown.js";

/** @import { Share } from "./showdown.js" */
/** @import { Hand, Seat, Table, View } from "../shared/types.js" */

/** @typedef {Record<string, string | number>} Tag a title, and texts for the template's slots */

const DEAD_MONEY = ["ante", "dead_blind"];
const SHORT_NAMES = { "three of a kind": "trips", "four of a kind": "quads" };
const BET_NAMES = {
  bet: "Bet",
  raise: "Raise",
  small_blind: "Small blind",
  big_blind: "Big blind",
  straddle: "Straddle",
  post: "Posted",
};

/**
 * The last thing that a seat did in this round.
 * @param {Seat} seat
 * @param {Table} table
 */
export function lastAction(seat, table) {
  const actions = seat.in_game ? table.rounds.at(-1).actions : [];
  const own = actions.filter((each) => each.player === seat.name).map((each) => each.action);
  return own.findLast((action) => !DEAD_MONEY.includes(action));
}

/**
 * @param {Seat} seat
 * @param {Table} table
 */
function labelOf(seat, table) {
  const { unit, has_blinds } = rulesOf(table);
  if (seat.status !== "playing") return seat.status === "leaving" ? "Leaving" : "Sitting out";
  const knowsPlace = table.format === "sit_and_go" && !table.tournament;
  if (seat.out_in_game && knowsPlace) return `Finished ${ordinal(seat.place)}`;
  if (seat.out_in_game) return "Out";
  const isWaiting = table.game > 0 && !seat.in_game;
  if (isWaiting && !hasGameToCome(table)) return "";
  if (owedBlindChoice(seat) === "wait") return "Waiting";
  if (isWaiting) return `Next ${unit}`;
  const action = has_blinds && lastAction(seat, table);
  if (action === "muck") return "Mucked";
  if (seat.bet && action in BET_NAMES) return BET_NAMES[action];
  // During a hand, the felt says only what bears on it.
  if (seat.in_game) return "";
  if (seat.seat === table.host) return "Host";
  return seat.bot && !seat.program ? "Bot" : "";
}

/**
 * @param {Hand} hand
 * @param {Table} table
 * @returns {Tag}
 */
function handTag({ rank, hand, low }, table) {
  const { rank_names, numbers_ranks } = rulesOf(table);
  return {
    ...(numbers_ranks && { rankWord: "Rank ", rank: `${rank} · ` }),
    words: capitalised(SHORT_NAMES[rank_names[rank]] ?? rank_names[rank]),
    low: low?.replace(" low", "") ?? "",
    title: capitalised(hand),
  };
}

/**
 * With two boards, the viewer's own seat names both hands. The others have room for one, and name
 * their hand on the board that is being paid.
 * @param {Seat | undefined} seat
 * @param {View} view
 * @param {{share: ?Share, isFaceUp: boolean}} now
 * @returns {Tag[]}
 */
export function tagsOf(seat, { table, you }, { share, isFaceUp }) {
  if (!seat) return [];
  const plain = (words) => (words ? [{ words, title: "" }] : []);
  if (!isFaceUp || seat.folded) return plain(labelOf(seat, table));
  if (table.board.length === 0) {
    const isStraddling = lastAction(seat, table) === "straddle" && seat.bet > 0;
    return plain(isStraddling ? BET_NAMES.straddle : startingHand(seat));
  }
  if (!seat.hand) return plain(labelOf(seat, table)); // only their code can name some house hands
  const hands = handsOf(table, seat);
  if (hands.length === 1 && share?.board && seat.second?.hand === "") return [];
  if (hands.length === 1) return [handTag(seat, table)];
  if (share && table.showdown) return [handTag(handOn(seat, share.board), table)];
  if (seat.seat !== you?.seat) return [];
  return hands.map((hand, board) => ({ ...handTag(hand, table), board: board + 1 }));
}
