// A finished game's page: steps through its frames on the live table's scene.

import { Scene } from "../felt/scene.js";
import { byId, onClick, readJson, setText } from "../shared/dom.js";
import { showEquityLinks } from "./equity_links.js";
import { ReplayLog } from "./log.js";
import { markMistakes } from "./mistakes.js";

/** @import { Odds, TableEvent, View } from "../shared/types.js" */

/** @typedef {{anchor: string, view: View, events: TableEvent[], odds: Odds}} Step */

const SECONDS_PER_STEP = 1.2;
const COPIED_SHOWN_MS = 1500;

const steps = stepsOf(readJson("replay"));
const last = steps.length - 1;
const scene = new Scene(steps[0].view);
const log = new ReplayLog(last, jumpTo);
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
let current = 0;
/** @type {number | undefined} */
let timer;
let showNextMistake = () => {};

/**
 * Makes whole views of the frames, each of which holds only what has changed.
 * @param {{n_player: number, rules: object, own_seat: ?number, bots: number[], programs: number[],
 *   frames: any[]}} replay
 * @returns {Step[]}
 */
function stepsOf({ n_player, rules, own_seat, bots, programs, frames }) {
  const [{ seats: dealtIn }] = frames;
  const seats = dealtIn.map(({ seat }) => ({
    in_game: true,
    status: "playing",
    bot: bots.includes(seat),
    program: programs.includes(seat),
  }));
  const you = own_seat && { seat: own_seat };
  let table = { ...rules, n_player, levels: [], pace: SECONDS_PER_STEP, speed: 1, seats };
  return frames.map((frame) => {
    const changed = table.seats.map((seat, index) => ({ ...seat, ...frame.seats[index] }));
    table = { ...table, ...frame.table, seats: changed };
    return { ...frame, view: { table, you } };
  });
}

/** @param {number} wanted */
function show(wanted) {
  const index = Math.max(0, Math.min(last, wanted));
  const { view, events, odds } = steps[index];
  scene.show(view, index === current + 1 ? events : []);
  scene.showOdds(view.table, odds);
  showEquityLinks(index);
  current = index;
  scrubber.value = String(index);
  scrubber.setAttribute("aria-valuetext", log.show(index, steps[index]));
  byId("back").setAttribute("aria-disabled", String(index === 0));
  byId("forward").setAttribute("aria-disabled", String(index === last));
  showNextMistake();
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
    prompt("A link to this step", link); // over plain HTTP a browser has no `navigator.clipboard`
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
  show(log.stepAt(location.hash.slice(1)));
}

onClick("play", playOrPause);
onClick("back", () => jumpTo(current - 1));
onClick("forward", () => jumpTo(current + 1));
onClick("copy", copyLink);
scrubber.addEventListener("input", () => {
  pause();
  show(scrubber.valueAsNumber);
});
scrubber.addEventListener("change", noteInAddress); // browsers limit changes of address
addEventListener("keydown", onKey);
addEventListener("preferences", () => show(current));
addEventListener("hashchange", followAddress);
followAddress();
if (byId("next-mistake")) {
  markMistakes(log, () => current, jumpTo).then((update) => {
    showNextMistake = update;
    show(current);
  });
}
