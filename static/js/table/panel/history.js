// The table's finished games, a page at a time. They are fetched only while their tab is open.

import { showCards } from "../../shared/cards.js";
import { byId, setText, slot, stamp } from "../../shared/dom.js";
import { fetchJson } from "../../shared/fetch.js";
import { dollars, nameList, outcome } from "../../shared/format.js";
import { lastFinished, replayUrl } from "../../shared/view.js";
import { writeLog } from "./log.js";

/** @import { GameRecord, Table } from "../../shared/types.js" */

const PAGE_SIZE = 12;

/** @param {GameRecord} game */
function outcomeOf({ players, winners, pots }) {
  const sum = (/** @type {number[]} */ amounts) => amounts.reduce((all, each) => all + each, 0);
  if (!pots) return outcome(winners, sum(players.map((each) => Math.max(0, each.result))));
  const all = sum(pots.map((pot) => pot.amount));
  const isShared = pots.every((pot) => pot.winners.length === winners.length);
  return isShared
    ? outcome(winners, all)
    : `${nameList(winners)} win ${pots.length} pots, ${dollars(all)} in all`;
}

/**
 * @param {string} tableId
 * @param {GameRecord} game
 */
function pastGame(tableId, game) {
  const element = stamp("past-game-template", {
    title: `Game ${game.number}`,
    outcome: outcomeOf(game),
  });
  showCards(slot(element, "board"), game.board);
  slot(element, "replay").href = replayUrl(tableId, game.number);
  element.addEventListener("toggle", () => writeLog(slot(element, "log"), game, game.players));
  return element;
}

export class History {
  #panel = byId("panel-history");
  #tableId;
  #finished = 0;
  /** The newest game on the page, or null to keep up with the table. @type {?number} */
  #chosen = null;
  #newestShown = 0;
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  #isLoading = false;

  /** @param {string} tableId */
  constructor(tableId) {
    this.#tableId = tableId;
    byId("history-earlier").addEventListener("click", () => this.#turnPage(-PAGE_SIZE));
    byId("history-later").addEventListener("click", () => this.#turnPage(PAGE_SIZE));
  }

  /** @param {Table} table */
  show(table) {
    this.#finished = lastFinished(table);
    this.refresh();
  }

  async refresh() {
    const newest = this.#chosen ?? this.#finished;
    if (this.#panel.hidden || this.#isLoading || newest === this.#newestShown) return;
    this.#isLoading = true;
    const games = await this.#fetchPage(newest);
    this.#isLoading = false;
    setText(byId("history-note"), games ? "" : "The games could not be loaded.");
    if (games) {
      this.#showPage(games, newest);
      this.refresh(); // the table may have moved on meanwhile
    }
  }

  /**
   * @param {number} newest
   * @returns {Promise<?GameRecord[]>}
   */
  async #fetchPage(newest) {
    if (newest === 0) return []; // for a watcher who has just been shut out
    const after = Math.max(0, newest - PAGE_SIZE);
    const query = `after=${after}&limit=${newest - after}`;
    const page = await fetchJson(`/api/tables/${this.#tableId}/games/?${query}`);
    return page?.games.filter((game) => game.number <= newest);
  }

  /**
   * @param {GameRecord[]} games
   * @param {number} newest
   */
  #showPage(games, newest) {
    // A game that somebody has opened stays open as newer ones arrive.
    this.#shown = new Map(
      games.map((game) => [
        game.number,
        this.#shown.get(game.number) ?? pastGame(this.#tableId, game),
      ]),
    );
    this.#newestShown = newest;
    byId("history-games").replaceChildren(...[...this.#shown.values()].reverse());
    byId("history-earlier").hidden = games.length < PAGE_SIZE || newest <= PAGE_SIZE;
    byId("history-later").hidden = this.#chosen === null;
  }

  /** @param {number} games */
  #turnPage(games) {
    const newest = this.#newestShown + games;
    this.#chosen = newest < this.#finished ? newest : null;
    this.refresh();
  }
}
