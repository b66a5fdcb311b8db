// A tournament's socket: its views come in, and the viewer's orders go out.

import { openSocket } from "../shared/connection.js";
import { capitalised } from "../shared/format.js";

/** @import { Tournament } from "./types.js" */

const TROUBLES = {
  lost: "Connection lost. Reconnecting…",
  held: "The server cannot save just now. Play waits, and nothing is lost.",
  failed: "The server cannot show this tournament. Its admin can see why.",
  crowded: "Your address is asking too much at once. Retrying…",
  gone: "This tournament no longer exists, or is closed to you.",
};

/**
 * @param {string} id
 * @param {object} listeners
 * @param {(view: Tournament) => void} listeners.onView
 * @param {(sentence: string, type?: string) => void} [listeners.onRefusal] and the order's type
 * @param {(sentence: string) => void} [listeners.onTrouble] with "" once the trouble is over
 * @param {string} [query]
 * @returns {(order: {type: string}) => boolean} sends an order, unless it awaits its answer already
 */
export function openFeed(id, { onView, onRefusal, onTrouble }, query = "") {
  /** By the id that the server's answer repeats. @type {Map<number, {type: string}>} */
  const unanswered = new Map();
  let lastId = 0;
  /** The page is drawn before its socket is open, so an early order waits for that. */
  let isOpening = true;

  /** @param {any} message */
  function receive(message) {
    if (message.type === "update") onView(message);
    if (message.type === "done") unanswered.delete(message.id);
    if (message.type === "error") refuseOldest(capitalised(message.message));
  }

  /** The server answers orders in turn, and an error has no id. @param {string} sentence */
  function refuseOldest(sentence) {
    const [[oldest, order] = []] = unanswered;
    unanswered.delete(oldest);
    onRefusal?.(sentence, order?.type);
  }

  const sendMessage = openSocket(`/tournaments/${id}/${query}`, receive, (state) => {
    const isUp = state === "live" || state === "held";
    if (isOpening && isUp) for (const [id, order] of unanswered) sendMessage({ ...order, id });
    isOpening = false;
    while (!isUp && unanswered.size) refuseOldest("That may not have reached the server.");
    onTrouble?.(TROUBLES[state] ?? "");
  });

  return (order) => {
    const isSame = (/** @type {object} */ each) => JSON.stringify(each) === JSON.stringify(order);
    if ([...unanswered.values()].some(isSame)) return false;
    lastId++;
    const isSent = isOpening || sendMessage({ ...order, id: lastId });
    if (isSent) unanswered.set(lastId, order);
    else onRefusal?.("That was not sent. Try again once the connection is back.", order.type);
    return isSent;
  };
}
