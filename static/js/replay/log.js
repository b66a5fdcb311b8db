// Marks the current step in a replay's log and its chart, and describes it under the table.

import { showCards } from "../shared/cards.js";
import { byId, isPlainClick, setText, showText, slot } from "../shared/dom.js";
import { isolated } from "../shared/format.js";
import { boardName } from "../shared/hand_names.js";

/** @import { Step } from "./main.js" */

const MOST_OUTS_DRAWN = 9;

/**
 * @param {Step} step
 * @returns {(string | HTMLElement)[]}
 */
function outsOf({ odds, view }) {
  if (view.table.game_over) return [];
  const outsOn = (board) => [
    ...new Set(odds.seats.flatMap((each) => (each.boards?.[board] ?? each).outs)),
  ];
  const count = ({ length }) => `${length} out${length === 1 ? "" : "s"}`;
  const outs = outsOn(0);
  if (odds.seats.some((each) => each.boards)) {
    const second = outsOn(1);
    const words = `${count(outs)} on the ${boardName(view.table, 0)}, ${second.length} on the second`;
    return outs.length + second.length > 0 ? [words] : [];
  }
  if (outs.length === 0) return [];
  const cards = document.createElement("span");
  cards.className = "cards";
  if (outs.length <= MOST_OUTS_DRAWN) showCards(cards, outs);
  return [`${count(outs)} `, cards];
}

export class ReplayLog {
  #log = byId("log");
  #lastStep;
  /** By their anchors. @type {Map<string, HTMLElement>} */
  #lines = new Map();

  /**
   * @param {number} lastStep
   * @param {(index: number) => void} onChoice
   */
  constructor(lastStep, onChoice) {
    this.#lastStep = lastStep;
    this.#log.addEventListener("click", (event) => {
      const line = /** @type {Element} */ (event.target).closest("[data-step]");
      if (!line || !isPlainClick(event)) return;
      event.preventDefault();
      onChoice(Number(line.dataset.step));
      scrollTo(0, 0); // on a phone, the felt is above the log
    });
    byId("odds")
      ?.querySelector(".plot")
      .addEventListener("click", ({ clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        onChoice(Math.round((lastStep * (clientX - left)) / width));
      });
    // With these ids, a link to a step would scroll to the log, and away from the felt.
    for (const line of this.#log.querySelectorAll("[id]")) {
      this.#lines.set(line.id, line);
      line.removeAttribute("id");
      line.blur();
    }
    scrollTo(0, 0);
  }

  /** @param {string} anchor */
  stepAt(anchor) {
    return Number(this.#lines.get(anchor)?.dataset.step ?? 0);
  }

  /**
   * Adds a remark to an action's line, which takes the place of its note under the table.
   * @param {string} anchor
   * @param {HTMLElement} remark
   */
  mark(anchor, remark) {
    this.#lines.get(anchor).append(remark);
  }

  /**
   * @param {number} index
   * @param {Step} step
   * @returns {string} what has just happened
   */
  show(index, step) {
    for (const line of this.#log.querySelectorAll("[aria-current]")) {
      line.removeAttribute("aria-current");
    }
    const lines = [...this.#log.querySelectorAll(`[data-step="${index}"]`)];
    for (const line of lines) line.setAttribute("aria-current", "step");
    this.#bringIntoView(lines[0], lines.at(-1));
    for (const end of ["x1", "x2"]) {
      byId("cursor")?.setAttribute(end, `${(100 * index) / this.#lastStep}%`);
    }

    const line = this.#lines.get(step.anchor);
    const text = (/** @type {string} */ name) => slot(line, name)?.textContent;
    const heading = line.querySelector("h2")?.textContent;
    const isAward = step.events.every(({ type }) => type === "win" || type === "award");
    const said = isAward
      ? byId("headline").textContent
      : (heading ?? `${isolated(text("name"))} ${text("move")}`);
    setText(byId("said"), said);
    showText(byId("reason"), text("reason") ?? "");
    const note = text("mistake") ?? text("note");
    byId("aside").replaceChildren(...(note ? [note] : outsOf(step)));
    byId("aside").classList.toggle("bad", Boolean(text("mistake")));
    return said;
  }

  /**
   * Scrolls the log alone, never the page.
   * @param {HTMLElement} first
   * @param {HTMLElement} last
   */
  #bringIntoView(first, last) {
    const log = this.#log;
    const lowest = last.offsetTop + 4 * last.offsetHeight - log.clientHeight;
    log.scrollTop = Math.min(Math.max(log.scrollTop, lowest), first.offsetTop - first.offsetHeight);
  }
}
