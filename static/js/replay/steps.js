// Makes whole views of a replay's frames, each of which holds only what has changed.

/** @import { Odds, TableEvent, View } from "../shared/types.js" */

/** @typedef {{anchor: string, view: View, events: TableEvent[], odds: Odds}} Step */

/**
 * @param {{n_player: number, own_seat: ?number, bots: number[], programs: number[],
 *   frames: any[]}} replay
 * @param {number} pace
 * @returns {Step[]}
 */
export function stepsOf({ n_player, own_seat, bots, programs, frames }, pace) {
  const [{ table: first, seats: dealtIn }] = frames;
  const levels = first.stakes ? [{ from_game: 1, ...first.stakes }] : [];
  const seats = dealtIn.map(({ seat }) => ({
    in_game: true,
    status: "playing",
    bot: bots.includes(seat),
    program: programs.includes(seat),
  }));
  const you = own_seat && { seat: own_seat };
  let table = { n_player, levels, pace, speed: 1, watchers: true, seats };
  return frames.map((frame) => {
    const changed = table.seats.map((seat, index) => ({ ...seat, ...frame.seats[index] }));
    table = { ...table, ...frame.table, seats: changed };
    return { ...frame, view: { table, you } };
  });
}
