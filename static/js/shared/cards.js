// Draws cards. games/templatetags/poker.py draws the same markup on the server.

import { showEach } from "./dom.js";

const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const FACES = { T: "ten", J: "jack", Q: "queen", K: "king", A: "ace" };

/** @param {string} card */
export function cardName([value, suit]) {
  return `${FACES[value] ?? value} of ${SUITS[suit]}`;
}

/** @param {?string} card such as "Ts", or null for a card that is face down */
function drawCard(card) {
  const element = document.createElement("span");
  element.className = card ? "card" : "card is-face-down";
  element.dataset.card = card ?? "";
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", card ? cardName(card) : "hidden card");
  if (card) {
    element.dataset.suit = card[1];
    element.textContent = card[0].replace("T", "10");
  }
  return element;
}

/**
 * Makes `holder` show these cards, keeping those that are already there.
 * @param {HTMLElement} holder
 * @param {(?string)[]} cards
 * @returns {HTMLElement[]} the cards that are new
 */
export function showCards(holder, cards) {
  return showEach(holder, cards, drawCard);
}

/**
 * Lights up the winning cards and dims the rest. With no winning cards, it clears both.
 * @param {HTMLElement} holder
 * @param {Set<string>} winning
 */
export function highlight(holder, winning) {
  for (const card of /** @type {HTMLCollectionOf<HTMLElement>} */ (holder.children)) {
    const isBest = winning.has(card.dataset.card);
    card.classList.toggle("is-best", isBest);
    card.classList.toggle("is-dimmed", winning.size > 0 && !isBest);
  }
}
