// The slider and the typed amount, for a bet that is not fixed.

import { byId } from "./dom.js";
import { dollars } from "./words.js";

/** @import { Limits } from "./types.js" */

export class Sizing {
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #typed = /** @type {HTMLInputElement} */ (byId("amount"));
  /** @type {?Limits} */
  #limits = null;

  /**
   * @param {() => void} onChange
   * @param {() => void} onEnter
   */
  constructor(onChange, onEnter) {
    this.#slider.addEventListener("input", () => {
      this.#typed.value = this.#slider.value;
      onChange();
    });
    this.#typed.addEventListener("input", () => {
      if (this.amount !== null) this.#slider.value = String(this.amount);
      onChange();
    });
    this.#typed.addEventListener("focus", () => this.#typed.select());
    byId("sizing").addEventListener("keydown", ({ key }) => key === "Enter" && onEnter());
  }

  /** Null if what is typed will not do. It is never rounded into range: that could be an all-in. */
  get amount() {
    const digits = this.#typed.value.normalize("NFKC").replace(/^\s*\$|,(?=\d{3}\b)/g, "");
    const amount = /^\s*\d+\s*$/.test(digits) ? Number(digits) : Number.NaN;
    return amount >= this.#limits?.min && amount <= this.#limits?.max ? amount : null;
  }

  get problem() {
    if (!this.#limits || this.amount !== null) return "";
    return `Type whole dollars, from ${dollars(this.#limits.min)} to ${dollars(this.#limits.max)}`;
  }

  /** @param {?Limits} limits null when there is nothing to choose */
  reset(limits) {
    this.#limits = limits;
    if (!limits) return;
    Object.assign(this.#slider, { min: limits.min, max: limits.max, value: limits.min });
    this.#typed.value = String(limits.min);
  }

  /** @param {boolean} isInUse */
  show(isInUse) {
    byId("sizing").classList.toggle("is-idle", !(isInUse && this.#limits));
    this.#typed.setAttribute("aria-invalid", String(Boolean(this.problem)));
  }

  focus() {
    this.#typed.focus();
  }
}
