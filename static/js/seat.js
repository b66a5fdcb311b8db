// One seat on the felt.

import { highlight, showCards } from "./cards.js";
import { setText, slot, stamp } from "./dom.js";
import { fitsOval, placeSeat } from "./places.js";
import { capitalised, dollars, gain, hueOf, rankName, shortDollars } from "./words.js";

/** @import { Seat, Table } from "./types.js" */

/**
 * What lies in front of a seat: its result, its bet, or its fold.
 * @param {Seat} [seat]
 * @returns {[kind: string, text: string]}
 */
function moveOf(seat) {
  if (seat?.result) return [seat.result > 0 ? "win" : "loss", gain(seat.result, shortDollars)];
  if (seat?.folded) return ["fold", "Fold"];
  if (seat?.bet) return ["bet", shortDollars(seat.bet)];
  return ["none", ""];
}

export class SeatView {
  /**
   * @param {number} number
   * @param {number} count the seats at the table
   */
  constructor(number, count) {
    this.number = number;
    const isOval = fitsOval(count);
    this.mostBesideName = isOval ? 9_999 : 99;
    this.mostInFull = isOval ? 9_999_999 : 999_999;
    this.element = stamp("seat-template", { avatar: number });
    this.element.dataset.seat = String(number);
    this.element.style.setProperty("--hue", hueOf(number));
    placeSeat(this.element, number, count);
    this.cards = slot(this.element, "cards");
    this.plate = slot(this.element, "plate");
    this.move = slot(this.element, "move");
  }

  /**
   * @param {Table} table
   * @param {Set<string>} winningCards
   * @returns {HTMLElement[]} the cards that are new
   */
  show(table, winningCards) {
    const seat = table.seats.find((each) => each.seat === this.number);
    const { classList } = this.element;
    classList.toggle("is-to-act", table.to_act === this.number);
    classList.toggle("is-rich", seat?.money > this.mostBesideName);
    classList.toggle("is-folded", Boolean(seat?.folded));
    classList.toggle("is-winner", table.winners.includes(seat?.name));
    classList.toggle("is-out", !seat || (!seat.in_game && seat.out_in_game !== null));

    setText(slot(this.plate, "name"), seat?.name ?? "Empty");
    const format = seat?.money > this.mostInFull ? shortDollars : dollars;
    setText(slot(this.plate, "money"), seat ? format(seat.money) : "");
    this.plate.title = seat ? `${seat.name}: ${dollars(seat.money)}` : "";
    this.#showTag(seat);

    const [kind, text] = moveOf(seat);
    this.move.dataset.kind = kind;
    setText(slot(this.move, "amount"), text);

    const newCards = showCards(this.cards, seat?.in_game ? (seat.cards ?? [null, null]) : []);
    highlight(this.cards, winningCards);
    return newCards;
  }

  /** @param {Seat} [seat] */
  #showTag(seat) {
    const tag = slot(this.element, "tag");
    if (seat && seat.rank !== null) {
      const text = `${seat.rank} · ${capitalised(rankName(seat.rank))}`;
      tag.replaceChildren(stamp("rank-word-template"), text);
      tag.title = capitalised(seat.hand);
    } else {
      setText(tag, seat?.out_in_game ? `Out in game ${seat.out_in_game}` : "");
      tag.title = "";
    }
  }
}
