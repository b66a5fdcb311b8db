// The hand log: each round's actions, then the pots and the result.
// games/formats/wording.py words it, for the replay and the admin too.

import { showCards } from "../../shared/cards.js";
import {
  byId,
  fromTemplate,
  keepScrolledToEnd,
  setText,
  showEach,
  slot,
} from "../../shared/dom.js";
import { capitalised, hueOf } from "../../shared/format.js";
import { actionsWithReasons } from "../../shared/view.js";

/** @import { Action, GameRecord, LogPart, LogRow, Table } from "../../shared/types.js" */

const STRESSED_ACTIONS = ["bet", "call", "raise", "straddle"];

/**
 * @param {Table | GameRecord} game
 * @returns {LogPart[]}
 */
function partsOf({ rounds, summary }) {
  const parts = rounds.map(({ name, board, boards = [board], actions }) => {
    return { title: name, boards, rows: actions };
  });
  return [...parts, ...summary];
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

/** @param {(LogRow & Partial<Action>) | string} row a string is a note */
function drawRow(row) {
  if (typeof row === "string") return fromTemplate("note-template", { text: row });
  const { player, hand = "", words, action, won, cards = [], reason } = row;
  const element = fromTemplate("log-row-template", { name: player, hand, move: words });
  showCards(slot(element, "cards"), cards);
  if (won) slot(element, "move").classList.add("good");
  if (action && !STRESSED_ACTIONS.includes(action)) slot(element, "move").classList.add("muted");
  if (reason) element.append(fromTemplate("log-reason-template", { reason }));
  return element;
}

/** @param {Omit<LogPart, "rows">} part */
function drawEmptyPart({ title, boards = [] }) {
  const element = fromTemplate("log-part-template", { title: capitalised(title) });
  showBoards(slot(element, "boards"), boards);
  return element;
}

/**
 * Draws only what is new: the whole log would take a slow phone several frames on each step.
 * @param {Element} holder
 * @param {Table | GameRecord} game
 */
export function writeLog(holder, game) {
  const parts = partsOf(game);
  if (parts.length === 0) return showEach(holder, ["No cards are dealt yet."], drawRow);
  const headings = parts.map(({ title, boards }) => ({ title, boards }));
  showEach(holder, headings, drawEmptyPart);
  parts.forEach(({ rows, note }, index) => {
    showEach(slot(holder.children[index], "rows"), note ? [note] : rows, drawRow);
  });
}

/** @param {Table} table */
export function showLog(table) {
  const panel = byId("panel-game");
  if (panel.hidden) return;
  keepScrolledToEnd(panel, () => writeLog(panel, table));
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
