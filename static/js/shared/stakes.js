// Hold'em's blinds: in the top bar, on the felt, and marked in a sit-and-go's schedule.

import { byId, setText } from "./dom.js";
import { dollars, shortDollars } from "./format.js";

/** @import { Table } from "./types.js" */

/**
 * While several pots are awarded, the felt keeps count of them in place of the blinds.
 * @param {Table} table
 */
function potsInWords({ pots, won, pot, game_over }) {
  const left = pots.filter((each) => each.winners.length === 0).length;
  if (pots.length < 2 || left === pots.length) return "";
  if (game_over) return `${pots.length} pots, ${dollars(won)} in all`;
  return `${left > 1 ? `${left} pots,` : "Main pot"} ${dollars(pot)} to come`;
}

/** @param {Table} table */
export function showStakes(table) {
  const { levels, game, status } = table;
  if (levels.length === 0) return;
  const current = levels.findLastIndex((level) => level.from_game <= Math.max(1, game));
  const { small_blind, big_blind, ante, big_blind_ante } = levels[current];
  const blinds = [small_blind, big_blind].filter(Boolean).map(shortDollars).join("/");
  const anteName = big_blind_ante ? "BB ante" : "ante";
  const stakes = ante ? `${blinds}, ${anteName} ${shortDollars(ante)}` : `Blinds ${blinds}`;
  const games = levels[current + 1]?.from_game - game;
  const rise = games === 1 ? "up next game" : `up in ${games} games`;
  const words = game > 0 && games > 0 && status !== "finished" ? `${stakes} · ${rise}` : stakes;
  setText(byId("blinds"), words);
  setText(byId("felt-print"), potsInWords(table) || words);
  for (const row of byId("levels")?.tBodies[0].rows ?? []) {
    row.setAttribute("aria-current", String(row.sectionRowIndex === current));
  }
}
