// The words above the board: a headline, the side pots, and a detail.

import { byId, fromTemplate, inElement, setText, showEach } from "../shared/dom.js";
import { capitalised, dollars, isolated, outcome, stackText } from "../shared/format.js";
import { boardName } from "../shared/hand_names.js";
import { isShutOut, rulesOf, seatAt } from "../shared/view.js";
import { halfName, handOn, latestShare, sharesPaid } from "./showdown.js";

/** @import { Table, View } from "../shared/types.js" */

const MOST_POTS_LISTED = 3;
const LONGEST_NAME = { alone: 16, withAnother: 11 };

/** A long name would push the amount off a phone's felt. @param {string} name */
function shortened(name, longest = LONGEST_NAME.alone) {
  const letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : name;
}

/** @param {View} view */
export function showCaption(view) {
  const { table } = view;
  const [headline, detail] = captionOf(view);
  setText(byId("headline"), headline);
  // A line breaks between the parts if it can, and so not inside "8-4-3-2-A".
  showEach(byId("detail"), detail.split(/(?= · )/), inElement("span"));
  byId("headline").classList.toggle("is-win", table.winners.length > 0);
  showEach(byId("pots"), potLabels(table), (label) => fromTemplate("pot-template", label));
}

/**
 * @param {View} view
 * @returns {[headline: string, detail: string]}
 */
export function captionOf(view) {
  const { table } = view;
  if (isShutOut(view)) return ["Players only", "The host allows no spectators"];
  if (table.game === 0) {
    const seated = `${table.seats.length} of ${table.n_player} seats taken`;
    if (table.status === "finished") return [`No ${rulesOf(table).unit} was played`, ""];
    if (table.status === "waiting") return ["Waiting to start", seated];
    return [table.needs_players ? "Waiting for players" : "Shuffling…", seated];
  }
  if (table.game_over || table.winners.length > 0) return resultOf(table);
  const round = capitalised(table.rounds.at(-1).name);
  return [`Pot ${stackText(table.pot, table)}`, `${round} · ${whoseTurn(view)}`];
}

/** @param {View} view */
function whoseTurn({ table, you }) {
  const toAct = seatAt(table, table.to_act);
  if (table.status === "paused" && (you || table.pause_reason)) return "paused";
  if (you?.turn) return "your turn";
  if (toAct) return `${isolated(shortened(toAct.name))} to act`;
  if (table.run_twice_asked?.length > 0) return "run it twice?";
  if (table.bomb_pot && table.board.length === 0) return "everybody antes";
  return table.showdown ? "showdown" : "everybody has acted";
}

/**
 * Who has just been paid, and for what: "Side pot, second board, low · 8-4-3-2-A low".
 * @param {Table} table
 * @returns {[headline: string, detail: string]}
 */
function resultOf(table) {
  const share = latestShare(table);
  // With blinds the last player cannot fold, so only an imported hand can lack a winner.
  if (!share && rulesOf(table).has_blinds) return ["No result", "Its file does not say who won"];
  if (!share) return [outcome([], 0), "Everybody folded"];
  const { pot, board, half, winners } = share;
  const longest = winners.size > 1 ? LONGEST_NAME.withAnother : LONGEST_NAME.alone;
  const names = [...winners.keys()].map((name) => shortened(name, longest));
  const headline = outcome(names, share.amount);
  if (!table.showdown) return [headline, "Everybody else folded"];
  const isContested = pot?.players.length > 1;
  const place = [
    table.pots.length > 1 && pot?.name,
    isContested && table.boards?.length > 1 && boardName(table, board),
    isContested && halfName(table, share),
  ];
  const winner = table.seats.find((seat) => seat.in_game && winners.has(seat.name));
  const hand = winner && handOn(winner, board);
  const how = half === "low" ? hand?.low?.replace(" low", "") : hand?.hand;
  const detail = [place.filter(Boolean).join(", "), how].filter(Boolean).join(" · ");
  return [headline, capitalised(detail)];
}

/**
 * The pots while there are several, and a running count while several shares are paid.
 * @param {Table} table
 * @returns {{name: string, amount: string}[]}
 */
function potLabels(table) {
  const { pots, game_over } = table;
  const paid = sharesPaid(table);
  if (paid > 0 && !game_over) return [{ name: "Still to pay", amount: dollars(table.pot) }];
  if (paid > 1) return [{ name: "Paid in all", amount: dollars(table.won) }];
  if (paid > 0 || pots.length < 2) return [];
  const sidePots = {
    name: `${pots.length - 1} side pots`,
    amount: pots.slice(1).reduce((sum, pot) => sum + pot.amount, 0),
  };
  return (pots.length > MOST_POTS_LISTED ? [pots[0], sidePots] : pots).map(({ name, amount }) => ({
    name: capitalised(name).replace(/ pot\b/, ""),
    amount: stackText(amount, table),
  }));
}
