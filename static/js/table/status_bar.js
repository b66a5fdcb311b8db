// The top bar, and the notice over the table that tells of trouble or answers a command.

import { byId, setText, showText } from "../shared/dom.js";
import { capitalised, gameOf, noticeText } from "../shared/format.js";
import { isShutOut } from "../shared/view.js";

/** @import { Table, View } from "../shared/types.js" */
/** @import { ConnectionState } from "./connection.js" */

const NOTE_SHOWN_MS = 6000;
/** The bar's label and the notice, for each state of the connection that stops play. */
const TROUBLES = {
  lost: ["Offline", "Connection lost. Reconnecting…"],
  held: ["On hold", "The server cannot save just now. Play waits, and nothing is lost."],
  failed: ["Offline", "The server cannot show this table. Its admin can see why."],
  crowded: ["Offline", "Your address is asking too much at once. Retrying…"],
  gone: ["Gone", "This table no longer exists."],
};

/** @type {ConnectionState | "connecting"} */
let connection = "connecting";
/** @type {View | undefined} */
let shownView;
let note = "";
let timer = 0;

/** @param {View} view */
export function showTable(view) {
  setText(byId("progress"), isShutOut(view) ? "Players only" : progressOf(view.table));
  const isNew = view.version !== shownView?.version;
  shownView = view;
  // What the admin does is in the chat too, but few people have the chat open.
  const byAdmin = (view.events ?? []).filter(({ notice, name }) => notice && name === "The admin");
  if (isNew && byAdmin.length) showNote(byAdmin.map(noticeText).join(" "));
  draw();
}

/** @param {number} count */
export function showSpectators(count) {
  setText(byId("watching"), `${count} watching`);
}

/** @param {ConnectionState} state */
export function showConnection(state) {
  if (state === connection) return;
  if (connection === "live") note = "";
  connection = state;
  fadeLater();
  draw();
}

/** @param {string} message */
export function showError(message) {
  showNote(capitalised(message));
  byId("notice").classList.remove("is-note");
}

/** @param {string} message */
export function showNote(message) {
  note = message;
  fadeLater();
  byId("notice").classList.add("is-note");
  draw();
}

/** @param {Table} table */
function progressOf({ game, n_games, last_game, status }) {
  const isEnding = last_game && status !== "finished";
  if (game) return isEnding ? "Last game" : capitalised(gameOf(game, n_games));
  if (!n_games) return "No game yet";
  return `${n_games.toLocaleString("en")} game${n_games === 1 ? "" : "s"}`;
}

/** A note stays while the connection is down, because it then says what was not sent. */
function fadeLater() {
  clearTimeout(timer);
  if (note && !(connection in TROUBLES)) timer = setTimeout(() => showNote(""), NOTE_SHOWN_MS);
}

function draw() {
  const { status, pause_reason } = shownView?.table ?? {};
  const [label, trouble] = TROUBLES[connection] ?? [];
  const state = connection === "live" && status !== "running" ? status : connection;
  byId("status").dataset.state = state;
  setText(byId("status-word"), label ?? capitalised(state));
  byId("room").classList.toggle("is-stale", Boolean(trouble));
  showText(byId("notice"), [trouble, note || pause_reason?.message].filter(Boolean).join(" "));
}
