// The two lines in the middle of the felt, and the side pots that take the first one's place.

import { slot, stamp } from "./dom.js";
import { capitalised, dollars, isolated, outcome, shortDollars } from "./format.js";
import { isShutOut, seatAt } from "./view.js";

/** @import { Table, View } from "./types.js" */

const MOST_POTS_WITH_NAMES = 3;

/**
 * Side pots are awarded first, so the first pot with winners is the latest.
 * @param {Table} table
 */
function latestAward({ pots }) {
  const number = pots.findIndex((pot) => pot.winners.length > 0);
  if (number < 0) return null;
  const names = pots[number].winners.map((winner) => winner.player);
  return { names, amount: pots[number].amount, name: pots[number].name };
}

/**
 * Those who have just won.
 * @param {Table} table
 */
export function winnersOf(table) {
  const names = latestAward(table)?.names ?? table.winners;
  return table.seats.filter((seat) => seat.in_game && names.includes(seat.name));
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
  if (table.game_over || latestAward(table)) return resultOf(table);
  const toAct = seatAt(table, table.to_act);
  const dealer = table.showdown ? "showdown" : "everybody has acted";
  const whose = toAct ? `${isolated(toAct.name)} to act` : dealer;
  const turn = table.status === "paused" && you ? "paused" : you?.turn ? "your turn" : whose;
  return [`Pot ${dollars(table.pot)}`, `${capitalised(table.rounds.at(-1).name)} · ${turn}`];
}

/**
 * @param {Table} table
 * @returns {[headline: string, detail: string]}
 */
function resultOf(table) {
  const { names, amount, name } = latestAward(table) ?? { names: table.winners, amount: table.won };
  const headline = outcome(names, amount);
  if (names.length === 0 && table.stakes) return ["No result", "Its file does not say who won"];
  if (names.length === 0) return [headline, "Everybody folded"];
  if (!table.showdown) return [headline, "Everybody else folded"];
  const hand = winnersOf(table)[0]?.hand;
  return [headline, capitalised([table.pots.length > 1 && name, hand].filter(Boolean).join(" · "))];
}

/**
 * A label for each pot, while there are several and none is awarded.
 * @param {Table} table
 */
export function potLabels(table) {
  const { pots } = table;
  if (pots.length < 2 || latestAward(table)) return [];
  return pots.map((pot) => {
    const name = capitalised(pot.name);
    const label = stamp("pot-template", {
      name: name.replace(" pot", ""),
      amount: shortDollars(pot.amount),
    });
    slot(label, "name").classList.toggle("unseen", pots.length > MOST_POTS_WITH_NAMES);
    label.title = `${name}, ${dollars(pot.amount)}, for ${pot.players.join(", ")}`;
    return label;
  });
}
