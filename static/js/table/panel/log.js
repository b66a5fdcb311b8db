// The hand log: each round's actions, then the pots and the result.
// games/formats/wording.py words the actions and the shares, for the replay and the admin too.

import { showCards } from "../../shared/cards.js";
import {
  byId,
  fromTemplate,
  keepScrolledToEnd,
  setText,
  showEach,
  slot,
} from "../../shared/dom.js";
import { capitalised, dollars, gain, hueOf } from "../../shared/format.js";
import { handsOf } from "../../shared/hand_names.js";
import { actionsWithReasons } from "../../shared/view.js";

/** @import { Action, GameRecord, Pot, Round, Table } from "../../shared/types.js" */

/** @typedef {Table | GameRecord} Game */
/** @typedef {GameRecord["players"][number]} Result */
/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} hand
 * @property {string} move
 * @property {"muted" | "good" | null} look
 * @property {?string[]} [cards]
 * @property {?string} [reason]
 */
/** @typedef {{title: string, boards: string[][], rows: (Row | string)[]}} Part a row that is a string is a note */

const STRESSED_ACTIONS = ["bet", "call", "raise", "straddle"];

/**
 * @param {Action} action
 * @returns {Row}
 */
function actionRow({ player, action, words, hand = "", reason }) {
  const look = STRESSED_ACTIONS.includes(action) ? null : "muted";
  return { name: player, hand, move: words, look, reason };
}

/**
 * The side pots first, as they are awarded.
 * @param {Pot[]} pots
 * @returns {Row[]}
 */
function potRows(pots) {
  const shares = [...pots].reverse().flatMap((pot) => pot.winners);
  return shares.map(({ player, words, label }) => {
    return { name: player, hand: label, move: words, look: "good" };
  });
}

/**
 * @param {Game} game
 * @param {Result} player
 * @returns {Row}
 */
function resultRow(game, player) {
  const { name, cards, result } = player;
  // The classic game has no pots, so no earlier row has named its winners.
  const saysWins = !game.pots?.length && game.winners.includes(name);
  const hands = cards && game.board.length > 0 ? handsOf(game, player) : [];
  return {
    name,
    cards,
    hand: hands.map(({ hand, low }) => (low ? `${hand}; ${low}` : hand)).join("\n"),
    move: saysWins ? `wins ${dollars(result)}` : gain(result),
    look: saysWins || result > 0 ? "good" : null,
  };
}

/**
 * @param {Game} game
 * @param {?Result[]} results null until the game is over
 * @returns {Part[]}
 */
function partsOf(game, results) {
  const { rounds, winners, pots = [], rabbit_cards } = game;
  const parts = rounds.map(({ name, board, boards = [board], actions }) => {
    return { title: name, boards, rows: actions.map(actionRow) };
  });
  const awards = { title: pots.length > 1 ? "Pots" : "Pot", boards: [], rows: potRows(pots) };
  if (awards.rows.length > 0) parts.push(awards);
  if (results === null) return parts;

  const hasWon = (/** @type {Result} */ each) => winners.includes(each.name);
  const losers = results.filter((each) => !hasWon(each) && each.result !== 0);
  const rows = [...results.filter(hasWon), ...losers].map((each) => resultRow(game, each));
  parts.push({ title: "Result", boards: [], rows: rows.length ? rows : ["Everybody folded."] });
  if (rabbit_cards) parts.push({ title: "Rabbit hunt", boards: rabbit_cards, rows: [] });
  return parts;
}

/**
 * @param {Element} holder
 * @param {string[][]} boards
 */
export function showBoards(holder, boards) {
  showEach(holder, boards, (cards) => {
    const board = fromTemplate("board-template");
    showCards(board, cards);
    return board;
  });
}

/** @param {Row | string} row */
function drawRow(row) {
  if (typeof row === "string") return fromTemplate("note-template", { text: row });
  const { name, hand, move, look, cards, reason } = row;
  const element = fromTemplate("log-row-template", { name, hand, move });
  showCards(slot(element, "cards"), cards ?? []);
  if (look) slot(element, "move").classList.add(look);
  if (reason) element.append(fromTemplate("log-reason-template", { reason }));
  return element;
}

/** @param {Omit<Part, "rows">} part */
function drawEmptyPart({ title, boards }) {
  const element = fromTemplate("log-part-template", { title: capitalised(title) });
  showBoards(slot(element, "boards"), boards);
  return element;
}

/**
 * Draws only what is new: the whole log would take a slow phone several frames on each step.
 * @param {Element} holder
 * @param {Game} game
 * @param {?Result[]} results
 */
export function writeLog(holder, game, results) {
  const parts = partsOf(game, results);
  if (parts.length === 0) return showEach(holder, ["No cards are dealt yet."], drawRow);
  const headings = parts.map(({ title, boards }) => ({ title, boards }));
  showEach(holder, headings, drawEmptyPart);
  parts.forEach(({ rows }, index) => {
    showEach(slot(holder.children[index], "rows"), rows, drawRow);
  });
}

/** @param {Table} table */
export function showLog(table) {
  const panel = byId("panel-game");
  if (panel.hidden) return;
  const results = table.game_over ? table.seats.filter((seat) => seat.in_game) : null;
  keepScrolledToEnd(panel, () => writeLog(panel, table, results));
}

/** The line under the felt, with the latest reason that a bot gave. @param {Table} table */
export function showReason(table) {
  const [line, latest] = [byId("reason"), actionsWithReasons(table).at(-1)];
  line.hidden = !latest;
  if (!latest) return;
  const seat = table.seats.find((each) => each.name === latest.player);
  line.style.setProperty("--hue", hueOf(seat?.seat ?? 1));
  setText(slot(line, "name"), latest.player);
  setText(slot(line, "move"), latest.words);
  setText(slot(line, "reason"), latest.reason);
}
