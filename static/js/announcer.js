// Tells a screen reader what the eye would notice: cards, turns, results and chat.

import { captionOf } from "./caption.js";
import { cardName } from "./cards.js";
import { byId, setText } from "./dom.js";
import { seatAt } from "./viewer.js";
import { dollars } from "./words.js";

/** @import { ChatLine, Limits, TableEvent, View } from "./types.js" */

const SENTENCES_KEPT = 12;

/** @param {string[]} cards */
function named(cards) {
  return cards.map(cardName).join(", ");
}

/**
 * A watcher hears the results only: bots bet faster than a voice speaks.
 * @param {TableEvent} event
 * @param {View} view
 */
function sentenceFor({ type, seat, amount }, view) {
  const { table, you } = view;
  if (type === "game_over") return `Game ${table.game}: ${captionOf(view).join(". ")}.`;
  if (!you) return "";
  const who = seatAt(table, seat)?.name;
  if (type === "deal") return you.cards ? `Your cards: ${named(you.cards)}.` : "";
  if (type === "round") return `Round ${table.rounds.length}. Board: ${named(table.board)}.`;
  if (type === "bet") return `${who} bets ${dollars(amount)}.`;
  return type === "fold" ? `${who} folds.` : "";
}

/** @param {[action: string, limits: Limits]} choice */
function choiceOf([action, { min, max }]) {
  if (min === undefined) return action;
  return `${action} ${dollars(min)}${min < max ? ` to ${dollars(max)}` : ""}`;
}

/** @param {View} view */
function turnOf({ table, you }) {
  const cards = `You hold ${you.hand}: ${named(you.cards)}. Board: ${named(table.board)}.`;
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
