// The finished hands, a page at a time, in the place of the hand log. They are fetched only while
// they are in sight.

import { fetchJson } from "../../shared/connection.js";
import { byId, fromTemplate, onClick, setText, slot } from "../../shared/dom.js";
import { capitalised, dollars, nameList, outcome } from "../../shared/format.js";
import { lastFinished, namesOfWinners, rulesOf } from "../../shared/view.js";
import { TABLE_PATH } from "../connection.js";
import { replayUrl } from "../replay_dialog.js";
import { showBoards, showLog, writeLog } from "./log.js";

/** @import { GameRecord, Table } from "../../shared/types.js" */

const PAGE_SIZE = 12;

/** @type {Table} */
let table;
let finished = 0;
/** The newest game of the page that the viewer turned to, or null to keep up. @type {?number} */
let newestChosen = null;
let newestShown = 0;
/** By the game's number. @type {Map<number, HTMLElement>} */
let shown = new Map();
let isLoading = false;

/** The log of the latest hand, or the list of those before it. @param {Table} latest */
export function showHands(latest) {
  table = latest;
  finished = lastFinished(table);
  const [word, isPast] = [rulesOf(table).unit, !byId("panel-history").hidden];
  const current = table.game ? `${word} ${table.game}` : "";
  showLog(table);
  setText(byId("hands-title"), capitalised(isPast ? `past ${word}s` : current));
  setText(byId("history-toggle"), isPast ? `This ${word}` : `Past ${word}s`);
  byId("history-toggle").hidden = !(finished || isPast);
  refresh();
}

async function refresh() {
  const newest = newestChosen ?? finished;
  if (byId("panel-history").hidden || isLoading || newest === newestShown) return;
  isLoading = true;
  const games = await fetchPage(newest);
  isLoading = false;
  setText(byId("history-note"), games ? "" : `The ${rulesOf(table).unit}s could not be loaded.`);
  if (!games) return;
  // Elements are reused, so that a game that somebody has opened stays open as newer games arrive.
  shown = new Map(games.map((game) => [game.number, shown.get(game.number) ?? drawGame(game)]));
  newestShown = newest;
  byId("history-games").replaceChildren(...[...shown.values()].reverse());
  byId("history-earlier").hidden = games.length < PAGE_SIZE || newest <= PAGE_SIZE;
  byId("history-later").hidden = newestChosen === null;
  refresh(); // the table may have moved on meanwhile
}

/**
 * @param {number} newest
 * @returns {Promise<GameRecord[] | undefined>}
 */
async function fetchPage(newest) {
  if (newest === 0) return []; // for a spectator who has just been shut out
  const after = Math.max(0, newest - PAGE_SIZE);
  const page = await fetchJson(`/api${TABLE_PATH}games/?after=${after}&limit=${newest - after}`);
  return page?.games.filter((game) => game.number <= newest);
}

/** @param {GameRecord} game */
function drawGame(game) {
  const texts = {
    title: `${capitalised(rulesOf(game).unit)} ${game.number}`,
    outcome: outcomeOf(game),
  };
  const element = fromTemplate("past-game-template", texts);
  showBoards(slot(element, "boards"), game.boards);
  slot(element, "replay").href = replayUrl(game.number);
  element.addEventListener("toggle", () => writeLog(slot(element, "log"), game));
  return element;
}

/** @param {GameRecord} game */
function outcomeOf({ players, winners, pots }) {
  const sum = (/** @type {number[]} */ amounts) => amounts.reduce((all, each) => all + each, 0);
  if (!pots) return outcome(winners, sum(players.map((each) => Math.max(0, each.result))));
  const all = sum(pots.map((pot) => pot.amount));
  const isShared = pots.every((pot) => namesOfWinners(pot).length === winners.length);
  if (isShared) return outcome(winners, all);
  return `${nameList(winners)} win ${pots.length} pots, ${dollars(all)} in all`;
}

/** @param {number} games */
function turnPage(games) {
  newestChosen = newestShown + games < finished ? newestShown + games : null;
  refresh();
}

onClick("history-toggle", () => {
  for (const id of ["panel-game", "panel-history"]) byId(id).toggleAttribute("hidden");
  showHands(table);
});
onClick("history-earlier", () => turnPage(-PAGE_SIZE));
onClick("history-later", () => turnPage(PAGE_SIZE));
