// One seat on the felt.

import { highlight, showCards } from "./cards.js";
import { fromTemplate, setText, slot } from "./dom.js";
import { capitalised, dollars, gain, hueOf, ordinal, percent, shortDollars } from "./format.js";
import { actionsWithReasons, holdsCards, owedBlindChoice, RULES, seatAt } from "./view.js";

/** @import { Odds, Seat, Table, View } from "./types.js" */

const LONGEST_BESIDE_AVATAR = "$9,999".length;
const FACE_DOWN = Array(RULES.hole_cards).fill(null);
const DEAD_MONEY = ["ante", "dead_blind"];
const LAST_ACTIONS = {
  call: "Call",
  bet: "Bet",
  raise: "Raise",
  small_blind: "Small blind",
  big_blind: "Big blind",
  post: "Posted",
  muck: "Mucked",
};

/**
 * The last thing that a seat did in this round.
 * @param {Seat} seat
 * @param {Table} table
 */
function lastAction(seat, table) {
  const actions = seat.in_game ? table.rounds.at(-1).actions : [];
  const own = actions.filter((each) => each.player === seat.name).map((each) => each.action);
  return own.findLast((action) => !DEAD_MONEY.includes(action));
}

/**
 * What lies in front of a seat: its result, its bet, or its fold or check.
 * @param {Seat | undefined} seat
 * @param {Table} table
 * @returns {[kind: string, text: string]}
 */
function moveOf(seat, table) {
  if (seat?.result) return [seat.result > 0 ? "win" : "loss", gain(seat.result, shortDollars)];
  if (seat?.folded) return ["fold", "Fold"];
  if (seat?.bet) return ["bet", shortDollars(seat.bet)];
  const hasChecked = seat && !table.game_over && lastAction(seat, table) === "check";
  return hasChecked ? ["check", "Check"] : ["none", ""];
}

/**
 * The tag under a seat whose hand the viewer cannot see.
 * @param {Seat | undefined} seat
 * @param {Table} table
 */
function labelOf(seat, table) {
  if (!seat) return "";
  if (seat.status !== "playing") return seat.status === "leaving" ? "Leaving" : "Sitting out";
  if (seat.out_in_game && table.format === "sit_and_go") return `Finished ${ordinal(seat.place)}`;
  if (seat.out_in_game) return `Out in game ${seat.out_in_game}`;
  if (owedBlindChoice(seat) === "wait") return "Waiting";
  if (table.game > 0 && !seat.in_game) return "Next game";
  const action = RULES.has_blinds && lastAction(seat, table);
  if (action === "muck" || (seat.bet && action in LAST_ACTIONS)) return LAST_ACTIONS[action];
  if (seat.seat === table.host) return "Host";
  return seat.bot && !seat.program ? "Bot" : "";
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
   * @param {Set<string>} winningCards
   * @returns {HTMLElement[]} the cards that are new
   */
  show({ table, you }, winningCards) {
    const seat = seatAt(table, this.number);
    const isAllIn = RULES.has_blinds && holdsCards(table, seat) && seat.money === 0;
    const classes = {
      "is-to-act": table.to_act === this.number,
      "is-own": you?.seat === this.number,
      "is-all-in": isAllIn,
      "has-button": table.button === this.number,
      "has-numbered-name": seat?.bot && seat.name.startsWith("Player "),
      "has-long-stack": dollars(seat?.money ?? 0).length > LONGEST_BESIDE_AVATAR,
      "is-folded": seat?.folded,
      "is-winner": seat?.in_game && table.winners.includes(seat.name),
      "is-out": !seat || (!seat.in_game && (!seat.money || seat.status !== "playing")),
    };
    this.element.className = ["seat", ...Object.keys(classes).filter((name) => classes[name])].join(
      " ",
    );

    const initial = seat && !seat.bot && [...seat.name][0];
    setText(slot(this.plate, "avatar"), initial || this.number);
    setText(slot(this.plate, "name"), you?.seat === this.number ? "You" : (seat?.name ?? "Empty"));
    setText(slot(this.plate, "badge"), seat?.program ? "Bot" : "");
    const mostInFull = this.element.closest(".is-grid") ? 999 : 9_999_999;
    const format = seat?.money > mostInFull ? shortDollars : dollars;
    setText(slot(this.plate, "money"), isAllIn ? "All-in" : seat ? format(seat.money) : "");
    this.plate.title = seat ? titleOf(seat, table) : "";
    this.#showTag(table, seat);

    const [kind, text] = moveOf(seat, table);
    this.move.dataset.kind = kind;
    setText(slot(this.move, "amount"), text);

    const newCards = showCards(this.cards, seat?.in_game ? (seat.cards ?? FACE_DOWN) : []);
    // A hand is not shown as beaten while a pot that it can win is still to come.
    const hasWon = seat?.cards?.some((card) => winningCards.has(card));
    const isOpen = ({ players, winners }) => winners.length === 0 && players.includes(seat?.name);
    highlight(this.cards, !hasWon && table.pots.some(isOpen) ? new Set() : winningCards);
    return newCards;
  }

  /** @param {?Odds} odds */
  showEquity(odds) {
    const badge = slot(this.plate, "equity");
    const share = odds?.seats.find((each) => each.seat === this.number)?.share;
    badge.hidden = share === undefined;
    if (badge.hidden) return setText(badge, "");
    const equity = percent(share);
    setText(badge, odds.exact || /^[<>]/.test(equity) ? equity : `≈${equity}`);
    badge.title = odds.exact
      ? `${equity} of the pot, on average`
      : `About ${equity} of the pot: an estimate, against random cards`;
    badge.setAttribute("aria-label", badge.title);
    badge.style.setProperty("--share", String(share));
    const isAhead = odds.exact && odds.seats.every((each) => each.share <= share);
    badge.classList.toggle("is-ahead", isAhead);
  }

  /**
   * @param {Table} table
   * @param {Seat} [seat]
   */
  #showTag(table, seat) {
    const hasHand = Number.isInteger(seat?.rank);
    const number = hasHand && RULES.numbers_ranks ? `${seat.rank} · ` : "";
    const words = hasHand
      ? number + capitalised(RULES.rank_names[seat.rank])
      : labelOf(seat, table);
    const tag = slot(this.element, "tag");
    setText(slot(tag, "rank-word"), number && "Rank ");
    setText(slot(tag, "words"), words);
    setText(slot(tag, "low"), seat?.low?.replace(" low", "") ?? "");
    tag.classList.toggle("has-low", Boolean(seat?.low));
    tag.title = capitalised(seat?.hand ?? "");
    tag.hidden = !words;
  }
}
