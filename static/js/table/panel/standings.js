// Who is ahead, as of the last finished game.

import { slot, stamp } from "../../shared/dom.js";
import { dollars, gain, hueOf } from "../../shared/format.js";

/** @import { Seat, Table } from "../../shared/types.js" */

/**
 * Their money without the bets of the game that is running.
 * @param {Seat} seat
 */
function settled(seat) {
  return seat.brought + seat.net;
}

/**
 * Best first, with those who played and have left.
 * @param {Table} table
 */
export function standingsOf({ seats, left }) {
  return [...seats, ...left].sort((one, other) => one.place - other.place);
}

/**
 * @param {HTMLElement} list
 * @param {Table} table
 */
export function showStandings(list, table) {
  const most = Math.max(1, ...standingsOf(table).map(settled));
  const rows = standingsOf(table).map((seat) => {
    const money = (table.left.includes(seat) ? "left with " : "") + dollars(settled(seat));
    const row = stamp("standing-template", {
      place: seat.place,
      name: seat.name,
      money: seat.out_in_game
        ? `${seat.money ? "left" : "out"} in game ${seat.out_in_game}`
        : money,
      net: gain(seat.net),
    });
    slot(row, "money").classList.toggle("muted", seat.out_in_game !== null);
    slot(row, "net").classList.add(seat.net > 0 ? "good" : "muted");
    row.style.setProperty("--hue", hueOf(seat.seat));
    row.style.setProperty("--share", `${(100 * settled(seat)) / most}%`);
    return row;
  });
  list.replaceChildren(...rows);
}
