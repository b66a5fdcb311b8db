// The prompt under the table: two lines that tell the viewer where they stand.

import { dollars, isolated, nameList, noticeText, ordinal } from "../../shared/format.js";
import { ownHand } from "../../shared/hand_names.js";
import {
  canJoinWaitingList,
  canSit,
  hasGameToCome,
  hasOpenRequest,
  holdsCards,
  isAskedToRunTwice,
  isOutForGood,
  isShutOut,
  owedBlindChoice,
  ownSeat,
  rulesOf,
  seatAt,
} from "../../shared/view.js";

/** @import { Seat, View } from "../../shared/types.js" */

const FAULT = "A fault stopped play. Nothing is lost.";

/** @type {(view: View) => string[] | undefined} */
let ofTournament = () => undefined;

/** A tournament's words come before the usual ones. @param {typeof ofTournament} source */
export function askFirst(source) {
  ofTournament = source;
}

/**
 * @param {View} view
 * @param {{isClaiming: boolean, hadSeat: boolean}} page what only this page knows
 * @returns {{title: string, line: string}}
 */
export function promptFor(view, { isClaiming, hadSeat }) {
  const seat = ownSeat(view);
  if (view.table.status === "finished") return { title: "", line: "" };
  if (view.table.failed && !view.table.pause_reason) return { title: "Paused", line: FAULT };
  if (isClaiming) return { title: "A link to a seat", line: "It moves the seat to this device" };
  const [title, line = ""] = ofTournament(view) ?? (seat ? ofPlayer(view, seat) : ofVisitor(view));
  const hasLostSeat =
    hadSeat && !seat && !view.entry && !view.is_removed && view.left_with === null;
  return { title: hasLostSeat ? "You no longer have a seat" : title, line };
}

/** @param {View} view */
function ofVisitor(view) {
  const { table, is_host, left_with } = view;
  if (view.is_removed) return ["The host has removed you", "Only the host can let you back"];
  if (hasOpenRequest(view)) return ["You have asked for a seat", "Keep this page open"];
  if (canSit(view) && left_with) {
    return ["You have left your seat", `If you sit down, you have your ${dollars(left_with)} back`];
  }
  if (canSit(view)) {
    const seats = table.free_seats === 1 ? "1 seat is free" : `${table.free_seats} seats are free`;
    const { min, max } = table.buy_in;
    const next =
      table.game > 0 ? `you play from the next ${rulesOf(table).unit}` : "type a name to play";
    const when = min < max ? `buy in for ${dollars(min)} to ${dollars(max)}` : next;
    const mayOnlyWatch = is_host && table.seats.length > 1 && table.status === "waiting";
    if (mayOnlyWatch) return ["You are the host", `${seats}. You can start without sitting down.`];
    return [is_host ? "You are the host" : "Join this table", `${seats}: ${when}`];
  }
  if (canJoinWaitingList(view)) return ["Every seat is taken", "Watch while you wait for one"];
  if (is_host) return [""];
  const title = isShutOut(view) ? "You cannot join now" : "You are watching";
  if (table.status === "paused") return [title, "The table is paused"];
  if (table.demo) return [title, "This demo plays while somebody watches"];
  if (isOutForGood(view)) return ["You are out of chips", "This table has no rebuys"];
  if (table.format === "sit_and_go" && table.status !== "waiting") {
    return [title, "This sit-and-go has started. Lost your seat? Ask the host for its link."];
  }
  const closed = table.locked ? "The table is locked" : `This is the last ${rulesOf(table).unit}`;
  const reason = table.free_seats ? closed : "Every seat is taken";
  const isOnlyBots = table.seats.length > 0 && table.seats.every((seat) => seat.bot);
  return [title, isOnlyBots ? reason : `${reason}. Lost your seat? Ask the host for its link.`];
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
function ofPlayer(view, seat) {
  const { table, you, is_host, is_removed } = view;
  const hand = ownHand(view);
  const untilFree = `Your seat is free after this ${rulesOf(table).unit}`;
  if (you.turn) return ["Your turn", hand];
  if (isAskedToRunTwice(view)) return ["Run it twice?", "Only if everybody agrees"];
  if (is_removed) return ["The host has removed you", untilFree];
  if (seat.status === "leaving") return ["You are leaving", untilFree];
  if (table.status === "paused") return ["The table is paused", hand];
  if (table.format === "sit_and_go") {
    const next = seat.prize ? `You win ${dollars(seat.prize)}` : "Stay and watch the rest";
    if (seat.out_in_game) return [`You finish ${ordinal(seat.place)}`, next];
    if (seat.status === "sitting_out") return ["You are sitting out", "You still pay the blinds"];
  }
  if (holdsCards(table, seat) && !seat.folded) {
    const asked = table.run_twice_asked.map((number) => seatAt(table, number).name);
    if (asked.length > 0) return ["Run it twice?", `Waiting for ${nameList(asked)}`];
    const toAct = seatAt(table, table.to_act);
    const waiting = toAct ? `Waiting for ${isolated(toAct.name)}` : "Waiting for the dealer";
    return [seat.money ? waiting : "You are all-in", hand];
  }
  if (seat.status === "sitting_out") return ["You are sitting out", "Your seat and stack are kept"];
  if (seat.out_in_game) {
    const next = table.rebuys ? "Rebuy to play on" : "This table has no rebuys";
    return [
      "You are out of chips",
      hasGameToCome(table) ? next : `That was the last ${rulesOf(table).unit}`,
    ];
  }
  if (table.status === "waiting") {
    if (!is_host) return ["You are seated", "Waiting for the host to start"];
    const next =
      table.seats.length < 2 ? "Invite friends, or add a bot" : "Start when all are here";
    return ["You are the host", next];
  }
  if (table.needs_players) return ["Waiting for players", "It takes two who are ready"];
  if (!seat.in_game) return ["You are seated", whenDealtIn(table, seat)];
  if (seat.folded) return ["You folded", hand];
  const amount = dollars(Math.abs(seat.result));
  if (seat.result < 0) return [`You lose ${amount}`, hand];
  // The felt gives the amount of a pot, which includes the winner's own bets.
  if (table.pots.length > 0) return [seat.result ? `You are ${amount} up` : "You break even", hand];
  return [`You win ${amount}`, hand];
}

/**
 * How a player who is not dealt in gets their next cards.
 * @param {View["table"]} table
 * @param {Seat} seat
 */
function whenDealtIn(table, seat) {
  if (!hasGameToCome(table)) return `This is the last ${rulesOf(table).unit}`;
  if (owedBlindChoice(seat) === "wait") return "You play when the big blind reaches you";
  const blinds = [
    seat.big_blind_owed && "a big blind",
    seat.small_blind_owed && "a dead small blind",
  ];
  const owed = blinds.filter(Boolean).join(" and ");
  return owed
    ? `You post ${owed} and play the next hand`
    : `You play from the next ${rulesOf(table).unit}`;
}

/** @param {View} view the first view in which the viewer has no seat */
export function whySeatIsGone({ events }) {
  const notice = events.find((event) => event.type === "chat");
  return notice ? noticeText(notice) : "";
}
