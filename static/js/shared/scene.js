// The felt: seats, board and caption. The view decides what is shown; events only set it moving.

import { Motion } from "./animation.js";
import { captionOf, potLabels, winnersOf } from "./caption.js";
import { highlight, showCards } from "./cards.js";
import { byId, setText } from "./dom.js";
import { SeatView } from "./seat.js";
import { layOut } from "./seat_layout.js";
import { showStakes } from "./stakes.js";
import { isShutOut, seatAt } from "./view.js";

/** @import { Odds, Table, TableEvent, View } from "./types.js" */

const MOVES = ["fold", "check", "call", "bet", "raise", "post"];

export class Scene {
  #element = byId("scene");
  #board = byId("board");
  #headline = byId("headline");
  /** @type {SeatView[]} */
  #seats;
  /** @type {Table} */
  #before;

  #nearestSeat = 1;

  /** @param {View} view */
  constructor({ table }) {
    this.#seats = Array.from({ length: table.n_player }, (_, index) => new SeatView(index + 1));
    byId("seats").replaceChildren(...this.#seats.map((seat) => seat.element));
    this.#before = table;
    this.#layOut();
    new ResizeObserver(() => this.#layOut()).observe(byId("stage"));
  }

  /**
   * @param {View} view
   * @param {TableEvent[]} events
   */
  show(view, events) {
    const { table, you } = view;
    if (you && you.seat !== this.#nearestSeat) {
      this.#nearestSeat = you.seat;
      this.#layOut();
    }
    byId("seats").hidden = isShutOut(view);
    if (table.game !== this.#before.game) {
      // Even a card that happens to be the same as last game's is dealt anew.
      for (const holder of [this.#board, ...this.#seats.map((seat) => seat.cards)]) {
        holder.replaceChildren();
      }
    }
    const winningCards = new Set(winnersOf(table).flatMap((seat) => seat.best_five ?? []));
    const seatCards = this.#seats.flatMap((seat) => seat.show(view, winningCards));
    const boardCards = showCards(this.#board, table.board);
    highlight(this.#board, winningCards);

    const [headline, detail] = captionOf(view);
    setText(this.#headline, headline);
    setText(byId("detail"), detail);
    this.#headline.classList.toggle("is-win", table.winners.length > 0);
    byId("pots")?.replaceChildren(...potLabels(table));
    showStakes(table);

    const secondsPerStep = table.status === "paused" ? 1 : table.pace / table.speed;
    if (events.length > 0 && Motion.isWanted(secondsPerStep)) {
      const motion = new Motion(this.#element, secondsPerStep);
      const isDeal = events.some((event) => event.type === "deal");
      if (isDeal) motion.deal(seatCards, this.#board);
      else motion.turnOver(seatCards);
      motion.turnOver(boardCards, { oneByOne: table.showdown });
      for (const event of events) this.#moveChips(event, motion);
      this.#sweepBets(table, motion);
      motion.start();
    }
    this.#before = table;
  }

  /**
   * @param {Table} table
   * @param {?Odds} odds
   */
  showOdds(table, odds) {
    const isDecided = table.game_over || (table.showdown && table.board.length === 5);
    for (const seat of this.#seats) seat.showChance(isDecided ? null : odds);
  }

  #layOut() {
    const seats = this.#seats.map((seat) => seat.element);
    layOut(this.#element, seats, byId("stage").getBoundingClientRect(), this.#nearestSeat);
  }

  /**
   * @param {TableEvent} event
   * @param {Motion} motion
   */
  #moveChips(event, motion) {
    const pot = this.#headline;
    const seat = this.#seats[event.seat - 1];
    if (MOVES.includes(event.type)) {
      motion.slide(seat.move, seat.plate);
    } else if (event.type === "win" || event.type === "award") {
      motion.sendChips(pot, seat.plate, { count: 6, after: 1 });
    }
  }

  /**
   * @param {Table} table
   * @param {Motion} motion
   */
  #sweepBets(table, motion) {
    for (const { seat, bet } of this.#before.seats) {
      const isSwept = bet > 0 && seatAt(table, seat)?.bet === 0;
      if (isSwept) motion.sendChips(this.#seats[seat - 1].move, this.#headline);
    }
  }
}
