// The top bar, and the notice in it that tells of trouble or answers a command.

import { gameTitle } from "../felt/game_sign.js";
import { byId, setText, showText } from "../shared/dom.js";
import { capitalised, noticeText } from "../shared/format.js";
import { isShutOut, rulesOf } from "../shared/view.js";

/** @import { Table, View } from "../shared/types.js" */
/** @import { ConnectionState } from "../shared/connection.js" */

const NOTE_SHOWN_MS = 6000;
const FORMATS = { cash: " cash game", sit_and_go: " sit-and-go", tournament: " tournament" };
/** The bar's label and the notice, for each state of the connection that stops play. */
const TROUBLES = {
  lost: ["Offline", "Connection lost. Reconnecting…"],
  held: ["On hold", "The server cannot save just now. Play waits, and nothing is lost."],
  failed: ["Offline", "The server cannot show this table. Its admin can see why."],
  crowded: ["Offline", "Your address is asking too much at once. Retrying…"],
  gone: ["Gone", "This table no longer exists, or is closed to you."],
};

/** @type {ConnectionState | "connecting"} */
let connection = "connecting";
/** @type {View | undefined} */
let shownView;
let note = "";
let timer = 0;

/** @param {View} view */
export function showTable(view) {
  const { table } = view;
  const format = table.tournament ? "tournament" : table.format;
  setText(byId("table-name"), table.name);
  setText(byId("game-name"), gameTitle(table) + (FORMATS[format] ?? ""));
  setText(byId("progress"), isShutOut(view) ? "Players only" : progressOf(table));
  setText(byId("secrecy"), table.open_cards ? "Open cards" : "Hidden cards");
  byId("secrecy").classList.toggle("wide-only", !table.open_cards);
  byId("link-only").hidden = table.public;
  const isNew = view.version !== shownView?.version;
  shownView = view;
  // What the admin does is in the chat too, but few people have the chat open.
  const byAdmin = (view.events ?? []).filter(({ notice, name }) => notice && name === "The admin");
  if (isNew && byAdmin.length) showNote(byAdmin.map(noticeText).join(" "));
  draw();
}

/** @param {number} count */
export function showSpectators(count) {
  showText(byId("spectators"), count ? `${count} spectator${count === 1 ? "" : "s"}` : "");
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
function progressOf(table) {
  const { game, n_games, last_game, status } = table;
  const [{ unit }, planned] = [rulesOf(table), n_games?.toLocaleString("en")];
  if (!game) return planned ? `${planned} ${unit}${n_games === 1 ? "" : "s"}` : `No ${unit} yet`;
  if (last_game && status !== "finished") return `Last ${unit}`;
  return `${capitalised(unit)} ${game.toLocaleString("en")}${planned ? ` of ${planned}` : ""}`;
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
  const notice = [trouble, note || pause_reason?.message].filter(Boolean).join(" ");
  showText(byId("notice"), notice);
  byId("notice").classList.toggle("is-trouble", Boolean(trouble));
  byId("notice").parentElement.classList.toggle("has-notice", Boolean(notice));
}
