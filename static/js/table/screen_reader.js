// Tells a screen reader what the eye would notice: cards, turns, results and chat.

import { captionOf } from "../felt/caption.js";
import { gameTitle, nextHand, specialsOf } from "../felt/game_sign.js";
import { cardName } from "../shared/cards.js";
import { byId, setText } from "../shared/dom.js";
import { capitalised, dollars } from "../shared/format.js";
import { boardName, ownHand } from "../shared/hand_names.js";
import { rulesOf, seatAt } from "../shared/view.js";

/** @import { Limits, Table, TableEvent, View } from "../shared/types.js" */

const SENTENCES_KEPT = 12;
const SPOKEN_ACTIONS = ["fold", "check", "call", "bet", "raise", "muck"];

/** @type {?number} */
let lastTurn = null;
/** The game and the next hand's changes, as they were last announced. */
const known = { title: "", next: "" };

/** @param {View} view */
export function follow(view) {
  const [title, next] = [gameTitle(view.table), nextHand(view.table)];
  if (known.title && title !== known.title) announce(`The game is now ${title}.`);
  // A share's winners each have an event, and one sentence names them all.
  const sentences = (view.events ?? []).map((event) => describeEvent(event, view));
  for (const sentence of new Set(sentences)) announce(sentence);
  if (next && next !== known.next) announce(`${next}.`);
  Object.assign(known, { title, next });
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
  const caption = () => `${captionOf(view).join(". ")}.`;
  if (type === "award" && !table.game_over) return caption();
  if (type === "game_over")
    return `${capitalised(rulesOf(table).unit)} ${table.game}: ${caption()}`;
  if (type === "rabbit") return `Rabbit hunt: ${table.rabbit_cards.map(named).join("; ")}.`;
  if (!you) return "";
  const who = seatAt(table, seat)?.name;
  if (type === "deal") {
    const parts = [...specialsOf(table), you.cards && `Your cards: ${named(you.cards)}`];
    return parts.flatMap((part) => (part ? `${part}.` : [])).join(" ");
  }
  if (type === "round") return `${capitalised(table.rounds.at(-1).name)}.${describeBoards(table)}`;
  if (type === "show") return `${who} shows ${named(seatAt(table, seat)?.cards ?? [])}.`;
  if (!SPOKEN_ACTIONS.includes(type)) return "";
  const actions = table.rounds.flatMap((round) => round.actions);
  const action = actions.findLast((each) => each.player === who && each.action === type);
  return action ? `${who} ${action.words}.` : "";
}

/** @param {View} view */
function describeTurn(view) {
  const { table, you } = view;
  const hand = ownHand(view);
  const cards = `You hold ${named(you.cards)}.${describeBoards(table)}${hand && ` ${hand}.`}`;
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
function describeBoards(table) {
  const { board, boards } = table;
  if (board.length === 0) return "";
  const nameOf = (index) => (boards.length > 1 ? capitalised(boardName(table, index)) : "Board");
  return boards.map((cards, index) => ` ${nameOf(index)}: ${named(cards)}.`).join("");
}

/** @param {string[]} cards */
function named(cards) {
  return cards.map(cardName).join(", ");
}
