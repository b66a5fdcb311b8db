// The table page: hands each message from the socket to the parts that draw it.

import { showSeatLink } from "../shared/dialogs.js";
import { byId, readJson } from "../shared/dom.js";
import { Scene } from "../shared/scene.js";
import { rulesOf } from "../shared/view.js";
import * as clock from "./clock.js";
import * as commands from "./commands.js";
import { connect } from "./connection.js";
import * as controls from "./controls/controls.js";
import { whySeatIsGone } from "./controls/prompt.js";
import { showFinalStandings } from "./final_standings.js";
import { setOdds, showOdds } from "./live_odds.js";
import * as outbox from "./outbox.js";
import * as chat from "./panel/chat.js";
import { showHands } from "./panel/history.js";
import { showReason } from "./panel/log.js";
import { showMenu } from "./panel/menu.js";
import { showStandingsTab } from "./panel/standings.js";
import { Tabs } from "./panel/tabs.js";
import { showReplayLinks } from "./replay_dialog.js";
import * as requests from "./requests.js";
import { showRules } from "./rules_text.js";
import * as screenReader from "./screen_reader.js";
import { handleAnswer } from "./settings_dialog.js";
import * as statusBar from "./status_bar.js";
import * as turnAlert from "./turn_alert.js";

/** @import { TableEvent, View } from "../shared/types.js" */

/** The page comes with a view, so it shows the table before the socket is open. @type {View} */
let view = readJson("first-view");
/** @type {TableEvent[]} */
let events = [];
let isDrawDue = false;

const tournament = view.table.tournament && (await import("./tournament/main.js"));
const scene = new Scene(view);
const tabs = new Tabs(draw);

function draw() {
  const { table } = view;
  isDrawDue = false;
  byId("room").classList.toggle("has-blinds", rulesOf(table).has_blinds);
  byId("reason-row").hidden = !table.open_cards;
  // The log measures the page before changing it, and the scene after. So the log goes first and
  // the scene last, and the browser lays the page out once.
  if (tabs.shows("hands")) showHands(table);
  if (table.open_cards) showReason(table);
  statusBar.showTable(view);
  showReplayLinks(view);
  requests.show();
  if (tournament) tournament.show(tabs.shows("standings"), () => tabs.close());
  controls.show(view);
  if (!tournament) showFinalStandings(view, () => tabs.close());
  chat.show(view, tabs.shows("chat"));
  if (tabs.shows("table")) showMenu(view);
  if (tabs.shows("standings") && !tournament) showStandingsTab(view);
  showRules(table);
  scene.show(view, events.splice(0));
  showOdds(scene, table);
}

// Only the newest view is drawn, however fast views come or however long the tab was hidden.
function drawSoon() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

// These parts follow every view, because a player must hear of their turn in a hidden tab too.
function follow() {
  view = controls.follow(view);
  for (const part of [commands, clock, turnAlert, requests, screenReader, chat]) part.follow(view);
  tournament?.follow(view);
}

/** @param {any} message */
function receive(message) {
  outbox.noteAnswer(message);
  if ("spectators" in message) statusBar.showSpectators(message.spectators);
  if (handleAnswer(message)) return;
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

connect(receive, (state) => {
  statusBar.showConnection(state);
  controls.setConnected(state === "live");
  if (state !== "live") chat.restoreUnsent();
  outbox.setConnected(state === "live" || state === "held");
  clock.setRunning(state === "live");
  if (state !== "live") tournament?.stopCountdown();
});

addEventListener("preferences", drawSoon);
tournament?.start(drawSoon);
follow();
draw();
controls.askForName();
