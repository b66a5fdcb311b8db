// A tournament's clock for a television, with a sound at each change.

import { byId, fromTemplate, onClick, readJson, setText, showEach } from "../shared/dom.js";
import { signal } from "../shared/sound.js";
import { keepScreenOn } from "../shared/wake_lock.js";
import { countDown, secondsLeftInLevel, stopCountdown, timeText } from "./countdown.js";
import { openFeed } from "./feed.js";
import { blinds, figures, outcome } from "./words.js";

/** @import { Tournament } from "./types.js" */

const TUNES = { play: [523, 659, 784, 1047], stop: [784, 659, 523], lastMinute: [880, 880] };
const LAST_MINUTE = 60;
const LONGEST_TIME = "0:00:00".length;

/** @type {Tournament} */
let view = readJson("first-view");
let trouble = "";
let isTouched = false;
/** In the level, at the last tick. @type {?number} */
let secondsLeft = null;

function draw() {
  const { status, break: rest, hand_for_hand } = view;
  const isPlaying = status === "running" || status === "paused";
  const [large, small] = linesUnderClock();
  setText(byId("blinds"), large);
  setText(byId("next"), small);
  byId("screen").dataset.state = isPlaying && rest ? "break" : status;
  byId("join")?.toggleAttribute("hidden", status !== "waiting");
  const hint = isTouched ? "" : "Click anywhere to turn the sound on";
  setText(byId("notice"), trouble || (hand_for_hand && isPlaying ? "Hand for hand" : hint));
  keepScreenOn(status !== "finished");
}

/** @returns {[large: string, small: string]} */
function linesUnderClock() {
  const { status, stakes, next_stakes, break: rest } = view;
  if (status === "finished") return outcome(view);
  if (status === "waiting") return ["", `First level ${blinds(stakes)}`];
  if (!rest) return [blinds(stakes), next_stakes ? `Next ${blinds(next_stakes)}` : ""];
  const isDue = status === "running" && !rest.ends_at;
  return [`Then ${blinds(stakes)}`, isDue ? "The break begins when every hand is over" : ""];
}

/** @param {number} now */
function onTick(now) {
  const left = view.status === "running" && !view.break ? secondsLeftInLevel(view, now) : null;
  if (left !== null && left <= LAST_MINUTE && secondsLeft > LAST_MINUTE)
    signal(TUNES.lastMinute, []);
  secondsLeft = left;
  byId("time").classList.toggle("is-ending", left !== null && left <= LAST_MINUTE);
  byId("time").classList.toggle("is-long", byId("time").textContent.length >= LONGEST_TIME);
  const shown = [...figures(view), ...nextBreak(now)];
  showEach(byId("figures"), shown, (texts) => fromTemplate("figure-template", texts));
}

/** @param {number} now */
function nextBreak(now) {
  const { next_break, levels, level, started_at, status } = view;
  if (!next_break || view.break || !started_at || status === "finished") return [];
  const later = levels.slice(level, next_break.after_level).map(({ seconds }) => seconds);
  const lengths = [secondsLeftInLevel(view, now), ...later];
  if (lengths.includes(null))
    return [{ label: "Break after", value: `Level ${next_break.after_level}` }];
  return [{ label: "Break in", value: timeText(lengths.reduce((sum, each) => sum + each)) }];
}

/** @param {Tournament} latest */
function onView(latest) {
  const phaseOf = (each) => (each.status === "running" && !each.break ? each.level : "stopped");
  const phase = phaseOf(latest);
  if (phase !== phaseOf(view)) signal(phase === "stopped" ? TUNES.stop : TUNES.play, []);
  view = latest;
  draw();
  countDown(view, view.now, onTick);
}

/** @param {string} sentence */
function onTrouble(sentence) {
  trouble = sentence;
  if (trouble) stopCountdown();
  draw();
}

// A browser allows sound only once its user has touched the page.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    if (!isTouched) signal(TUNES.lastMinute, []);
    isTouched = true;
    draw();
  });
}
byId("full-screen").hidden = !document.fullscreenEnabled;
onClick("full-screen", () => byId("screen").requestFullscreen());

openFeed(view.id, { onView, onTrouble });
onView(view);
