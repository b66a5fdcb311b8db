// The odds that the socket sends soon after an update, shown while they fit the table.

import { byId } from "../shared/dom.js";

/** @import { Scene } from "../shared/scene.js" */
/** @import { Odds, Table } from "../shared/types.js" */

// Old odds stay this long, so that the numbers change without a blink.
const GRACE_MS = 300;

export class LiveOdds {
  #scene;
  /** @type {?(Odds & {game: number, board: string[]})} */
  #latest = JSON.parse(byId("first-odds").textContent);
  /** @type {number | undefined} */
  #timer;
  #shownGame = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /** @param {Odds & {game: number, board: string[]}} odds */
  take(odds) {
    this.#latest = odds;
  }

  /** @param {Table} table */
  show(table) {
    clearTimeout(this.#timer);
    const odds = this.#fits(table) ? this.#latest : null;
    const mayWait = table.game === this.#shownGame && !table.game_over;
    // A number must not give away a card that is still turning over.
    const turning = byId("board")
      .getAnimations({ subtree: true })
      .map((each) => each.effect.getComputedTiming().endTime - each.currentTime);
    const wait = Math.max(odds ? 0 : GRACE_MS, ...turning);
    if (mayWait && wait) this.#timer = setTimeout(() => this.#scene.showOdds(table, odds), wait);
    else this.#scene.showOdds(table, odds);
    this.#shownGame = table.game;
  }

  /** @param {Table} table */
  #fits({ game, board, seats }) {
    const odds = this.#latest;
    const stillIn = seats.filter((seat) => seat.in_game && !seat.folded);
    return (
      odds?.game === game &&
      odds.board.length === board.length &&
      odds.seats.length === stillIn.length
    );
  }
}
