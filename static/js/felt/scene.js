// The felt: seats, boards and words. The view decides what is shown; events only animate it.

import { byId } from "../shared/dom.js";
import { isShutOut, rulesOf, seatAt } from "../shared/view.js";
import { Animations } from "./animation.js";
import { clearBoards, showBoards } from "./boards.js";
import { showCaption } from "./caption.js";
import { showGameSign } from "./game_sign.js";
import { SeatView } from "./seat.js";
import { layOut } from "./seat_layout.js";
import { latestShare } from "./showdown.js";

/** @import { Odds, Table, TableEvent, View } from "../shared/types.js" */

const ACTIONS = ["fold", "check", "call", "bet", "raise", "post"];

export class Scene {
  #element = byId("scene");
  #headline = byId("headline");
  /** @type {SeatView[]} */
  #seats = [];
  /** @type {Table} */
  #before;
  #nearestSeat = 1;
  #isNewGame = false;

  /** @param {View} view */
  constructor(view) {
    this.#before = view.table;
    this.#arrangeSeats(view);
    new ResizeObserver(() => this.#layOut()).observe(byId("stage"));
  }

  /**
   * @param {View} view
   * @param {TableEvent[]} events
   */
  show(view, events) {
    const { table } = view;
    this.#arrangeSeats(view);
    byId("seats").hidden = isShutOut(view);
    if (table.game !== this.#before.game) {
      this.#isNewGame = this.#before.game > 0 && table.title !== this.#before.title;
      // Even a card that happens to be the same as last hand's is dealt anew.
      clearBoards();
      for (const seat of this.#seats) seat.cards.replaceChildren();
    }
    const share = latestShare(table);
    const seatCards = this.#seats.flatMap((seat) => seat.show(view, share));
    const boardCards = showBoards(table, share);
    showCaption(view);
    showGameSign(table, this.#isNewGame);

    const secondsPerStep = table.status === "paused" ? 1 : table.pace / table.speed;
    if (events.length > 0 && Animations.isWanted(secondsPerStep)) {
      const animations = new Animations(this.#element, secondsPerStep);
      const isDeal = events.some((event) => event.type === "deal");
      if (isDeal) animations.deal(seatCards, byId("boards"));
      else animations.turnOver(seatCards);
      animations.turnOver(boardCards, { oneByOne: table.showdown && boardCards.length <= 3 });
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
      table.game_over || (table.showdown && table.board.length === rulesOf(table).board_cards);
    for (const seat of this.#seats) seat.showEquity(isDecided ? null : odds);
  }

  /** The host can change the number of seats, and the viewer's is at the bottom. @param {View} view */
  #arrangeSeats({ table, you }) {
    const count = Math.max(table.n_player, ...table.seats.map(({ seat }) => seat));
    const nearest = you?.seat ?? Math.min(this.#nearestSeat, count);
    if (count === this.#seats.length && nearest === this.#nearestSeat) return;
    this.#nearestSeat = nearest;
    this.#seats = Array.from({ length: count }, (_, at) => this.#seats[at] ?? new SeatView(at + 1));
    byId("seats").replaceChildren(...this.#seats.map((seat) => seat.element));
    this.#layOut();
  }

  #layOut() {
    const stage = byId("stage").getBoundingClientRect();
    const seats = this.#seats.map((seat) => seat.element);
    if (stage.width > 0 && stage.height > 0) layOut(this.#element, seats, stage, this.#nearestSeat);
  }

  /**
   * @param {TableEvent} event
   * @param {Animations} animations
   */
  #moveChips(event, animations) {
    const pot = this.#headline;
    const seat = this.#seats[event.seat - 1];
    if (!seat) return;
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
