// The table page: hands each update from the socket to the parts that draw it.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { Finale } from "./finale.js";
import { History } from "./history.js";
import { showLog } from "./log.js";
import { Scene } from "./scene.js";
import { showStandings } from "./standings.js";
import { Status } from "./status.js";
import { setUpTabs } from "./tabs.js";

/** @import { Table, TableEvent } from "./types.js" */

/** The page comes with a view, so it shows the present before the socket is open. @type {Table} */
let table = JSON.parse(byId("first-view").textContent).table;
/** @type {TableEvent[]} */
let events = [];
let isDrawDue = false;

const scene = new Scene(table);
const status = new Status();
const finale = new Finale();
const pastGames = new History(table.id);
const controls = new Controls((message) => connection.send(message));

function draw() {
  isDrawDue = false;
  scene.show(table, events);
  status.showTable(table);
  controls.show(table);
  finale.show(table);
  pastGames.show(table);
  showLog(byId("panel-game"), table);
  showStandings(byId("standings"), table);
}

/** @param {any} message */
function receive(message) {
  if (message.type === "error") status.showError(message.message);
  if ("watching" in message) status.showWatching(message.watching);
  if (message.type !== "update") return;
  // Only the newest view is drawn, however fast they come or however long the tab was hidden.
  ({ table, events } = message);
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

const connection = new Connection(table.id, receive, (state) => {
  status.showConnection(state);
  controls.setEnabled(state === "live");
});

setUpTabs(byId("tabs"), () => pastGames.refresh());
controls.setEnabled(false);
draw();
