// Marks the viewer's mistakes in a replay, and leads from each to the next.

import { fetchJson } from "../shared/connection.js";
import { byId, isPlainClick, setText } from "../shared/dom.js";

/** @import { ReplayLog } from "./log.js" */

/** @typedef {{anchor: string, cost: string, advice: string}} Mistake */

const MS_BEFORE_ASKING_AGAIN = 3000;

/**
 * With no mistake left to go to, the button leads to the session's review.
 * @param {ReplayLog} log
 * @param {() => number} currentStep
 * @param {(index: number) => void} jumpTo
 * @returns {Promise<() => void>} what brings the button up to date with the step in view
 */
export async function markMistakes(log, currentStep, jumpTo) {
  const button = /** @type {HTMLAnchorElement} */ (byId("next-mistake"));
  const { mistakes, next } = await marksFrom(button.dataset.url);
  for (const mistake of mistakes) log.mark(mistake.anchor, remarkOn(mistake));
  const steps = mistakes.map(({ anchor }) => log.stepAt(anchor));
  const following = () => steps.find((step) => step > currentStep());
  if (next) {
    button.href = next.replace("#", `${location.search}#`);
    button.removeAttribute("target");
  }
  button.addEventListener("click", (event) => {
    const step = following();
    if (!isPlainClick(event) || (step === undefined && !next)) return;
    event.preventDefault();
    if (step !== undefined) jumpTo(step);
    else if (window === top) location.assign(button.href);
    else location.replace(button.href); // over a live table, Back must still close the replay
  });
  return () => setText(button, following() || next ? "Next mistake" : "Review");
}

/**
 * @param {string} url
 * @returns {Promise<{mistakes: Mistake[], next: ?string}>}
 */
async function marksFrom(url) {
  const marks = await fetchJson(url);
  if (!marks?.is_waiting) return marks ?? { mistakes: [], next: null };
  await new Promise((done) => setTimeout(done, MS_BEFORE_ASKING_AGAIN));
  return marksFrom(url);
}

/** @param {Mistake} mistake */
function remarkOn({ cost, advice }) {
  const remark = document.createElement("small");
  remark.className = "log-mistake";
  remark.dataset.slot = "mistake";
  remark.textContent = `${advice} It cost ${cost} (estimate).`;
  return remark;
}
