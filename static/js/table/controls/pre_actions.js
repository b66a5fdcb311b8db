// A pre-action is chosen before the viewer's turn, and is cancelled if the amount to call changes.
// The browser stores the choice, so a reload and every tab show the same choice.

import { byId, fromTemplate, showEach } from "../../shared/dom.js";
import { stackText } from "../../shared/format.js";
import { ownSeat } from "../../shared/view.js";
import { store, stored } from "../storage.js";

/** @import { View } from "../../shared/types.js" */

/** @typedef {{action: string, decision: string, price: number}} Choice */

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
  const isAllIn = price === ownSeat(view).money; // an all-in must always be confirmed
  return isAllIn
    ? { fold: "Fold" }
    : { fold: "Fold", call: `Call ${stackText(price, view.table)}` };
}

/**
 * Names the viewer's next decision, so that a choice can never be used for a later decision.
 * @param {View} view
 * @returns {?string} null unless pre-actions are offered, or the viewer's turn has just come
 */
function decisionIn(view) {
  const seat = ownSeat(view);
  const isOpen = view.you?.turn ? seat.status === "playing" : Object.keys(choicesIn(view)).length;
  if (!isOpen) return null;
  const { game, rounds } = view.table;
  const taken = rounds.at(-1).actions.filter((each) => each.player === seat.name);
  return [seat.seat, game, rounds.length, taken.length].join(" ");
}

export class PreActions {
  #element = byId("pre-actions");
  #onChange;
  /** @type {View} */
  #view;
  /** @type {?Choice} */
  #chosen = null;
  #wasCancelled = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.#key) return;
      this.#chosen = JSON.parse(newValue);
      onChange();
    });
  }

  /** What to say in place of the usual prompt, if anything. */
  get prompt() {
    return this.#wasCancelled ? { line: "The bet has changed: choose again" } : {};
  }

  /**
   * @param {View} view
   * @returns {?string} the action to take now, if its turn has come
   */
  follow(view) {
    const isFirst = !this.#view;
    this.#view = view;
    if (isFirst) this.#chosen = stored(this.#key);
    const [chosen, price] = [this.#chosen, view.you?.to_call ?? null];
    this.#wasCancelled &&= price !== null;
    if (!chosen) return null;
    const isSameDecision = chosen.decision === decisionIn(view);
    const isForEitherPrice = chosen.action === CHECK_OR_FOLD;
    const stands = isSameDecision && (isForEitherPrice || price === chosen.price);
    this.#wasCancelled = isSameDecision && !stands;
    if (!stands) this.clear();
    if (!stands || !view.you.turn) return null;
    return isForEitherPrice ? (price ? "fold" : "check") : chosen.action;
  }

  clear() {
    if (this.#chosen) this.#choose(null);
  }

  /** @returns {boolean} whether any is offered */
  show() {
    const choices = choicesIn(this.#view);
    const chosen = this.#chosen?.action;
    // Against a bet, "check or fold" has become a fold, and is shown as one.
    const pressed = chosen === CHECK_OR_FOLD && !(chosen in choices) ? "fold" : chosen;
    const price = this.#view.you?.to_call;
    const offers = Object.entries(choices).map(([action, label]) => ({ action, label, price }));
    showEach(this.#element, offers, (offer) => this.#drawButton(offer));
    for (const button of this.#element.children) {
      button.setAttribute("aria-pressed", String(button.dataset.action === pressed));
    }
    return offers.length > 0;
  }

  get #key() {
    return `advance ${this.#view.table.id}`;
  }

  /** @param {?Choice} choice */
  #choose(choice) {
    this.#chosen = choice;
    store(this.#key, choice);
  }

  /** @param {{action: string, label: string, price: number}} offer */
  #drawButton({ action, label, price }) {
    const button = fromTemplate("preset-template", { label });
    button.dataset.action = action;
    button.addEventListener("click", () => {
      const decision = decisionIn(this.#view);
      const isOn = button.getAttribute("aria-pressed") === "true";
      this.#choose(isOn || !decision ? null : { action, decision, price });
      this.#wasCancelled = false;
      this.#onChange();
    });
    return button;
  }
}
