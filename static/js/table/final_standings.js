// What a finished table shows: its final standings, and the way to another.

import { byId, setText } from "../shared/dom.js";
import { fetchJson } from "../shared/fetch.js";
import { dollars, gain, gameOf, nameList } from "../shared/format.js";
import { isShutOut } from "../shared/view.js";
import { showStandings, standingsOf } from "./panel/standings.js";

/** @import { Table, View } from "../shared/types.js" */

const SECONDS_BEFORE_NEXT_DEMO = 8;

/** @param {Table} table */
function titleOf(table) {
  const everybody = standingsOf(table);
  const best = everybody.filter((seat) => seat.place === 1);
  if (everybody.length < 2 || table.game === 0) return "The table has finished";
  if (best.length === everybody.length) return "Everybody finishes level";
  const money = table.format === "cash" ? gain(best[0].net) : dollars(best[0].money);
  const names = nameList(best.map((seat) => seat.name));
  const isLastStanding = table.format === "sit_and_go" && table.ending === "one_player_left";
  if (isLastStanding && best.length === 1) return `${names} wins the sit-and-go`;
  return best.length === 1 ? `${names} wins with ${money}` : `${names} tie with ${money}`;
}

/** @param {Table} table */
function reasonOf({ ending, format, game, n_games }) {
  const played = gameOf(game, n_games);
  if (ending === "closed_by_admin") {
    return `The admin closed the table${game ? ` after ${played}` : ""}`;
  }
  if (ending === "abandoned") return "It closed itself, after a day in which nobody came";
  if (game === 0) return "";
  const others =
    format === "sit_and_go" ? "everybody else is out" : "nobody else here has money left";
  if (ending === "one_player_left") return `After ${played}, ${others}`;
  if (ending === "no_people_left") return `After ${played}, only bots have money left`;
  if (ending === "ended_by_host") return `The host ended the table after ${played}`;
  return ending === "stopped" ? `Stopped after ${played}` : `After ${played}`;
}

export class Finale {
  #element = byId("finale");
  #hasSeenPlay = false;
  #isFilled = false;
  /** @type {number | undefined} */
  #countdown;

  constructor() {
    byId("finale-close").addEventListener("click", () => this.#setOpen(false));
    byId("finale-open").addEventListener("click", () => this.#setOpen(true));
  }

  /** @param {View} view */
  show(view) {
    const { table } = view;
    this.#hasSeenPlay ||= table.status !== "finished";
    if (table.status !== "finished" || this.#isFilled) return;
    this.#isFilled = true;
    setText(byId("finale-title"), titleOf(table));
    setText(
      byId("finale-reason"),
      isShutOut(view) ? "Its standings are for its players only" : reasonOf(table),
    );
    showStandings(byId("finale-standings"), table);
    this.#element.hidden = false;
    if (byId("controls").contains(document.activeElement)) byId("finale-standings").focus();
    if (table.next_table) this.#offerNextDemo(`/tables/${table.next_table}/`);
    if (!table.demo && this.#hasSeenPlay) this.#offerPlayAgain(view);
  }

  /** The viewer may have sat down, or been removed, since the page came. @param {View} view */
  async #offerPlayAgain({ table, you, is_host }) {
    const answer =
      you || is_host ? { allowed: true } : await fetchJson(`/tables/${table.id}/again/`);
    if (answer) byId("finale-again").hidden = !answer.allowed;
  }

  /** @param {string} url */
  #offerNextDemo(url) {
    const link = /** @type {HTMLAnchorElement} */ (byId("finale-next"));
    link.href = url;
    link.hidden = false;
    // Somebody who opens an old demo table came to read it, and is not carried off.
    if (!this.#hasSeenPlay) return;
    let seconds = SECONDS_BEFORE_NEXT_DEMO;
    const tick = () => {
      setText(byId("finale-countdown"), ` (${seconds})`);
      if (seconds-- === 0) location.replace(url);
      else this.#countdown = setTimeout(tick, 1000);
    };
    tick();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    clearTimeout(this.#countdown);
    if (this.#countdown) setText(byId("finale-countdown"), "");
    this.#element.hidden = !isOpen;
    byId(isOpen ? "finale-close" : "finale-open").focus();
  }
}
