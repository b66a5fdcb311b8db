// The size of a bet that is not fixed: a slider, a typed amount, and the server's presets.

import { byId, fromTemplate } from "../../shared/dom.js";
import { dollars } from "../../shared/format.js";

/** @import { Limits, View } from "../../shared/types.js" */

export class BetSize {
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #typed = /** @type {HTMLInputElement} */ (byId("amount"));
  /** @type {?Limits} */
  #limits = null;
  #bigBlind = 0;
  #onChange;

  /**
   * @param {() => void} onChange
   * @param {() => void} onEnter
   */
  constructor(onChange, onEnter) {
    this.#onChange = onChange;
    this.#slider.addEventListener("input", () => this.#choose(this.#slider.valueAsNumber));
    for (const button of byId("bet-size").querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.#step(Number(button.dataset.step)));
    }
    this.#typed.addEventListener("input", () => {
      if (this.amount !== null) this.#slider.value = String(this.amount);
      onChange();
    });
    this.#typed.addEventListener("focus", () => this.#typed.select());
    for (const input of [this.#slider, this.#typed]) {
      input.addEventListener("keydown", ({ key }) => key === "Enter" && onEnter());
    }
  }

  /** Null unless the typed amount is legal. Rounding it into range could put the player all-in. */
  get amount() {
    const digits = this.#typed.value.normalize("NFKC").replace(/^\s*\$|,(?=\d{3}\b)/g, "");
    const amount = /^\s*\d+\s*$/.test(digits) ? Number(digits) : Number.NaN;
    return amount >= this.#limits?.min && amount <= this.#limits?.max ? amount : null;
  }

  get problem() {
    if (!this.#limits || this.amount !== null) return "";
    return `Type whole dollars, from ${dollars(this.#limits.min)} to ${dollars(this.#limits.max)}`;
  }

  /**
   * @param {?Limits} limits null when there is nothing to choose
   * @param {View} view
   */
  reset(limits, { table, you }) {
    this.#limits = limits;
    if (!limits) return;
    this.#bigBlind = table.stakes?.big_blind;
    const presets = Object.entries(you.presets).map(([label, amount]) => {
      const button = fromTemplate("preset-template", { label });
      button.value = String(amount);
      button.addEventListener("click", () => this.#choose(amount));
      return button;
    });
    byId("presets").replaceChildren(...presets);
    Object.assign(this.#slider, { min: limits.min, max: limits.max, value: limits.min });
    this.#typed.value = String(limits.min);
  }

  /** @param {boolean} isInUse */
  show(isInUse) {
    byId("bet-size").classList.toggle("is-idle", !(isInUse && this.#limits));
    this.#typed.setAttribute("aria-invalid", String(Boolean(this.problem)));
    for (const preset of byId("presets").children) {
      preset.setAttribute("aria-pressed", String(Number(preset.value) === this.amount));
    }
  }

  focus() {
    this.#typed.focus();
  }

  /** @param {number} bigBlinds */
  #step(bigBlinds) {
    const { min, max } = this.#limits;
    this.#choose(Math.max(min, Math.min(max, (this.amount ?? min) + bigBlinds * this.#bigBlind)));
  }

  /** @param {number} amount */
  #choose(amount) {
    this.#typed.value = this.#slider.value = String(amount);
    this.#onChange();
  }
}
