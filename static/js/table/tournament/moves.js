// Takes the page to the viewer's seat when that is at another table.

import { signalAttention } from "../../shared/sound.js";
import { showNote } from "../status_bar.js";

/** @import { View } from "../../shared/types.js" */
/** @import { Tournament } from "../../tournament/types.js" */

const MOVED = "#moved";

let isLeaving = false;
let hasSat = false;
let hasSeenPlay = false;
let hasSeenNoSeat = false;

/**
 * @param {View} view
 * @param {Tournament} [whole]
 */
export function followSeat({ table, you, entry }, whole) {
  const isBroken = table.ending === "broken";
  hasSat ||= Boolean(you);
  hasSeenPlay ||= !isBroken;
  if (you) return explainMove(entry);
  hasSeenNoSeat ||= Boolean(whole && !whole.you?.table);
  // A player who came to watch this table stays, unless they have just been given a seat.
  const isLookingForSeat = entry || hasSeenNoSeat || isBroken;
  // The table is the first to know of a move, but it does not keep up with later ones.
  const seat = (hasSat && entry?.table) || (isLookingForSeat && whole?.you?.table) || null;
  const next = seat ?? (isBroken && hasSeenPlay ? tableToWatch(table.id, whole) : null);
  if (!next || next === table.id || isLeaving) return;
  isLeaving = true;
  if (seat) signalAttention();
  location.replace(`/tables/${next}/${seat ? MOVED : ""}`);
}

/**
 * A list that still has the broken table is out of date, and its others may have gone too.
 * @param {string} brokenId
 * @param {Tournament} [whole]
 */
function tableToWatch(brokenId, whole) {
  const ids = whole?.table_list.map(({ id }) => id) ?? [];
  return ids.includes(brokenId) ? null : ids[0];
}

/** @param {View["entry"]} entry */
function explainMove(entry) {
  if (location.hash !== MOVED) return;
  history.replaceState(null, "", location.pathname);
  if (entry?.why) showNote(entry.why);
}
