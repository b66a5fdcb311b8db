// One seat on the felt.

import { highlight, showCards } from "../shared/cards.js";
import { fromTemplate, setText, showEach, slot } from "../shared/dom.js";
import { dollars, gain, hueOf, percent, shortDollars, stackText } from "../shared/format.js";
import { actionsWithReasons, holdsCards, rulesOf, seatAt } from "../shared/view.js";
import { lastAction, tagsOf } from "./seat_tags.js";

/** @import { Share } from "./showdown.js" */
/** @import { Odds, Seat, Table, View } from "../shared/types.js" */

const LONGEST_AMOUNT = { inRing: "$99,999.99".length, inRows: "$999".length };

/**
 * What lies in front of a seat: its result, its share of a pot, its bet, or its fold or check.
 * @param {Seat | undefined} seat
 * @param {Table} table
 * @param {?Share} share
 * @param {(amount: number) => string} format
 * @returns {[kind: string, text: string]}
 */
function moveOf(seat, table, share, format) {
  if (seat?.result) return [seat.result > 0 ? "win" : "loss", gain(seat.result, format)];
  if (!seat?.in_game) return ["none", ""];
  const action = lastAction(seat, table);
  if (action === "fold") return ["fold", "Fold"];
  if (seat.folded || table.game_over) return ["none", ""];
  if (share?.winners.has(seat.name)) return ["win", format(share.winners.get(seat.name))];
  if (seat.bet) return ["bet", stackText(seat.bet, table, format)];
  return action === "check" && !table.showdown ? ["check", "Check"] : ["none", ""];
}

/**
 * Folded cards leave the felt. They come back if they are shown, as a bot's are after a practice hand.
 * @param {Seat | undefined} seat
 * @param {View} view
 * @returns {(?string)[]}
 */
function cardsOf(seat, { table, you }) {
  if (!seat?.in_game) return [];
  if (!seat.folded) return seat.cards ?? Array(rulesOf(table).hole_cards).fill(null);
  const isRevealed = table.game_over && table.open_cards === false && seat.seat !== you?.seat;
  return ((seat.shown || isRevealed) && seat.cards) || [];
}

/**
 * @param {Seat} seat
 * @param {Table} table
 */
function titleOf(seat, table) {
  const reason = actionsWithReasons(table).findLast((each) => each.player === seat.name)?.reason;
  return `${seat.name}: ${dollars(seat.money)}${reason ? `\n“${reason}”` : ""}`;
}

export class SeatView {
  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.element = fromTemplate("seat-template");
    this.element.dataset.seat = String(number);
    this.element.style.setProperty("--hue", hueOf(number));
    this.cards = slot(this.element, "cards");
    this.plate = slot(this.element, "plate");
    this.move = slot(this.element, "move");
  }

  /**
   * @param {View} view
   * @param {?Share} share
   * @returns {HTMLElement[]} the cards that are new
   */
  show(view, share) {
    const { table, you } = view;
    const seat = seatAt(table, this.number);
    const [isOwn, cards] = [you?.seat === this.number, cardsOf(seat, view)];
    const isAllIn = rulesOf(table).has_blinds && holdsCards(table, seat) && seat.money === 0;
    const winners = table.game_over ? table.winners : [...(share?.winners.keys() ?? [])];
    const classes = {
      "is-to-act": table.to_act === this.number || table.run_twice_asked?.includes(this.number),
      "is-own": isOwn,
      "is-all-in": isAllIn,
      "has-numbered-name": seat?.bot && seat.name.startsWith("Player "),
      "has-many-cards": cards.length > 2,
      "is-folded": seat?.folded,
      "is-winner": seat?.in_game && winners.includes(seat.name),
      "is-paid": seat?.in_game && share?.winners.has(seat.name),
      "has-won-low": share?.half === "low" && share.winners.has(seat?.name),
      "is-out": !seat || (!seat.in_game && (!seat.money || seat.status !== "playing")),
    };
    const names = Object.keys(classes).filter((name) => classes[name]);
    this.element.className = ["seat", ...names].join(" ");

    const longest = LONGEST_AMOUNT[this.element.closest(".is-rows") ? "inRows" : "inRing"];
    const format = (amount) => (dollars(amount).length > longest ? shortDollars : dollars)(amount);
    const stack = seat ? stackText(seat.money, table, seat.money === null ? dollars : format) : "";
    const initial = seat && !classes["has-numbered-name"] && [...seat.name][0];
    setText(slot(this.plate, "avatar"), initial || this.number);
    setText(slot(this.plate, "name"), isOwn ? "You" : (seat?.name ?? "Empty"));
    setText(slot(this.plate, "badge"), seat?.program ? "Bot" : "");
    setText(slot(this.plate, "money"), isAllIn ? "All-in" : stack);
    slot(this.plate, "button").hidden = table.button !== this.number;
    this.plate.title = seat ? titleOf(seat, table) : "";

    const tags = tagsOf(seat, view, { share, isFaceUp: Boolean(cards[0]) });
    showEach(slot(this.element, "tags"), tags, ({ title, ...texts }) =>
      Object.assign(fromTemplate("tag-template", texts), { title }),
    );

    const [kind, text] = moveOf(seat, table, share, format);
    this.move.dataset.kind = kind;
    setText(slot(this.move, "amount"), text);

    this.cards.style.setProperty("--count", String(cards.length || 1));
    const newCards = showCards(this.cards, cards);
    // A hand is not shown as beaten while it may still win a share, or once it has won one.
    const isBeaten = table.game_over && !classes["is-winner"];
    highlight(this.cards, (share && (classes["is-paid"] || isBeaten) && share.cards) || new Set());
    return newCards;
  }

  /** @param {?Odds} odds */
  showEquity(odds) {
    const badge = slot(this.element, "equity");
    const share = odds?.seats.find((each) => each.seat === this.number)?.share;
    badge.hidden = share === undefined;
    if (badge.hidden) return setText(badge, "");
    const equity = percent(share);
    setText(badge, odds.exact || /^[<>]/.test(equity) ? equity : `≈${equity}`);
    badge.title = odds.exact ? `${equity} equity` : `About ${equity} equity, by an estimate`;
    badge.setAttribute("aria-label", badge.title);
    badge.style.setProperty("--share", String(share));
    const isAhead = odds.exact && odds.seats.every((each) => each.share <= share);
    badge.classList.toggle("is-ahead", isAhead);
  }
}
