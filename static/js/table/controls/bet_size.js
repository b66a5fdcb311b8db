// The size of a bet that is not fixed: the server's presets, a slider, a stepper and a typed amount.

import { parseAmount, typedAmount } from "../../shared/amount.js";
import { byId, fromTemplate } from "../../shared/dom.js";
import { capitalised, dollars, SIGN, toCents } from "../../shared/format.js";

/** @import { Limits, Table, View } from "../../shared/types.js" */

/** The round amounts, in cents: 1, 5, 10, 25, 50, 100, 500 and so on. */
const ROUND = [0, 2, 4, 6, 8, 10].flatMap((zeros) =>
  [1, 5, 10, 25, 50].map((n) => n * 10 ** zeros),
);
const STOPS_PER_DOUBLING = 8;

/** The largest round amount in which both blinds could be paid, in cents. @param {Table} table */
function unitOf({ stakes, chip }) {
  const amounts = (stakes ? [stakes.small_blind, stakes.big_blind] : [chip]).map(toCents);
  return ROUND.findLast((round) => amounts.every((amount) => amount % round === 0));
}

/**
 * Where the slider stops, in cents. The stops spread out as they grow, so that small bets get room.
 * @param {Limits} limits
 * @param {number} unit
 */
function stopsWithin({ min, max }, unit) {
  const stops = [];
  for (let stop = toCents(min); stop < toCents(max); ) {
    stops.push(stop);
    const fits = (round) => round % unit === 0 && round * STOPS_PER_DOUBLING <= stop;
    const step = ROUND.findLast(fits) ?? unit;
    stop += step - (stop % step);
  }
  return [...stops, toCents(max)];
}

export class BetSize {
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #typed = /** @type {HTMLInputElement} */ (byId("amount"));
  /** @type {?Limits} */
  #limits = null;
  /** @type {Table} */
  #table;
  /** @type {number[]} */
  #stops = [];
  #decision = "";
  #onChange;

  /**
   * @param {() => void} onChange
   * @param {() => void} onEnter
   */
  constructor(onChange, onEnter) {
    this.#onChange = onChange;
    this.#slider.addEventListener("input", () => this.#choose(this.#stops[this.#slider.value]));
    for (const button of byId("bet-size").querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.#step(Number(button.dataset.step)));
    }
    this.#typed.addEventListener("input", onChange);
    this.#typed.addEventListener("focus", () => this.#typed.select());
    this.#typed.addEventListener("keydown", (event) => {
      const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      this.#step(direction);
    });
    for (const input of [this.#slider, this.#typed]) {
      input.addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault(); // or the key would go on to press whatever takes the focus
        if (!event.repeat) onEnter();
      });
    }
  }

  /** Null unless the typed amount is legal. Rounding it into range could put the player all-in. */
  get amount() {
    return this.#read().amount ?? null;
  }

  get problem() {
    return capitalised(this.#read().problem ?? "");
  }

  /**
   * @param {?Limits} limits null when there is nothing to choose
   * @param {View} view
   */
  offer(limits, { table, you }) {
    this.#limits = limits;
    if (!limits) return;
    this.#table = table;
    this.#stops = stopsWithin(limits, unitOf(table));
    this.#slider.max = String(this.#stops.length - 1);
    byId("presets").replaceChildren(...Object.entries(you.presets).map(this.#drawPreset));
    // After a pause the same decision comes back as a new turn, and keeps what was typed.
    const decision = String([table.game, table.rounds.map((round) => round.actions.length)]);
    if (decision !== this.#decision) this.#typed.value = typedAmount(limits.min);
    this.#decision = decision;
  }

  /**
   * @param {boolean} isInUse
   * @returns {boolean} whether there is a size to choose
   */
  show(isInUse) {
    const { amount } = this;
    byId("bet-size").classList.toggle("is-idle", !(isInUse && this.#limits));
    this.#typed.setAttribute("aria-invalid", String(Boolean(this.problem)));
    this.#typed.classList.toggle("is-long", this.#typed.value.length > 6);
    for (const preset of byId("presets").children) {
      preset.setAttribute("aria-pressed", String(Number(preset.value) === amount));
    }
    if (amount !== null) {
      this.#slider.value = String(this.#stops.findLastIndex((stop) => stop <= toCents(amount)));
      this.#slider.setAttribute("aria-valuetext", dollars(amount));
    }
    return isInUse && Boolean(this.#limits);
  }

  focus() {
    this.#typed.focus();
  }

  /** @returns {{amount?: number, problem?: string}} */
  #read() {
    if (!this.#limits) return {};
    const { min, max } = this.#limits;
    const typed = parseAmount(this.#typed.value.trim() || "0", this.#table.chip, SIGN);
    if (typed.amount < min) return { problem: `the minimum is ${dollars(min)}` };
    return typed.amount > max ? { problem: `the maximum is ${dollars(max)}` } : typed;
  }

  /** @param {[label: string, amount: number]} preset */
  #drawPreset = ([label, amount]) => {
    const button = fromTemplate("preset-template", { label });
    button.value = String(amount);
    button.addEventListener("click", () => this.#choose(toCents(amount)));
    return button;
  };

  /** By a big blind, and on to a round amount. @param {number} direction */
  #step(direction) {
    const { stakes, chip } = this.#table;
    const unit = unitOf(this.#table);
    const from = toCents(this.amount ?? this.#limits.min);
    const to = from + direction * toCents(stakes?.big_blind ?? chip);
    const rounded = unit * (direction > 0 ? Math.floor : Math.ceil)(to / unit);
    this.#choose(Math.max(this.#stops[0], Math.min(this.#stops.at(-1), rounded)));
  }

  /** @param {number} cents */
  #choose(cents) {
    this.#typed.value = typedAmount(cents / 100);
    this.#onChange();
  }
}
