// One hand's row: its text, the cells that it paints, and its equity.

import { fromTemplate, setText, slot } from "../shared/dom.js";

/** @import { Cells, HandAnswer } from "./types.js" */

export class Holding {
  element = fromTemplate("hand");
  input = /** @type {HTMLInputElement} */ (slot(this.element, "text"));
  /** @type {Cells} */
  cells = {};
  #isPainted = false;
  /** Whether `cells` is all that the text says. Until the server has read it, it may not be. */
  #isRead = false;

  /** @param {string} text */
  constructor(text) {
    this.input.value = text;
    this.input.addEventListener("input", () => {
      this.#isPainted = this.#isRead = false;
    });
  }

  /**
   * @param {number} number
   * @param {{isChosen: boolean, isRemovable: boolean}} state
   */
  place(number, { isChosen, isRemovable }) {
    const [choose, remove] = [slot(this.element, "choose"), slot(this.element, "remove")];
    setText(choose, number);
    choose.setAttribute("aria-label", `Paint hand ${number}`);
    choose.setAttribute("aria-pressed", String(isChosen));
    remove.setAttribute("aria-label", `Remove hand ${number}`);
    remove.hidden = !isRemovable;
    this.input.setAttribute("aria-label", `Hand ${number}`);
  }

  /**
   * @param {string[]} names
   * @param {boolean} isOn
   */
  paint(names, isOn) {
    for (const name of names) {
      if (isOn) this.cells[name] = [1, name];
      else delete this.cells[name];
    }
    const parts = this.#isRead
      ? Object.values(this.cells).map(([, text]) => text)
      : [this.input.value, ...names.map((name) => (isOn ? name : `${name}:0`))];
    this.input.value = parts.filter(Boolean).join(", ");
    this.#isPainted = true;
  }

  clear() {
    this.cells = {};
    this.input.value = "";
    this.#isRead = true;
  }

  /** What was painted gets its tidy text, and what was typed is left alone. @param {HandAnswer} hand */
  read({ text, cells, problem, excerpt }) {
    this.cells = cells ?? this.cells;
    this.#isRead = !problem;
    if (this.#isPainted && !problem) this.input.value = text;
    this.input.setAttribute("aria-invalid", String(Boolean(problem)));
    slot(this.element, "trouble").hidden = !problem;
    setText(slot(this.element, "problem"), problem ?? "");
    for (const [index, part] of [...slot(this.element, "excerpt").children].entries()) {
      setText(part, excerpt?.[index] ?? "");
    }
  }

  /** @param {HandAnswer} hand */
  showEquity(hand) {
    for (const name of ["equity", "error", "about"]) {
      setText(slot(this.element, name), hand[name] ?? "");
    }
    slot(this.element, "bar").style.setProperty("--share", String(hand.share ?? 0));
  }
}
