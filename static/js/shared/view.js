// What a view says about the person who is looking at it.

/** @import { Seat, Table, View } from "./types.js" */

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
  return !may_watch; // a replay's views do not say
}

/**
 * Once the last game is dealt, no player and no money can come to the table.
 * @param {Table} table
 */
export function hasGameToCome({ status, last_game, game, n_games }) {
  return status !== "finished" && !last_game && game !== n_games;
}

/**
 * Whether they lost all their money here, and cannot bring more.
 * @param {View} view
 */
export function isOutForGood({ table, left_with }) {
  return left_with === 0 && !table.rebuys;
}

/** @param {View} view */
export function canSit(view) {
  const { table, you, is_removed } = view;
  const isOpen = table.free_seats > 0 && !table.locked && hasGameToCome(table);
  return isOpen && !you && !is_removed && !isOutForGood(view);
}

/**
 * The number of the latest game that has a replay, or 0.
 * @param {Table} table
 */
export function lastFinished({ game, game_over }) {
  return game_over ? game : Math.max(0, game - 1);
}

/**
 * @param {string} tableId
 * @param {number} game
 */
export function replayUrl(tableId, game) {
  return `/tables/${tableId}/games/${game}/`;
}

/**
 * Those of the latest game that came with a reason. A muted seat's are left out.
 * @param {Table} table
 */
export function reasonedActions({ rounds, seats }) {
  const isMuted = (name) => seats.some((seat) => seat.muted && seat.name === name);
  const actions = rounds.flatMap((round) => round.actions);
  return actions.filter(({ player, reason }) => reason && !isMuted(player));
}
