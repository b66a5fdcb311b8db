// Who is ahead, as of the last finished game.

import { slot, stamp } from "./dom.js";
import { dollars, gain, hueOf } from "./words.js";

/** @import { Seat, Table } from "./types.js" */

/**
 * Their money without the bets of the game that is running.
 * @param {Seat} seat
 */
function settled(seat) {
  return seat.brought + seat.net;
}

/**
 * @param {HTMLElement} list
 * @param {Table} table
 */
export function showStandings(list, table) {
  const most = Math.max(1, ...table.seats.map(settled));
  const rows = [...table.seats]
    .sort((one, other) => one.place - other.place)
    .map((seat) => {
      const row = stamp("standing-template", {
        place: seat.place,
        name: seat.name,
        money: seat.out_in_game ? `out in game ${seat.out_in_game}` : dollars(settled(seat)),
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
