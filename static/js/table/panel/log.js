// The hand log: each round's actions, then the pots and the result.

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
import { actionsWithReasons, rulesOf } from "../../shared/view.js";

/** @import { Action, GameRecord, Pot, Round, Table } from "../../shared/types.js" */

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
/** @typedef {{title: string, board: string[], rows: (Row | string)[]}} Part a row that is a string is a note */

const RULES = rulesOf(JSON.parse(byId("first-view").textContent).table);
const STRESSED_ACTIONS = ["bet", "call", "raise"];

/**
 * @param {Action} action
 * @returns {Row}
 */
function actionRow({ player, action, words, rank, reason }) {
  const number = RULES.numbers_ranks ? `rank ${rank}, ` : "";
  return {
    name: player,
    hand: rank === null ? "" : number + RULES.rank_names[rank],
    move: words,
    look: STRESSED_ACTIONS.includes(action) ? null : "muted",
    reason,
  };
}

/**
 * The side pots first, as they are awarded.
 * @param {Pot[]} pots
 * @returns {Row[]}
 */
function potRows(pots) {
  return [...pots].reverse().flatMap(({ winners }) =>
    winners.map(({ player, amount, label }) => ({
      name: player,
      hand: label,
      move: `wins ${dollars(amount)}`,
      look: "good",
    })),
  );
}

/**
 * @param {Result} result
 * @param {boolean} saysWins for a winner whom no row about a pot has named
 * @returns {Row}
 */
function resultRow({ name, cards, hand, low, result }, saysWins) {
  const move = saysWins ? `wins ${dollars(result)}` : gain(result);
  const look = saysWins || result > 0 ? "good" : null;
  return { name, hand: low ? `${hand}; ${low}` : (hand ?? ""), move, look, cards };
}

/**
 * @param {{rounds: Round[], winners: string[], pots?: Pot[]}} game
 * @param {?Result[]} results null until the game is over
 * @returns {Part[]}
 */
function partsOf({ rounds, winners, pots = [] }, results) {
  const parts = rounds.map(({ name, board, actions }) => {
    return { title: name, board, rows: actions.map(actionRow) };
  });
  const awards = { title: pots.length > 1 ? "Pots" : "Pot", board: [], rows: potRows(pots) };
  if (awards.rows.length > 0) parts.push(awards);
  if (results === null) return parts;

  const hasWon = (/** @type {Result} */ each) => winners.includes(each.name);
  const losers = results.filter((each) => !hasWon(each) && each.result !== 0);
  const rows = [...results.filter(hasWon), ...losers].map((each) =>
    resultRow(each, pots.length === 0 && hasWon(each)),
  );
  return [
    ...parts,
    { title: "Result", board: [], rows: rows.length ? rows : ["Everybody folded."] },
  ];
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
function drawEmptyPart({ title, board }) {
  const element = fromTemplate("log-part-template", { title: capitalised(title) });
  showCards(slot(element, "board"), board);
  return element;
}

/**
 * Draws only what is new: the whole log would take a slow phone several frames on each step.
 * @param {Element} holder
 * @param {Parameters<typeof partsOf>[0]} game
 * @param {?Result[]} results
 */
export function writeLog(holder, game, results) {
  const parts = partsOf(game, results);
  if (parts.length === 0) return showEach(holder, ["No cards are dealt yet."], drawRow);
  const headings = parts.map(({ title, board }) => ({ title, board }));
  showEach(holder, headings, drawEmptyPart);
  parts.forEach(({ rows }, index) => {
    showEach(slot(holder.children[index], "rows"), rows, drawRow);
  });
}

/** @param {Table} table */
export function showLog(table) {
  const panel = byId("panel-game");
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
