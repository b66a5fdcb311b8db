// An action chosen before the viewer's turn. It is for one price, and is cancelled if that changes.

import { byId, stamp } from "./dom.js";
import { ownSeat } from "./viewer.js";
import { dollars } from "./words.js";

/** @import { View } from "./types.js" */

const CHECK_OR_FOLD = "check_or_fold";

/**
 * @param {View} view
 * @returns {Record<string, string>} a label for each action
 */
function choicesIn(view) {
  const price = view.you?.to_call ?? null;
  if (price === null || view.you.turn || view.table.to_act === view.you.seat) return {};
  if (ownSeat(view).status !== "playing") return {};
  if (price === 0) return { [CHECK_OR_FOLD]: "Check or fold", check: "Check" };
  const isAllIn = price === ownSeat(view).money; // which always takes a second press
  return isAllIn ? { fold: "Fold" } : { fold: "Fold", call: `Call ${dollars(price)}` };
}

export class Advance {
  #element = byId("advance");
  #onChange;
  /** @type {View} */
  #view;
  /** @type {?{action: string, round: string, price: number}} */
  #chosen = null;
  #offered = "";
  #wasCancelled = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** What the dock should say in place of its usual words, if anything. */
  get words() {
    return this.#wasCancelled ? { line: "The price changed: choose again" } : {};
  }

  /**
   * @param {View} view
   * @returns {?string} the action to take now, if its turn has come
   */
  follow(view) {
    this.#view = view;
    const { you } = view;
    const [chosen, price] = [this.#chosen, you?.to_call ?? null];
    this.#wasCancelled &&= price !== null;
    if (!chosen) return null;
    const isSameRound = price !== null && chosen.round === this.#round;
    const isForEitherPrice = chosen.action === CHECK_OR_FOLD;
    const stands = isSameRound && (isForEitherPrice || price === chosen.price);
    this.#wasCancelled = isSameRound && !stands;
    if (!stands || you.turn) this.#chosen = null;
    if (!stands || !you.turn) return null;
    return isForEitherPrice ? (price ? "fold" : "check") : chosen.action;
  }

  show() {
    const choices = choicesIn(this.#view);
    const chosen = this.#chosen?.action;
    // Against a bet, "check or fold" has become a fold, and is shown as one.
    const pressed = chosen === CHECK_OR_FOLD && !(chosen in choices) ? "fold" : chosen;
    if (JSON.stringify(choices) !== this.#offered) this.#offer(choices);
    for (const button of this.#element.children) {
      button.setAttribute("aria-pressed", String(button.dataset.action === pressed));
    }
  }

  get #round() {
    return `${this.#view.table.game} ${this.#view.table.rounds.length}`;
  }

  /** @param {Record<string, string>} choices */
  #offer(choices) {
    this.#offered = JSON.stringify(choices);
    const price = this.#view.you?.to_call;
    const buttons = Object.entries(choices).map(([action, label]) => {
      const button = stamp("preset-template", { label });
      button.dataset.action = action;
      button.addEventListener("click", () => {
        const isOn = button.getAttribute("aria-pressed") === "true";
        this.#chosen = isOn ? null : { action, round: this.#round, price };
        this.#wasCancelled = false;
        this.#onChange();
      });
      return button;
    });
    this.#element.replaceChildren(...buttons);
  }
}
