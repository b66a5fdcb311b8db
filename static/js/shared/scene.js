// The felt: seats, board and caption. The view decides what is shown; events only animate it.

import { Animations } from "./animation.js";
import { showCaption, winningCardsOf } from "./caption.js";
import { highlight, showCards } from "./cards.js";
import { byId } from "./dom.js";
import { SeatView } from "./seat.js";
import { layOut } from "./seat_layout.js";
import { isShutOut, RULES, seatAt } from "./view.js";

/** @import { Odds, Table, TableEvent, View } from "./types.js" */

const ACTIONS = ["fold", "check", "call", "bet", "raise", "post"];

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
    const winningCards = winningCardsOf(table);
    const seatCards = this.#seats.flatMap((seat) => seat.show(view, winningCards));
    const boardCards = showCards(this.#board, table.board);
    highlight(this.#board, winningCards);
    showCaption(view);

    const secondsPerStep = table.status === "paused" ? 1 : table.pace / table.speed;
    if (events.length > 0 && Animations.isWanted(secondsPerStep)) {
      const animations = new Animations(this.#element, secondsPerStep);
      const isDeal = events.some((event) => event.type === "deal");
      if (isDeal) animations.deal(seatCards, this.#board);
      else animations.turnOver(seatCards);
      animations.turnOver(boardCards, { oneByOne: table.showdown });
      for (const event of events) this.#moveChips(event, animations);
      this.#sweepBets(table, animations);
      animations.start();
    }
    this.#before = table;
  }

  /**
   * @param {Table} table
   * @param {?Odds} odds
   */
  showOdds(table, odds) {
    const isDecided =
      table.game_over || (table.showdown && table.board.length === RULES.board_cards);
    for (const seat of this.#seats) seat.showEquity(isDecided ? null : odds);
  }

  #layOut() {
    const seats = this.#seats.map((seat) => seat.element);
    layOut(this.#element, seats, byId("stage").getBoundingClientRect(), this.#nearestSeat);
  }

  /**
   * @param {TableEvent} event
   * @param {Animations} animations
   */
  #moveChips(event, animations) {
    const pot = this.#headline;
    const seat = this.#seats[event.seat - 1];
    if (ACTIONS.includes(event.type)) {
      animations.slide(seat.move, seat.plate);
    } else if (event.type === "win" || event.type === "award") {
      animations.sendChips(pot, seat.plate, { count: 6, after: 1 });
    }
  }

  /**
   * @param {Table} table
   * @param {Animations} animations
   */
  #sweepBets(table, animations) {
    for (const { seat, bet } of this.#before.seats) {
      const isSwept = bet > 0 && seatAt(table, seat)?.bet === 0;
      if (isSwept) animations.sendChips(this.#seats[seat - 1].move, this.#headline);
    }
  }
}
