// The two lines in the middle of the felt.

import { isShutOut, seatAt } from "./viewer.js";
import { capitalised, dollars, isolated, outcome } from "./words.js";

/** @import { Table, View } from "./types.js" */

/** @param {Table} table */
export function winnersOf(table) {
  return table.seats.filter((seat) => seat.in_game && table.winners.includes(seat.name));
}

/**
 * @param {View} view
 * @returns {[headline: string, detail: string]}
 */
export function captionOf(view) {
  const { table, you } = view;
  if (isShutOut(view)) return ["Players only", "The host allows no watchers"];
  if (table.game === 0) {
    const seated = `${table.seats.length} of ${table.n_player} seats taken`;
    if (table.status === "finished") return ["No game was played", ""];
    if (table.status === "waiting") return ["Waiting to start", seated];
    return [table.needs_players ? "Waiting for players" : "Shuffling…", seated];
  }
  if (table.game_over) return resultOf(table);
  const toAct = seatAt(table, table.to_act);
  const whose = toAct ? `${isolated(toAct.name)} to act` : "everybody has acted";
  const turn = table.status === "paused" && you ? "paused" : you?.turn ? "your turn" : whose;
  return [`Pot ${dollars(table.pot)}`, `Round ${table.rounds.length} · ${turn}`];
}

/**
 * @param {Table} table
 * @returns {[headline: string, detail: string]}
 */
function resultOf(table) {
  const headline = outcome(table.winners, table.won);
  if (table.winners.length === 0) return [headline, "Everybody folded"];
  if (!table.showdown) return [headline, "Everybody else folded"];
  return [headline, capitalised(winnersOf(table)[0]?.hand ?? "")];
}
