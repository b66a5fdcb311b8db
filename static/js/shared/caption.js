// The words in the middle of the felt: a headline or the side pots, a detail, and the blinds.

import { byId, fromTemplate, setText, slot } from "./dom.js";
import { capitalised, dollars, isolated, nameList, outcome, shortDollars } from "./format.js";
import { isShutOut, namesOfWinners, RULES, seatAt } from "./view.js";

/** @import { Seat, Table, View } from "./types.js" */

const MOST_POTS_WITH_NAMES = 3;

/**
 * Side pots are awarded first, so the first pot with winners is the latest.
 * @param {Table} table
 */
function latestAward({ pots }) {
  const pot = pots.find(({ winners }) => winners.length > 0);
  return pot && { ...pot, names: namesOfWinners(pot) };
}

/**
 * The seats that have just won a pot, or the game. Without a split, all of it counts as high.
 * @param {Table} table
 * @param {"high" | "low"} half
 */
function winnersOf(table, half) {
  const pot = latestAward(table);
  const names = pot ? namesOfWinners(pot, half) : half === "high" ? table.winners : [];
  return table.seats.filter((seat) => seat.in_game && names.includes(seat.name));
}

/** @param {Table} table */
export function winningCardsOf(table) {
  const high = winnersOf(table, "high").flatMap((seat) => seat.best_five ?? []);
  return new Set([...high, ...winnersOf(table, "low").flatMap((seat) => seat.low_five ?? [])]);
}

/** @param {View} view */
export function showCaption(view) {
  const { table } = view;
  const [headline, detail] = captionOf(view);
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("headline").classList.toggle("is-win", table.winners.length > 0);
  byId("pots")?.replaceChildren(...potLabels(table));
  if (table.levels.length > 0) showBlinds(table);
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
  // With blinds the last player cannot fold, so only an imported game can lack a winner.
  if (names.length === 0 && RULES.has_blinds) return ["No result", "Its file does not say who won"];
  if (names.length === 0) return [headline, "Everybody folded"];
  if (!table.showdown) return [headline, "Everybody else folded"];
  const [high, low] = [winnersOf(table, "high"), winnersOf(table, "low")];
  const list = (/** @type {Seat[]} */ seats) => nameList(seats.map((seat) => seat.name));
  const how = low.length > 0 ? `high: ${list(high)} · low: ${list(low)}` : high[0]?.hand;
  return [headline, capitalised([table.pots.length > 1 && name, how].filter(Boolean).join(" · "))];
}

/**
 * A label for each pot, while there are several and none is awarded.
 * @param {Table} table
 */
function potLabels(table) {
  const { pots } = table;
  if (pots.length < 2 || latestAward(table)) return [];
  return pots.map((pot) => {
    const name = capitalised(pot.name);
    const label = fromTemplate("pot-template", {
      name: name.replace(" pot", ""),
      amount: shortDollars(pot.amount),
    });
    slot(label, "name").classList.toggle("unseen", pots.length > MOST_POTS_WITH_NAMES);
    label.title = `${name}, ${dollars(pot.amount)}, for ${pot.players.join(", ")}`;
    return label;
  });
}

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

/** In the top bar, on the felt, and in a sit-and-go's schedule. @param {Table} table */
function showBlinds(table) {
  const { levels, game, status } = table;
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
