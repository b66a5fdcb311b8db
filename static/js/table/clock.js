// The turn clock. The server keeps the time, and the page only counts down to its deadline.

import { startStopwatch } from "../shared/connection.js";
import { byId, setText } from "../shared/dom.js";
import { announce } from "./screen_reader.js";
import { signalShortOfTime } from "./turn_alert.js";

/** @import { View } from "../shared/types.js" */

const TICK_MS = 250;
const SECONDS_TO_AGREE = 10; // on running it twice
const SHORT_OF_TIME_SECONDS = 10;

let timer = 0;
let warnedTurn = 0;
let isRunning = true;
let wasHidden = false;

document.addEventListener("visibilitychange", () => {
  wasHidden = true;
});

/** @param {View} view */
export function follow(view) {
  const sinceView = startStopwatch();
  wasHidden = document.hidden;
  const tick = () => {
    const { awake, asleep } = sinceView();
    // A page that stayed in sight has not slept: somebody has changed the device's time of day.
    draw(view, view.now + (awake + (wasHidden ? asleep : 0)) / 1000);
  };
  clearInterval(timer);
  if (view.table.clock) timer = setInterval(tick, TICK_MS);
  tick();
}

/** Without the server, nobody knows how much time is left. @param {boolean} isConnected */
export function setRunning(isConnected) {
  isRunning = isConnected;
}

/**
 * @param {View} view
 * @param {number} now
 */
function draw({ table, you }, now) {
  const clock = isRunning ? table.clock : null;
  const { bank_from = now, ends_at = now } = clock ?? {};
  const isInBank = now >= bank_from && ends_at > bank_from;
  const left = Math.max(0, (isInBank ? ends_at : bank_from) - now);
  const isQuestion = table.run_twice_asked.length > 0;
  const allowed = isQuestion ? SECONDS_TO_AGREE : table.turn_seconds;
  const whole = isInBank ? ends_at - bank_from : allowed;
  const text = clock ? `${isInBank ? "bank " : ""}${Math.ceil(left)}\u00a0s` : "";
  for (const element of document.querySelectorAll("[data-clock]")) setText(element, text);
  // On the body, this property would restyle the whole page with each tick.
  for (const id of ["seats", "controls"]) {
    byId(id).style.setProperty("--time-left", String(Math.min(1, left / whole)));
  }

  const isShort =
    Boolean(clock) && !isQuestion && ends_at - now < Math.min(SHORT_OF_TIME_SECONDS, whole);
  document.body.classList.toggle("is-short-of-time", isShort);
  if (isShort && you?.turn && you.turn !== warnedTurn) {
    warnedTurn = you.turn;
    signalShortOfTime();
    announce("Your time is nearly up.");
  }
}
