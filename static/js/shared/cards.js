// Draws cards. games/templatetags/poker.py draws the same markup on the server.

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
  if (card) {
    const [value, suit] = card;
    element.dataset.suit = suit;
    element.textContent = value === "T" ? "10" : value;
    element.setAttribute("aria-label", cardName(card));
  } else {
    element.setAttribute("aria-label", "hidden card");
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
  while (holder.children.length > cards.length) holder.lastElementChild.remove();
  return cards.flatMap((card, index) => {
    const shown = /** @type {HTMLElement | undefined} */ (holder.children[index]);
    if (shown?.dataset.card === (card ?? "")) return [];
    const drawn = drawCard(card);
    if (shown) shown.replaceWith(drawn);
    else holder.append(drawn);
    return [drawn];
  });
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
