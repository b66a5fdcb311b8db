// The table page: hands each message from the socket to the parts that draw it.
// standalone.js or tournament/main.js starts it, so that a page loads only what its table needs.

import { Scene } from "../felt/scene.js";
import { showSeatLink } from "../shared/dialogs.js";
import { byId, onClick, readJson } from "../shared/dom.js";
import { rulesOf } from "../shared/view.js";
import * as clock from "./clock.js";
import * as commands from "./commands.js";
import { connect } from "./connection.js";
import * as controls from "./controls/controls.js";
import { whySeatIsGone } from "./controls/prompt.js";
import { setOdds, showOdds } from "./live_odds.js";
import * as outbox from "./outbox.js";
import * as chat from "./panel/chat.js";
import { showHands } from "./panel/history.js";
import { showReason } from "./panel/log.js";
import { showMenu } from "./panel/menu.js";
import { Tabs } from "./panel/tabs.js";
import { showReplayLinks } from "./replay_dialog.js";
import { showRules } from "./rules_text.js";
import * as screenReader from "./screen_reader.js";
import * as statusBar from "./status_bar.js";
import * as turnAlert from "./turn_alert.js";

/** @import { TableEvent, View } from "../shared/types.js" */

/**
 * What differs between a table that stands alone and a tournament's.
 * @typedef {object} Kind
 * @property {(view: View) => void} follow gets every view, drawn or not
 * @property {(view: View, tabs: Tabs) => void} show
 * @property {(message: any) => boolean} [takes] says whether a message was for it alone
 * @property {() => void} [onOffline]
 */

/** @type {Kind} */
let kind;
/** The page comes with a view, so it shows the table before the socket is open. @type {View} */
let view = readJson("first-view");
/** @type {TableEvent[]} */
let events = [];
let isDrawDue = false;

const scene = new Scene(view);
const tabs = new Tabs(draw);

function draw() {
  const { table } = view;
  isDrawDue = false;
  byId("room").classList.toggle("has-blinds", rulesOf(table).has_blinds);
  byId("room").classList.toggle("is-playing", Boolean(view.you));
  byId("reason-row").hidden = !table.open_cards;
  // The log measures the page before changing it, and the scene after. So the log goes first and
  // the scene last, and the browser lays the page out once.
  if (tabs.shows("hands")) showHands(table);
  if (table.open_cards) showReason(table);
  statusBar.showTable(view);
  showReplayLinks(view);
  kind.show(view, tabs);
  controls.show(view);
  chat.show(view, tabs.shows("chat"));
  if (tabs.shows("table")) showMenu(view);
  showRules(table);
  scene.show(view, events.splice(0));
  showOdds(scene, table);
}

// Only the newest view is drawn, however fast views come or however long the tab was hidden.
export function drawSoon() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

// These parts follow every view, because a player must hear of their turn in a hidden tab too.
function follow() {
  view = controls.follow(view);
  for (const part of [commands, clock, turnAlert, screenReader, chat, kind]) part.follow(view);
}

/** @param {any} message */
function receive(message) {
  outbox.noteAnswer(message);
  if ("spectators" in message) statusBar.showSpectators(message.spectators);
  if (kind.takes?.(message)) return;
  if (message.type === "seat_link") showSeatLink(message);
  if (message.type === "error") {
    chat.restoreUnsent();
    if (message.code === "mid_game") commands.retrySeatLink();
    if (!controls.handleRefusal(message)) statusBar.showError(message.message);
  }
  if (message.type === "odds") {
    setOdds(message);
    drawSoon();
  }
  if (message.type !== "update") return;
  if (view.you && !message.you) statusBar.showNote(whySeatIsGone(message));
  view = message;
  events = [...message.events];
  follow();
  outbox.sendQueued(commands.isAllowed);
  drawSoon();
}

/** @param {import("../shared/connection.js").ConnectionState} state */
function showConnection(state) {
  statusBar.showConnection(state);
  controls.setConnected(state === "live");
  if (state !== "live") chat.restoreUnsent();
  outbox.setConnected(state === "live" || state === "held");
  clock.setRunning(state === "live");
  if (state !== "live") kind.onOffline?.();
}

/** @param {boolean} isOpen */
function setFinalOpen(isOpen) {
  byId("final").hidden = !isOpen;
  byId(isOpen ? "final-close" : "final-open").focus();
}

/** @param {Kind} ofTable */
export function start(ofTable) {
  kind = ofTable;
  connect(receive, showConnection);
  addEventListener("preferences", drawSoon);
  onClick("final-close", () => setFinalOpen(false));
  onClick("final-open", () => setFinalOpen(true));
  follow();
  draw();
  controls.askForName();
}
