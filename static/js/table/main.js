// The table page: hands each update from the socket to the parts that draw it.

import { byId } from "../shared/dom.js";
import { Scene } from "../shared/scene.js";
import { Clock } from "./clock.js";
import { Orders } from "./commands.js";
import { Connection } from "./connection.js";
import { Dock } from "./controls/controls.js";
import { whySeatIsGone } from "./controls/prompt.js";
import { Finale } from "./final_standings.js";
import { showSeatLink } from "./links.js";
import { LiveOdds } from "./live_odds.js";
import { Outbox } from "./outbox.js";
import { Chat } from "./panel/chat.js";
import { History } from "./panel/history.js";
import { Ledger } from "./panel/ledger.js";
import { showLog } from "./panel/log.js";
import { Menu } from "./panel/menu.js";
import { MoneyChart } from "./panel/money_chart.js";
import { showStandings } from "./panel/standings.js";
import { Panel } from "./panel/tabs.js";
import { showReason } from "./reason.js";
import { LookingBack } from "./replay_dialog.js";
import { Announcer } from "./screen_reader.js";
import { Status } from "./status_bar.js";
import { ignoreSecondTaps } from "./tap_guard.js";
import { TurnAlert } from "./turn_alert.js";

/** @import { TableEvent, View } from "../shared/types.js" */

/** The page comes with a view, so it shows the present before the socket is open. @type {View} */
let view = JSON.parse(byId("first-view").textContent);
/** @type {TableEvent[]} */
let events = [];
let isDrawDue = false;

/** The dock follows its own messages up, so they go round the outbox. @param {object} message */
const sendAtOnce = (message) => connection.send(message);
/** @param {{type: string}} order */
const send = (order) => outbox.send(order);
/** @param {string} note */
const tell = (note) => status.showNote(note);

const status = new Status();
const outbox = new Outbox(sendAtOnce, tell);
const orders = new Orders(send, tell);
const scene = new Scene(view);
const dock = new Dock(sendAtOnce, orders);
const menu = new Menu(send, orders);
const announcer = new Announcer();
const turnAlert = new TurnAlert();
const clock = new Clock(() => {
  turnAlert.hurry();
  announcer.hurry();
});
const chat = new Chat(view.table.id, send, (line) => announcer.chat(line));
const finale = new Finale();
const pastGames = new History(view.table.id);
const ledger = new Ledger(view.table.id);
const odds = new LiveOdds(scene);
const moneyChart = new MoneyChart();
const lookingBack = new LookingBack();
const panel = new Panel(draw);

function draw() {
  const { table } = view;
  isDrawDue = false;
  // The log measures before it writes, and the scene after. In this order they need one layout.
  if (panel.shows("game")) showLog(byId("panel-game"), table);
  if (table.open_cards) showReason(table);
  status.showTable(view);
  lookingBack.show(view);
  dock.show(view);
  finale.show(view);
  pastGames.show(table);
  chat.show(view, panel.shows("chat"));
  if (panel.shows("table")) menu.show(view);
  if (panel.shows("standings")) {
    showStandings(byId("standings"), table);
    moneyChart.show(table);
    ledger.show(view);
  }
  scene.show(view, events.splice(0));
  odds.show(table);
}

// Only the newest view is drawn, however fast they come or however long the tab was hidden.
function drawSoon() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

// A hidden tab draws nothing, but its player must still hear of their turn.
function notice() {
  view = dock.follow(view);
  orders.follow(view);
  clock.follow(view);
  turnAlert.follow(view);
  announcer.follow(view);
  chat.follow(view);
}

/** @param {any} message */
function receive(message) {
  outbox.take(message);
  if ("watching" in message) status.showWatching(message.watching);
  if (message.type === "seat_link") showSeatLink(message);
  if (message.type === "error") {
    chat.giveBackUnsent();
    if (message.code === "mid_game") orders.askForLinkAgain();
    if (!dock.takeRefusal(message)) status.showError(message.message);
  }
  if (message.type === "odds") {
    odds.take(message);
    drawSoon();
  }
  if (message.type !== "update") return;
  if (view.you && !message.you) status.showNote(whySeatIsGone(message));
  view = message;
  events = [...message.events];
  notice();
  outbox.sendWaiting((type) => orders.allows(type));
  drawSoon();
}

const connection = new Connection(view.table.id, receive, (state) => {
  status.showConnection(state);
  dock.setConnected(state === "live");
  if (state !== "live") chat.giveBackUnsent();
  outbox.setConnected(state === "live" || state === "held");
  clock.hold(state !== "live");
});

ignoreSecondTaps();
notice();
draw();
dock.askForName();
