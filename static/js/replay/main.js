// A finished game's page: steps through its frames on the live table's scene.

import { byId, setText } from "../shared/dom.js";
import { Scene } from "../shared/scene.js";
import { Story } from "./log.js";
import { stepsOf } from "./steps.js";

const SECONDS_PER_STEP = 1.2;
const COPIED_SHOWN_MS = 1500;

const steps = stepsOf(JSON.parse(byId("replay").textContent), SECONDS_PER_STEP);
const last = steps.length - 1;
const scene = new Scene(steps[0].view);
const story = new Story(last, jumpTo);
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
let current = 0;
/** @type {number | undefined} */
let timer;

/** @param {number} wanted */
function show(wanted) {
  const index = Math.max(0, Math.min(last, wanted));
  const { view, events, odds } = steps[index];
  scene.show(view, index === current + 1 ? events : []);
  scene.showOdds(view.table, odds);
  current = index;
  scrubber.value = String(index);
  scrubber.setAttribute("aria-valuetext", story.show(index, steps[index]));
  byId("back").setAttribute("aria-disabled", String(index === 0));
  byId("forward").setAttribute("aria-disabled", String(index === last));
}

// The address always names the step in view, and adds nothing to the browser's history.
function noteInAddress() {
  history.replaceState(null, "", `#${steps[current].anchor}`);
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  setText(byId("play"), "Play");
}

/** @param {number} index */
function jumpTo(index) {
  pause();
  show(index);
  noteInAddress();
}

function playOrPause() {
  if (timer) return pause();
  const step = (/** @type {number} */ index) => {
    show(index);
    noteInAddress();
    if (current === last) pause();
  };
  setText(byId("play"), "Pause");
  timer = setInterval(() => step(current + 1), SECONDS_PER_STEP * 1000);
  step(current === last ? 0 : current + 1);
}

async function copyLink() {
  const button = byId("copy");
  const link = `${button.dataset.url}#${steps[current].anchor}`;
  try {
    await navigator.clipboard.writeText(link);
    setText(button, "Copied");
    setTimeout(() => setText(button, "Copy link"), COPIED_SHOWN_MS);
  } catch {
    prompt("A link to this step", link); // a plain http address has no clipboard
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const index = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
  const isPlayKey = event.key === " " && !target.closest("button");
  if (event.altKey || event.ctrlKey || event.metaKey || (index === undefined && !isPlayKey)) return;
  event.preventDefault();
  if (isPlayKey) playOrPause();
  else jumpTo(index);
}

function followAddress() {
  pause();
  show(story.stepAt(location.hash.slice(1)));
}

byId("play").addEventListener("click", playOrPause);
byId("back").addEventListener("click", () => jumpTo(current - 1));
byId("forward").addEventListener("click", () => jumpTo(current + 1));
byId("copy").addEventListener("click", copyLink);
scrubber.addEventListener("input", () => {
  pause();
  show(scrubber.valueAsNumber);
});
scrubber.addEventListener("change", noteInAddress); // browsers limit how often it may change
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
