// Questions about a view: what the server tells one viewer of a table.

import { readJson } from "./dom.js";

/** @import { HouseRules, Pot, Rules, Seat, Table, View } from "./types.js" */

/** @type {Record<string, Rules>} */
const VARIANTS = readJson("rules");

/**
 * Facts about a variant. They come with the page, and a view only names the variant in play.
 * House rules can change while a page is open, so a view has their outline.
 * @param {{rules: string, house_rules?: HouseRules}} game a table, its next game, or a game record
 * @returns {Rules}
 */
export function rulesOf({ rules, house_rules }) {
  if (!house_rules) return VARIANTS[rules];
  const { bases, label, hole_cards, streets, own } = house_rules;
  return {
    ...VARIANTS[bases[0]],
    label,
    hole_cards,
    board_cards: streets.reduce((sum, [, cards]) => sum + cards, 0),
    has_low: own.includes("low") || bases.some((base) => VARIANTS[base].has_low),
  };
}

/**
 * @param {Table} table
 * @param {?number} [number]
 * @returns {Seat | undefined}
 */
export function seatAt(table, number) {
  return table.seats.find((seat) => seat.seat === number);
}

/** @param {View} view */
export function ownSeat({ table, you }) {
  return seatAt(table, you?.seat);
}

/**
 * @param {Table} table
 * @param {Seat} [seat]
 */
export function holdsCards(table, seat) {
  return Boolean(seat?.in_game) && !table.game_over;
}

/** @param {View} view */
export function isShutOut({ may_watch = true }) {
  return !may_watch; // a replay's views lack the field
}

/** Whether a player who owes a blind will "post" it or "wait" for the big blind. @param {Seat} seat */
export function owedBlindChoice({ big_blind_owed, small_blind_owed }) {
  return big_blind_owed ?? small_blind_owed;
}

/**
 * A player who wins both halves of a hi-lo pot is named once.
 * @param {Pot} pot
 * @param {"high" | "low"} [half]
 */
export function namesOfWinners({ winners }, half) {
  const shares = winners.filter((winner) => !half || winner.half === half);
  return [...new Set(shares.map((winner) => winner.player))];
}

/**
 * Once the last game is dealt, no player and no money can come to the table.
 * @param {Table} table
 */
export function hasGameToCome({ status, last_game, game, n_games }) {
  return status !== "finished" && !last_game && game !== n_games;
}

/**
 * Whether the viewer lost all their money here, and cannot bring more.
 * @param {View} view
 */
export function isOutForGood({ table, left_with }) {
  return left_with === 0 && !table.rebuys;
}

/** @param {View} view */
function isWelcome(view) {
  const { table, you, is_removed } = view;
  if (table.tournament) return false; // its page takes the entries
  return !table.locked && hasGameToCome(table) && !you && !is_removed && !isOutForGood(view);
}

/** @param {View} view */
export function canSit(view) {
  return isWelcome(view) && view.table.free_seats > 0;
}

/** Only a cash game's seats come free often enough to wait for. @param {View} view */
export function canJoinWaitingList(view) {
  const { format, free_seats, waiting_list } = view.table;
  return isWelcome(view) && !free_seats && format === "cash" && Boolean(waiting_list);
}

/** Whether the viewer waits for the host, or for a seat. @param {View} view */
export function hasOpenRequest({ request }) {
  return ["asked", "approved", "listed"].includes(request?.status);
}

/** @param {View} view */
export function isAskedToRunTwice({ table, you }) {
  return table.status === "running" && table.run_twice_asked.includes(you?.seat);
}

/**
 * The number of the latest game that has a replay, or 0.
 * @param {Table} table
 */
export function lastFinished({ game, game_over }) {
  return game_over ? game : Math.max(0, game - 1);
}

/**
 * The latest game's actions for which a bot gave a reason, unless its seat is muted.
 * @param {Table} table
 */
export function actionsWithReasons({ rounds, seats }) {
  const isMuted = (name) => seats.some((seat) => seat.muted && seat.name === name);
  const actions = rounds.flatMap((round) => round.actions);
  return actions.filter(({ player, reason }) => reason && !isMuted(player));
}
