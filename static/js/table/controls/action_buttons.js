// The viewer's turn: a button for each legal action. An all-in or a needless fold must be confirmed.

import { byId, fromTemplate, onClick, setText, slot } from "../../shared/dom.js";
import { capitalised, stackText, toCents } from "../../shared/format.js";
import { ownSeat } from "../../shared/view.js";
import { sendMessage } from "../connection.js";
import { BetSize } from "./bet_size.js";

/** @import { View } from "../../shared/types.js" */

/** @typedef {{type: "act", turn: number, action: string, amount?: number}} Act */

const SHORTCUTS = { fold: "f", check: "c", call: "c", bet: "b", raise: "r" };
const LOOKS = { fold: "danger", check: "green", call: "green", bet: "primary", raise: "primary" };

export class ActionButtons {
  #onChange;
  #betSize;
  /** @type {View} */
  #view;
  /** @type {?number} */
  #turn = null;
  /** @type {?Act} */
  #toConfirm = null;
  isSent = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#betSize = new BetSize(onChange, () => this.#buttonFor(this.#sizedAction)?.click());
    onClick("confirm", () => this.#commit(this.#toConfirm));
    onClick("confirm-back", () => this.#askToConfirm(null));
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#toConfirm) this.#askToConfirm(null);
    });
  }

  /** What to say in place of the usual prompt, if anything. */
  get prompt() {
    if (this.#toConfirm?.action === "fold") return { title: "Fold?", line: "Checking is free" };
    if (this.#toConfirm) return { title: "All-in?", line: "It is your whole stack" };
    return this.#betSize.problem ? { line: this.#betSize.problem, isProblem: true } : {};
  }

  /**
   * @param {View} view
   * @returns {"confirming" | "sizing" | "plain"} what the controls must make room for
   */
  show(view) {
    this.#view = view;
    if ((view.you?.turn ?? null) !== this.#turn) this.#begin();
    for (const button of byId("actions").children) {
      const act = this.#actFor(button.dataset.action);
      const verb = act.action === "raise" && act.amount ? "raise to" : act.action;
      const label = capitalised(this.#isAllIn(act) ? "all-in" : verb);
      const amount = act.amount ? stackText(act.amount, view.table) : "";
      setText(slot(button, "label"), label);
      setText(slot(button, "amount"), amount);
      slot(button, "amount").classList.toggle("is-long", amount.length > 6);
      button.toggleAttribute("data-invalid", act.amount === null);
    }
    const toConfirm = this.#toConfirm;
    byId("actions").hidden = this.#turn === null || Boolean(toConfirm);
    byId("confirm").hidden = byId("confirm-back").hidden = !toConfirm;
    const label = `Confirm ${toConfirm?.amount ? stackText(toConfirm.amount, view.table) : "fold"}`;
    if (toConfirm) setText(slot(byId("confirm"), "label"), label);
    if (this.#betSize.show(!toConfirm)) return "sizing";
    return toConfirm ? "confirming" : "plain";
  }

  startTyping() {
    this.#betSize.focus();
  }

  get #legal() {
    return this.#view.you?.legal ?? {};
  }

  get #sizedAction() {
    return Object.entries(this.#legal).find(([, { min, max }]) => min < max)?.[0];
  }

  #begin() {
    const turn = this.#view.you?.turn ?? null;
    this.#turn = turn;
    this.#toConfirm = null;
    this.isSent = false;
    this.#betSize.offer(this.#legal[this.#sizedAction] ?? null, this.#view);
    // Each turn has buttons of its own, so a press that began in one turn cannot act in the next.
    const buttons = Object.keys(this.#legal).map((action) => {
      const key = SHORTCUTS[action]?.toUpperCase() ?? "";
      const button = fromTemplate("action-template", { key });
      button.dataset.action = action;
      if (action in LOOKS) button.classList.add(LOOKS[action]);
      button.setAttribute("aria-keyshortcuts", key);
      button.addEventListener("click", () => this.#choose(this.#actFor(action)));
      return button;
    });
    byId("actions").replaceChildren(...buttons);
  }

  /**
   * @param {string} action
   * @returns {Act}
   */
  #actFor(action) {
    const { min, amount: price } = this.#legal[action];
    const amount = action === this.#sizedAction ? this.#betSize.amount : (min ?? price);
    return { type: "act", turn: this.#turn, action, amount };
  }

  /** @param {Act} act */
  #isAllIn({ action, amount }) {
    const { money, bet } = ownSeat(this.#view);
    return toCents(action === "call" ? amount : amount - bet) >= toCents(money);
  }

  /** @param {Act} act */
  #choose(act) {
    const isNeedlessFold = act.action === "fold" && "check" in this.#legal;
    if (isNeedlessFold || this.#isAllIn(act)) this.#askToConfirm(act);
    else this.#commit(act);
  }

  /** @param {?Act} act */
  #askToConfirm(act) {
    this.#toConfirm = act;
    this.#onChange();
    if (act) byId("confirm-back").focus();
  }

  /** @param {Act} act */
  #commit(act) {
    this.isSent = true;
    sendMessage(act);
    this.#onChange();
  }

  /** @param {string} [action] */
  #buttonFor(action) {
    return byId("actions").querySelector(`[data-action="${action}"]`);
  }
}
