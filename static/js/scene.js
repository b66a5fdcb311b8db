// The felt: seats, board and caption. The view decides what is shown; events only set it moving.

import { highlight, showCards } from "./cards.js";
import { byId, setText } from "./dom.js";
import { Motion } from "./motion.js";
import { fitsOval } from "./places.js";
import { SeatView } from "./seat.js";
import { capitalised, dollars, isolated, outcome } from "./words.js";

/** @import { Table, TableEvent } from "./types.js" */

const MOST_SEATS_WITH_LARGE_CARDS = { oval: 6, grid: 12 };

/** @param {Table} table */
function winnersOf(table) {
  return table.seats.filter((seat) => table.winners.includes(seat.name));
}

/**
 * @param {Table} table
 * @returns {[headline: string, detail: string]}
 */
function captionOf(table) {
  if (table.game === 0) {
    return table.status === "waiting"
      ? ["Waiting to start", "The host starts the table"]
      : ["Shuffling…", `${table.seats.length} players are seated`];
  }
  if (table.game_over) return resultOf(table);
  const toAct = table.seats.find((seat) => seat.seat === table.to_act);
  const turn = toAct ? `${isolated(toAct.name)} to act` : "everybody has acted";
  return [`Pot ${dollars(table.pot)}`, `Round ${table.rounds.length} · ${turn}`];
}

/**
 * @param {Table} table
 * @returns {[headline: string, detail: string]}
 */
function resultOf(table) {
  const winners = winnersOf(table);
  const won = winners.reduce((sum, seat) => sum + seat.result, 0);
  const headline = outcome(table.winners, won);
  if (winners.length === 0) return [headline, "Everybody folded"];
  return [headline, table.showdown ? capitalised(winners[0].hand) : "Everybody else folded"];
}

export class Scene {
  #element = byId("scene");
  #board = byId("board");
  #headline = byId("headline");
  /** @type {SeatView[]} */
  #seats;
  /** @type {Table} */
  #before;

  /** @param {Table} table */
  constructor(table) {
    const count = table.n_player;
    this.#seats = Array.from({ length: count }, (_, index) => new SeatView(index + 1, count));
    byId("seats").replaceChildren(...this.#seats.map((seat) => seat.element));
    const layout = fitsOval(count) ? "oval" : "grid";
    this.#element.classList.add(`is-${layout}`);
    this.#element.classList.toggle("is-roomy", count <= MOST_SEATS_WITH_LARGE_CARDS[layout]);
    this.#before = table;
  }

  /**
   * @param {Table} table
   * @param {TableEvent[]} events
   */
  show(table, events) {
    if (table.game !== this.#before.game) {
      // Even a card that happens to be the same as last game's is dealt anew.
      for (const holder of [this.#board, ...this.#seats.map((seat) => seat.cards)]) {
        holder.replaceChildren();
      }
    }
    const winningCards = new Set(winnersOf(table).flatMap((seat) => seat.best_five ?? []));
    const seatCards = this.#seats.flatMap((seat) => seat.show(table, winningCards));
    const boardCards = showCards(this.#board, table.board);
    highlight(this.#board, winningCards);

    const [headline, detail] = captionOf(table);
    setText(this.#headline, headline);
    setText(byId("detail"), detail);
    setText(
      byId("announcer"),
      table.game_over ? `Game ${table.game}: ${headline}. ${detail}.` : "",
    );
    this.#headline.classList.toggle("is-win", table.winners.length > 0);

    const secondsPerStep = table.status === "paused" ? 1 : table.pace / table.speed;
    if (events.length > 0 && Motion.isWanted(secondsPerStep)) {
      const motion = new Motion(this.#element, secondsPerStep);
      const isDeal = events.some((event) => event.type === "deal");
      if (isDeal) motion.deal(seatCards, this.#board);
      else motion.turnOver(seatCards);
      motion.turnOver(boardCards);
      for (const event of events) this.#moveChips(event, motion);
    }
    this.#before = table;
  }

  /**
   * @param {TableEvent} event
   * @param {Motion} motion
   */
  #moveChips(event, motion) {
    const pot = this.#headline;
    const seat = this.#seats[event.seat - 1];
    if (event.type === "bet" || event.type === "fold") {
      motion.slide(seat.move, seat.plate);
    } else if (event.type === "win") {
      motion.sendChips(pot, seat.plate, { count: 6, after: 1 });
    } else if (event.type === "round" || event.type === "game_over") {
      for (const bettor of this.#before.seats.filter((each) => each.bet > 0)) {
        motion.sendChips(this.#seats[bettor.seat - 1].move, pot);
      }
    }
  }
}
