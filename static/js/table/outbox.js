// Sends each of the viewer's commands once, and tells them when one could not be sent.

import { sendMessage } from "./connection.js";
import { showNote } from "./status_bar.js";

/** @typedef {{type: string}} Command */

/** These commands are just as right later, so they are queued until the connection is back. */
const QUEUED_NOTES = {
  leave: "You leave once the connection is back. Keep this page open until then.",
  sit_out: "You sit out once the connection is back. Keep this page open until then.",
};

/** By the id that the server's answer repeats. @type {Map<number, Command>} */
const unanswered = new Map();
/** @type {Set<string>} */
const queued = new Set();
let isConnected = false;
let lastId = 0;

/**
 * A command is not repeated while the server has yet to answer it, unless it is a step.
 * @param {Command} command
 * @returns {boolean} whether it was sent
 */
export function send(command) {
  const isSame = (/** @type {Command} */ each) => JSON.stringify(each) === JSON.stringify(command);
  if (command.type !== "step" && [...unanswered.values()].some(isSame)) return false;
  const isSent = isConnected && sendMessage({ ...command, id: ++lastId });
  if (isSent) unanswered.set(lastId, command);
  else queueOrWarn(command, "That was not sent. Try again once the connection is back.");
  return isSent;
}

/** @param {{type: string, id?: number}} message */
export function noteAnswer({ type, id }) {
  if (type === "done") unanswered.delete(id);
  if (type === "error") unanswered.clear();
}

/** @param {boolean} isUp */
export function setConnected(isUp) {
  isConnected = isUp;
  if (isConnected) return;
  // A socket whose network has vanished accepts commands that never arrive.
  for (const command of unanswered.values()) {
    queueOrWarn(command, "The last thing that you did may not have reached the table.");
  }
  unanswered.clear();
}

/** @param {(type: string) => boolean} isStillAllowed */
export function sendQueued(isStillAllowed) {
  for (const type of [...queued]) {
    queued.delete(type);
    showNote("");
    if (isStillAllowed(type)) send({ type });
  }
}

/**
 * @param {Command} command
 * @param {string} warning shown if the command cannot be queued
 */
function queueOrWarn({ type }, warning) {
  if (type in QUEUED_NOTES) queued.add(type);
  showNote(QUEUED_NOTES[type] ?? warning);
}
