// The Settle up tab: who pays whom, who is ahead, the chart of stacks, and the ledger.

import { fetchJson } from "../../shared/connection.js";
import { byId, fromTemplate, slot } from "../../shared/dom.js";
import { dollars, gain, hueOf, isolated } from "../../shared/format.js";
import { Fragment } from "../../shared/fragment.js";
import { offerSharing } from "../../shared/settle_up.js";
import { isShutOut, lastFinished, rulesOf } from "../../shared/view.js";
import { TABLE_PATH } from "../connection.js";

/** @import { Seat, Table, View } from "../../shared/types.js" */

const KINDS = {
  buy_in: "Sat down",
  rebuy: "Rebought",
  top_up: "Topped up",
  correction: "Corrected",
  cash_out: "Left",
};

const settleUp = new Fragment(byId("settle-up"), offerSharing);
const chart = new Fragment(byId("money-chart"));
/** Every new ledger entry comes with a notice in the chat, so this count says when to fetch. */
let chatLines = -1;

/** @param {View} view */
export function showStandingsTab(view) {
  const { table } = view;
  showStandings(byId("standings"), table);
  if (maySettle(view)) settleUp.show(`${lastFinished(table)} ${table.chat_lines} ${table.status}`);
  if (lastFinished(table)) chart.show(lastFinished(table));
  if (isShutOut(view) || table.chat_lines === chatLines) return;
  chatLines = table.chat_lines;
  fetchLedger(rulesOf(table).unit);
}

/** A player who has left can see what they owe, even where they may not watch. @param {View} view */
export function maySettle(view) {
  return !isShutOut(view) || (view.left_with !== null && !view.is_removed);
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
  const stackAfterLastHand = (/** @type {Seat} */ seat) => seat.brought + seat.net;
  const largest = Math.max(table.chip, ...standingsOf(table).map(stackAfterLastHand));
  const rows = standingsOf(table).map((seat) => {
    const { place, name, prize, out_in_game } = seat;
    const net = prize === null ? seat.net : prize - seat.brought;
    const money = out_in_game
      ? `${seat.money ? "left" : "out"} in ${rulesOf(table).unit} ${out_in_game}`
      : `${table.left.includes(seat) ? "left with" : "stack"} ${dollars(stackAfterLastHand(seat))}`;
    const brought = (seat.brought < 0 ? gain : dollars)(seat.brought);
    const row = fromTemplate("standing-template", { place, name, brought, money, net: gain(net) });
    slot(row, "net").classList.add(net > 0 ? "good" : "muted");
    row.style.setProperty("--hue", hueOf(seat.seat));
    row.style.setProperty("--share", `${(100 * stackAfterLastHand(seat)) / largest}%`);
    return row;
  });
  list.replaceChildren(...rows);
}

/** @param {string} unit */
async function fetchLedger(unit) {
  const list = byId("ledger");
  const page = await fetchJson(`/api${TABLE_PATH}ledger/?after=${list.children.length}`);
  if (!page) chatLines = -1;
  for (const { number, game, name, kind, amount, by } of page?.entries ?? []) {
    if (number <= list.children.length) continue;
    const isCorrection = kind === "correction";
    const who = by ? `${isCorrection ? "" : ", approved"} by ${isolated(by)}` : "";
    const what = `${KINDS[kind]}${who}${game ? ` · ${unit} ${game}` : ""}`;
    const sum = isCorrection ? gain(amount) : dollars(amount);
    list.prepend(fromTemplate("ledger-entry-template", { name, what, amount: sum }));
  }
  if (page?.entries.length) fetchLedger(unit);
}
