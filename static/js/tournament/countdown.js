// The level's clock, in every element that has a `data-fact` for it. The server keeps the time, and
// the page only counts down to its deadlines.

import { startStopwatch } from "../shared/connection.js";
import { setText } from "../shared/dom.js";
import { count } from "./words.js";

/** @import { Summary } from "./types.js" */
/** @typedef {Summary & {status: string, starts_at?: ?number}} Clock */

const TICK_MS = 250;
const DAY = 24 * 60 * 60;

let timer = 0;

/** "4:05", "1:04:05" or "3 days". @param {number} seconds */
export function timeText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  if (whole > 2 * DAY) return count(Math.round(whole / DAY), "day");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {?number} null in a level that has no time
 */
export function secondsLeftInLevel({ level_ends_at, level_seconds_left }, now) {
  return level_ends_at ? Math.max(0, level_ends_at - now) : level_seconds_left;
}

/**
 * @param {Clock} clock
 * @param {number} now
 * @returns {[label: string, time: string]}
 */
function reading(clock, now) {
  const { status, starts_at, level, break: rest, hands_left, level_hands } = clock;
  if (status === "finished") return ["", ""];
  if (status === "waiting") {
    return starts_at ? ["Starts in", timeText(starts_at - now)] : ["Registration is open", ""];
  }
  const label = status === "paused" ? "Paused" : rest ? "Break" : `Level ${level}`;
  if (rest) return [label, timeText(rest.ends_at ? rest.ends_at - now : rest.seconds)];
  if (level_hands) return [label, count(hands_left ?? level_hands, "hand")];
  const seconds = secondsLeftInLevel(clock, now);
  return [label, seconds === null ? "Last level" : timeText(seconds)];
}

/**
 * Call this with every view.
 * @param {Clock} clock
 * @param {number} sentAt the view's `now`
 * @param {(now: number) => void} [onTick]
 */
export function countDown(clock, sentAt, onTick) {
  const sinceView = startStopwatch();
  const tick = () => {
    const now = sentAt + sinceView().awake / 1000;
    const [label, time] = reading(clock, now);
    for (const each of document.querySelectorAll("[data-fact=clock-label]")) setText(each, label);
    for (const each of document.querySelectorAll("[data-fact=clock]")) setText(each, time);
    onTick?.(now);
  };
  stopCountdown();
  timer = setInterval(tick, TICK_MS);
  tick();
}

/** Without the server, nobody knows how much time is left. */
export function stopCountdown() {
  clearInterval(timer);
}
