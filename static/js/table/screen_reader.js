// Tells a screen reader what the eye would notice: cards, turns, results and chat.

import { captionOf } from "../shared/caption.js";
import { cardName } from "../shared/cards.js";
import { byId, setText } from "../shared/dom.js";
import { capitalised, dollars } from "../shared/format.js";
import { seatAt } from "../shared/view.js";

/** @import { Limits, Table, TableEvent, View } from "../shared/types.js" */

const SENTENCES_KEPT = 12;
const SPOKEN_ACTIONS = ["fold", "check", "call", "bet", "raise", "muck"];

/** @type {?number} */
let lastTurn = null;

/** @param {View} view */
export function follow(view) {
  for (const event of view.events ?? []) announce(describeEvent(event, view));
  const turn = view.you?.turn ?? null;
  if (turn !== lastTurn) setText(byId("turn-announcer"), turn ? describeTurn(view) : "");
  lastTurn = turn;
}

/** @param {string} sentence */
export function announce(sentence) {
  if (!sentence) return;
  const log = byId("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (log.children.length > SENTENCES_KEPT) log.firstElementChild.remove();
}

/**
 * A spectator hears only the results, because bots bet faster than a voice speaks.
 * @param {TableEvent} event
 * @param {View} view
 */
function describeEvent({ type, seat }, view) {
  const { table, you } = view;
  const isSidePot = type === "award" && !table.game_over;
  if (isSidePot) return `${captionOf(view).join(". ")}.`;
  if (type === "game_over") return `Game ${table.game}: ${captionOf(view).join(". ")}.`;
  if (!you) return "";
  const who = seatAt(table, seat)?.name;
  if (type === "deal") return you.cards ? `Your cards: ${named(you.cards)}.` : "";
  if (type === "round") return `${capitalised(table.rounds.at(-1).name)}.${describeBoard(table)}`;
  if (type === "show") return `${who} shows ${named(seatAt(table, seat)?.cards ?? [])}.`;
  if (!SPOKEN_ACTIONS.includes(type)) return "";
  const actions = table.rounds.flatMap((round) => round.actions);
  const action = actions.findLast((each) => each.player === who && each.action === type);
  return action ? `${who} ${action.words}.` : "";
}

/** @param {View} view */
function describeTurn({ table, you }) {
  const cards = `You hold ${you.hand}: ${named(you.cards)}.${describeBoard(table)}`;
  const choices = Object.entries(you.legal).map(describeChoice).join(" or ");
  const money = dollars(seatAt(table, you.seat).money);
  return `Your turn. ${cards} The pot is ${dollars(table.pot)}. You have ${money}, and can ${choices}.`;
}

/** @param {[action: string, limits: Limits]} choice */
function describeChoice([action, { min, max, amount }]) {
  if (min === undefined) return amount ? `${action} ${dollars(amount)}` : action;
  return `${action} ${dollars(min)}${min < max ? ` to ${dollars(max)}` : ""}`;
}

/** @param {Table} table */
function describeBoard({ board }) {
  return board.length > 0 ? ` Board: ${named(board)}.` : "";
}

/** @param {string[]} cards */
function named(cards) {
  return cards.map(cardName).join(", ");
}
