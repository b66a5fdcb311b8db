// Hold'em's blinds: in the top bar, on the felt, and marked in a sit-and-go's schedule.

import { byId, setText } from "./dom.js";
import { shortDollars } from "./words.js";

/** @import { Table } from "./types.js" */

/** @param {Table} table */
export function showStakes({ levels, game, status }) {
  if (levels.length === 0) return;
  const current = levels.findLastIndex((level) => level.from_game <= Math.max(1, game));
  const { small_blind, big_blind, ante } = levels[current];
  const blinds = `${shortDollars(small_blind)}/${shortDollars(big_blind)}`;
  const games = levels[current + 1]?.from_game - game;
  const rise = games === 1 ? "up next game" : `up in ${games} games`;
  const facts = [
    ante ? `${blinds}, ante ${shortDollars(ante)}` : `Blinds ${blinds}`,
    game > 0 && games > 0 && status !== "finished" && rise,
  ];
  setText(byId("blinds"), blinds);
  setText(byId("felt-print"), facts.filter(Boolean).join(" · "));
  byId("levels")
    ?.querySelectorAll("tbody tr")
    .forEach((row, level) => {
      row.setAttribute("aria-current", String(level === current));
    });
}
