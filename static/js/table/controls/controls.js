// The dock under the table: where the viewer stands, and what they can do about it now.

import { showCards } from "../../shared/cards.js";
import { byId, setText } from "../../shared/dom.js";
import { capitalised } from "../../shared/format.js";
import { canSit, ownSeat } from "../../shared/view.js";
import { SteadyButtons } from "../tap_guard.js";
import { Decision } from "./action_buttons.js";
import { Advance } from "./pre_actions.js";
import { situationOf } from "./prompt.js";

/** @import { Orders } from "../commands.js" */
/** @import { View } from "../../shared/types.js" */

/**
 * The orders that matter too much just now to be left in the menu.
 * @param {View} view
 */
function pressingOrders(view) {
  const { table, you, is_host } = view;
  if (you?.turn) return [];
  const isGathering = table.status === "waiting" || table.needs_players;
  const hasPeople = table.seats.some((seat) => !seat.bot);
  const hasGuests = table.seats.some((seat) => !seat.strategy);
  const seat = ownSeat(view);
  const canGather = seat ? seat.status === "playing" && seat.money > 0 : is_host;
  return [
    ...["claim_seat", "start", "resume", "rebuy", "come_back", "show"],
    ...(isGathering ? [] : ["wait_for_big_blind", "post"]),
    ...(isGathering && canGather && table.free_seats ? ["invite", "add_bot", "choose_bot"] : []),
    ...(you || isGathering ? [] : ["pause"]),
    ...(hasPeople || isGathering ? [] : ["speed"]),
    ...(hasGuests || isGathering ? [] : ["step"]),
  ];
}

export class Dock {
  #element = byId("controls");
  #steady = new SteadyButtons(this.#element);
  #name = /** @type {HTMLInputElement} */ (byId("name"));
  #buyIn = /** @type {?HTMLInputElement} */ (byId("buy-in"));
  #send;
  #orders;
  #decision;
  #advance = new Advance(() => this.show(this.#view));
  /** @type {View} */
  #view;
  #isConnected = false;
  #isSitting = false;
  #hadSeat = false;
  #hasActedInAdvance = false;

  /**
   * @param {(message: object) => void} send
   * @param {Orders} orders
   */
  constructor(send, orders) {
    this.#send = send;
    this.#orders = orders;
    this.#decision = new Decision(send, () => this.show(this.#view));
    orders.listen(byId("dock-orders"));
    addEventListener("hashchange", () => this.show(this.#view));
    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      setText(byId("join-error"), "");
      if (!this.#isSitting) this.#sit();
    });
  }

  /**
   * Call it with every update, drawn or not.
   * @param {View} view
   * @returns {View} without the viewer's turn, if an action chosen in advance has just taken it
   */
  follow(view) {
    const action = this.#advance.follow(view);
    if (!action || !this.#send({ type: "act", turn: view.you.turn, action })) return view;
    this.#advance.forget();
    this.#hasActedInAdvance = true;
    return { ...view, you: { ...view.you, turn: null, legal: {} } };
  }

  /** @param {View} view */
  show(view) {
    const { table, you } = view;
    const hadFocus = this.#element.contains(document.activeElement);
    const isNewTurn = Boolean(you?.turn) && you.turn !== this.#view?.you?.turn;
    const isClaiming = this.#orders.allows("claim_seat");
    const isOver = table.status === "finished";
    this.#view = view;
    this.#isSitting &&= !you;
    this.#hasActedInAdvance &&= !you?.turn;
    this.#hadSeat ||= Boolean(you);

    this.#decision.show(view);
    this.#advance.show();
    this.#orders.offer(byId("dock-orders"), pressingOrders(view));
    byId("finale-open").hidden = !isOver;
    byId("join").hidden = isClaiming || !canSit(view);
    if (byId("join").hidden) setText(byId("join-error"), "");
    if (this.#buyIn) {
      // A player who comes back has their old stack, and is not asked for a new one.
      this.#buyIn.disabled = this.#buyIn.parentElement.hidden = Boolean(view.left_with);
    }
    byId("sizing").hidden = !you || isOver || table.fixed_bet !== null;
    byId("own-clock").hidden = !you?.turn;
    showCards(byId("own-cards"), you?.cards ?? []);

    const situation = situationOf(view, { isClaiming, hadSeat: this.#hadSeat });
    const { title, line } = { ...situation, ...this.#advance.words, ...this.#decision.words };
    setText(byId("dock-title"), title);
    setText(byId("dock-line"), line);
    byId("dock-head").hidden = !title;
    this.#element.classList.toggle("is-seated", Boolean(you));
    document.body.classList.toggle("is-own-turn", Boolean(you?.turn));

    this.#steady.watch(you?.turn ?? null);
    this.#steady.block(!this.#isConnected || this.#decision.isSent);
    this.#keepFocus(hadFocus, isNewTurn);
  }

  askForName() {
    this.#name.focus();
    // "Play again" ends its address so, for those who had a seat.
    if (location.hash !== "#sit") return;
    history.replaceState(null, "", location.pathname);
    if (canSit(this.#view) && this.#name.value) this.#sit();
  }

  /** @param {boolean} isConnected */
  setConnected(isConnected) {
    if (isConnected === this.#isConnected) return;
    this.#isConnected = isConnected;
    this.#decision.isSent = false; // it may never have arrived
    if (isConnected && this.#isSitting) this.#sit();
    this.show(this.#view);
  }

  /**
   * @param {{code: string, message: string}} error
   * @returns {boolean} whether the dock has dealt with it
   */
  takeRefusal({ code, message }) {
    const wasSitting = this.#isSitting;
    this.#isSitting = this.#decision.isSent = false;
    if (code === "bad_link") this.#orders.forgetSeatLink();
    this.show(this.#view);
    // Another tab, or this one before it lost its connection, has done the same already.
    if (code === "already_seated" || (code === "not_your_turn" && this.#hasActedInAdvance)) {
      return true;
    }
    if (!wasSitting || byId("join").hidden) return false;
    setText(byId("join-error"), capitalised(message));
    this.#name.focus();
    return true;
  }

  /** A name that is typed before the socket is open is sent when it is. */
  #sit() {
    this.#isSitting = true;
    const buy_in = this.#view.left_with ? null : this.#buyIn?.valueAsNumber;
    this.#send({ type: "sit", name: this.#name.value, buy_in });
  }

  /**
   * Focus goes to the dock and never to an action, which a key meant for something else could press.
   * @param {boolean} hadFocus
   * @param {boolean} isNewTurn
   */
  #keepFocus(hadFocus, isNewTurn) {
    const focused = document.activeElement;
    const isLost = focused === document.body || focused.closest("[hidden], .is-idle");
    if (isLost && (hadFocus || isNewTurn)) this.#element.focus({ preventScroll: true });
  }
}
