// Tells a screen reader what the eye would notice: cards, turns, results and chat.

import { captionOf } from "../shared/caption.js";
import { cardName } from "../shared/cards.js";
import { byId, setText } from "../shared/dom.js";
import { capitalised, deed, dollars } from "../shared/format.js";
import { seatAt } from "../shared/view.js";

/** @import { ChatLine, Limits, TableEvent, View } from "../shared/types.js" */

const SENTENCES_KEPT = 12;
const SPOKEN = ["fold", "check", "call", "bet", "raise", "muck"];

/** @param {string[]} cards */
function named(cards) {
  return cards.map(cardName).join(", ");
}

/** @param {View["table"]} table */
function boardOf({ board }) {
  return board.length > 0 ? ` Board: ${named(board)}.` : "";
}

/**
 * A watcher hears the results only: bots bet faster than a voice speaks.
 * @param {TableEvent} event
 * @param {View} view
 */
function sentenceFor({ type, seat, amount }, view) {
  const { table, you } = view;
  const isSidePot = type === "award" && !table.game_over;
  if (isSidePot) return `${captionOf(view).join(". ")}.`;
  if (type === "game_over") return `Game ${table.game}: ${captionOf(view).join(". ")}.`;
  if (!you) return "";
  const who = seatAt(table, seat)?.name;
  if (type === "deal") return you.cards ? `Your cards: ${named(you.cards)}.` : "";
  if (type === "round") return `${capitalised(table.rounds.at(-1).name)}.${boardOf(table)}`;
  if (type === "show") return `${who} shows ${named(seatAt(table, seat)?.cards ?? [])}.`;
  return SPOKEN.includes(type) ? `${who} ${deed(type, amount)}.` : "";
}

/** @param {[action: string, limits: Limits]} choice */
function choiceOf([action, { min, max, amount }]) {
  if (min === undefined) return amount ? `${action} ${dollars(amount)}` : action;
  return `${action} ${dollars(min)}${min < max ? ` to ${dollars(max)}` : ""}`;
}

/** @param {View} view */
function turnOf({ table, you }) {
  const cards = `You hold ${you.hand}: ${named(you.cards)}.${boardOf(table)}`;
  const choices = Object.entries(you.legal).map(choiceOf).join(" or ");
  const money = dollars(seatAt(table, you.seat).money);
  return `Your turn. ${cards} The pot is ${dollars(table.pot)}. You have ${money}, and can ${choices}.`;
}

export class Announcer {
  #log = byId("announcer");
  /** @type {?number} */
  #turn = null;

  /** @param {View} view */
  follow(view) {
    for (const event of view.events ?? []) this.#say(sentenceFor(event, view));
    const turn = view.you?.turn ?? null;
    if (turn !== this.#turn) setText(byId("turn-announcer"), turn ? turnOf(view) : "");
    this.#turn = turn;
  }

  hurry() {
    this.#say("Your time is nearly up.");
  }

  /** @param {ChatLine} line */
  chat({ name, text, notice }) {
    this.#say(`${name}${notice ? "" : " says:"} ${text}`);
  }

  /** @param {string} sentence */
  #say(sentence) {
    if (!sentence) return;
    this.#log.append(Object.assign(document.createElement("p"), { textContent: sentence }));
    if (this.#log.children.length > SENTENCES_KEPT) this.#log.firstElementChild.remove();
  }
}
