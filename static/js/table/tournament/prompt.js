// The prompt under a tournament's table, where it differs from another table's.

import { ordinal } from "../../shared/format.js";
import { holdsCards, ownSeat } from "../../shared/view.js";
import { cash } from "../../tournament/words.js";

/** @import { View } from "../../shared/types.js" */
/** @import { Tournament } from "../../tournament/types.js" */

const WAITS = {
  break: ["Break", "Play resumes by itself"],
  hand_for_hand: ["Hand for hand", "Waiting for the other tables"],
  final_table: ["The final table is next", "Waiting for the other tables"],
  players: ["Waiting for players", "Somebody will be moved here"],
};

/**
 * @param {View} view
 * @param {Tournament} [whole]
 * @returns {[title: string, line: string] | undefined}
 */
export function promptFor(view, whole) {
  const [{ table, entry }, seat] = [view, ownSeat(view)];
  if (!seat) return ofVisitor(whole?.you?.place ? whole.you : (entry ?? whole?.you));
  if (seat.status === "leaving") return ["You are leaving", "You are out after this hand"];
  if (holdsCards(table, seat) || table.status === "paused") return undefined;
  if (seat.out_in_game) return ["You are out of chips", "Your place is being decided"];
  return seat.status === "playing" ? WAITS[table.tournament.waits_for] : undefined;
}

/** @param {Tournament["you"] | View["entry"]} own */
function ofVisitor(own) {
  if (own?.removed) return ["The host has removed you", "You can still watch"];
  if (own?.request === "asked") return ["Waiting for the host", "Your entry needs their approval"];
  if (!own?.place) return ["You are watching", own?.table ? "Your seat is at another table" : ""];
  const next = own.can_enter ? "You can re-enter, or watch" : "You can watch any table";
  const line = own.request === "declined" ? "The host declined your re-entry" : next;
  return [`You finish ${ordinal(own.place)}`, own.prize ? `You win ${cash(own.prize)}` : line];
}
