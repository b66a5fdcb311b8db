// A tournament in words. Its pages have no currency sign, so only prizes and buy-ins get one.

import { dollars as chips, nameList, ordinal } from "../shared/format.js";

/** @import { Stakes } from "../shared/types.js" */
/** @import { Tournament } from "./types.js" */

export { chips };

/** Writes a time in the viewer's own time zone. */
export const localTime = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "full",
  timeStyle: "short",
});

const ENDINGS = {
  deal: "The last players made a deal",
  ended_by_host: "The host ended the tournament",
  closed_by_admin: "The admin closed the tournament",
  abandoned: "It closed itself, after a week in which nothing happened",
};

/** @param {number} amount */
export function cash(amount) {
  return `$${chips(amount)}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** "100/200" or "100/200, ante 25". @param {Stakes} stakes */
export function blinds({ small_blind, big_blind, ante }) {
  return `${chips(small_blind)}/${chips(big_blind)}${ante ? `, ante\u00a0${chips(ante)}` : ""}`;
}

/** @param {{place: number, prize: number}} entry */
export function ownResult({ place, prize }) {
  const result = place === 1 ? "You win" : `You finish ${ordinal(place)}`;
  return prize ? `${result}${place === 1 ? "" : " and win"} ${cash(prize)}` : result;
}

/**
 * @param {Tournament} finished
 * @returns {[headline: string, reason: string]}
 */
export function outcome({ players, n_players, ending }) {
  const best = players.filter(({ place }) => place === 1);
  const reason = ENDINGS[ending] ?? "";
  if (best.length === 0) return ["Called off", reason];
  // An update lists only the first players, and others may tie with them.
  if (best.length === players.length && n_players > best.length) return ["The leaders tie", reason];
  const names = nameList(best.map(({ name }) => name));
  if (best.length > 1) return [`${names} tie`, reason];
  return [`${names} wins${best[0].prize ? ` ${cash(best[0].prize)}` : ""}`, reason];
}

/** The row of figures on the tournament's page and its clock. @param {Tournament} view */
export function figures(view) {
  const { status, n_players, players_left, prize_pool, next_prize } = view;
  const isPlaying = status === "running" || status === "paused";
  const pool = prize_pool > 0 && ["Prize pool", cash(prize_pool)];
  const prize = prize_pool > 0 && next_prize;
  const rows = isPlaying
    ? [
        ["Players left", `${chips(players_left)} of ${chips(n_players)}`],
        ["Average stack", chips(view.average_stack)],
        pool,
        prize && [`${ordinal(prize.place)} wins`, cash(prize.prize)],
      ]
    : [
        ["Players", chips(n_players)],
        ["Buy-in", view.buy_in ? cash(view.buy_in) : "Free"],
        ["Starting stack", chips(view.money)],
        pool,
      ];
  return rows.filter(Boolean).map(([label, value]) => ({ label, value }));
}
