// The Standings tab: who is ahead, the chart of money by game, and the ledger.

import { byId, fromTemplate, slot } from "../../shared/dom.js";
import { dollars, gain, hueOf } from "../../shared/format.js";
import { isShutOut, lastFinished } from "../../shared/view.js";
import { fetchJson, TABLE_PATH } from "../connection.js";

/** @import { Seat, Table, View } from "../../shared/types.js" */

const MIN_MS_BETWEEN_CHARTS = 1000;
const KINDS = { buy_in: "sat down", rebuy: "rebought", top_up: "topped up", cash_out: "left" };

/** The last game that the chart should show, and the last that it does show. */
const chart = { wanted: 0, shown: 0, isLoading: false };
/** Every new ledger entry comes with a notice in the chat, so this count says when to fetch. */
let chatLines = -1;

/** @param {View} view */
export function showStandingsTab(view) {
  showStandings(byId("standings"), view.table);
  chart.wanted = lastFinished(view.table);
  if (!chart.isLoading) fetchChart();
  if (isShutOut(view) || view.table.chat_lines === chatLines) return;
  chatLines = view.table.chat_lines;
  fetchLedger();
}

/** Best first, including those who played and have left. @param {Table} table */
export function standingsOf({ seats, left }) {
  return [...seats, ...left].sort((one, other) => one.place - other.place);
}

/**
 * @param {HTMLElement} list
 * @param {Table} table
 */
export function showStandings(list, table) {
  const stackAfterLastGame = (/** @type {Seat} */ seat) => seat.brought + seat.net;
  const largest = Math.max(1, ...standingsOf(table).map(stackAfterLastGame));
  const rows = standingsOf(table).map((seat) => {
    const { place, name, net, out_in_game } = seat;
    const money = out_in_game
      ? `${seat.money ? "left" : "out"} in game ${out_in_game}`
      : (table.left.includes(seat) ? "left with " : "") + dollars(stackAfterLastGame(seat));
    const row = fromTemplate("standing-template", { place, name, money, net: gain(net) });
    slot(row, "money").classList.toggle("muted", out_in_game !== null);
    slot(row, "net").classList.add(net > 0 ? "good" : "muted");
    row.style.setProperty("--hue", hueOf(seat.seat));
    row.style.setProperty("--share", `${(100 * stackAfterLastGame(seat)) / largest}%`);
    return row;
  });
  list.replaceChildren(...rows);
}

/** The server draws the chart. */
async function fetchChart() {
  const holder = byId("money-chart");
  chart.isLoading = true;
  while (chart.shown !== chart.wanted) {
    const game = chart.wanted;
    const response = await fetch(holder.dataset.url).catch(() => null);
    if (!response?.ok) break;
    const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
    holder.replaceChildren(...body.children);
    chart.shown = game;
    await new Promise((done) => setTimeout(done, MIN_MS_BETWEEN_CHARTS));
  }
  chart.isLoading = false;
}

async function fetchLedger() {
  const list = byId("ledger");
  const page = await fetchJson(`/api${TABLE_PATH}ledger/?after=${list.children.length}`);
  if (!page) chatLines = -1;
  for (const { number, game, name, kind, amount } of page?.entries ?? []) {
    if (number <= list.children.length) continue;
    const what = game ? `${KINDS[kind]}, game ${game}` : KINDS[kind];
    list.prepend(fromTemplate("ledger-entry-template", { name, what, amount: dollars(amount) }));
  }
  if (page?.entries.length) fetchLedger();
}
