// The odds that the socket sends soon after an update. They are shown while they match the table.

import { byId, readJson } from "../shared/dom.js";

/** @import { Scene } from "../felt/scene.js" */
/** @import { Odds, Table } from "../shared/types.js" */

// Outdated odds stay this long, so that the numbers change without a blink.
const GRACE_MS = 300;

/** @type {?(Odds & {game: number, board: string[]})} */
let latest = readJson("first-odds");
let timer = 0;
let shownGame = 0;

/** @param {typeof latest} odds */
export function setOdds(odds) {
  latest = odds;
}

/**
 * @param {Scene} scene
 * @param {Table} table
 */
export function showOdds(scene, table) {
  clearTimeout(timer);
  const odds = matchesLatest(table) ? latest : null;
  const mayWait = table.game === shownGame && !table.game_over && table.winners.length === 0;
  // The odds must not give away a card that is still turning over.
  const turning = byId("boards")
    .getAnimations({ subtree: true })
    .map((each) => each.effect.getComputedTiming().endTime - each.currentTime);
  const wait = Math.max(odds ? 0 : GRACE_MS, ...turning);
  if (mayWait && wait) timer = setTimeout(() => scene.showOdds(table, odds), wait);
  else scene.showOdds(table, odds);
  shownGame = table.game;
}

/** @param {Table} table */
function matchesLatest({ game, board, seats }) {
  const stillIn = seats.filter((seat) => seat.in_game && !seat.folded).length;
  return (
    latest?.game === game && latest.board.length === board.length && latest.seats.length === stillIn
  );
}
