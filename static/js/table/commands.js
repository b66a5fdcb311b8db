// All that the viewer can do apart from taking a turn. A button's `data-order` names one of these.

import { byId, setText } from "../shared/dom.js";
import { dollars, isolated } from "../shared/format.js";
import { hasGameToCome, holdsCards, ownSeat, seatAt } from "../shared/view.js";
import { ask, askAmount, askForBot } from "./dialogs.js";
import { showInvite } from "./links.js";

/** @import { Seat, View } from "../shared/types.js" */

/** @type {number[]} */
const SPEEDS = JSON.parse(byId("speeds").textContent);

function seatToken() {
  return new URLSearchParams(location.hash.slice(1)).get("seat");
}

/**
 * @param {View} view
 * @returns {Record<string, unknown>} truthy for each order that the server would take
 */
function allowedIn(view) {
  const { table, is_host } = view;
  if (table.status === "finished") return { invite: true };
  const seat = ownSeat(view);
  const isStaying = seat && seat.status !== "leaving";
  const canBuy = isStaying && table.rebuys && hasGameToCome(table);
  const canTakeMore = !seat?.out_in_game && seat?.money < table.buy_in.max;
  const wayIn = seat?.big_blind_owed ?? seat?.small_blind_owed;
  const canAddBot = is_host && table.free_seats && hasGameToCome(table);
  const isReady = seat?.status === "playing" && seat.money > 0;
  const isUnderWay = is_host && table.status !== "waiting";
  return {
    invite: true,
    claim_seat: !seat && !view.is_removed && seatToken(),
    sit_out: seat?.status === "playing",
    come_back: seat?.status === "sitting_out" && (table.rebuys || !seat.out_in_game),
    rebuy: canBuy && seat.out_in_game,
    top_up: canBuy && table.format === "cash" && canTakeMore && !view.you.top_up_to,
    cancel_top_up: view.you?.top_up_to,
    show: view.you?.can_show,
    wait_for_big_blind: isReady && wayIn === "post",
    post: isReady && wayIn === "wait",
    seat_link: isStaying,
    leave: isStaying,
    start: is_host && table.status === "waiting" && table.seats.length > 1,
    pause: is_host && table.status === "running" && !table.ending,
    resume: is_host && table.status === "paused",
    step: isUnderWay && !table.ending,
    speed: isUnderWay,
    end: is_host && !table.last_game,
    go_on: is_host && table.last_game && !table.ending,
    add_bot: canAddBot,
    choose_bot: canAddBot,
    readmit: is_host && table.removed,
  };
}

export class Orders {
  #send;
  #tell;
  /** @type {View} */
  #view;
  /** A seat whose link the host has asked for, until it holds no cards. @type {?Seat} */
  #awaitingLink = null;
  /** @type {?Seat} */
  #lastAskedAbout = null;

  /**
   * @param {(message: object) => void} send
   * @param {(note: string) => void} tell
   */
  constructor(send, tell) {
    this.#send = send;
    this.#tell = tell;
    addEventListener("hashchange", () => this.#explainUnusableLink());
  }

  /** @param {View} view */
  follow(view) {
    const isFirst = !this.#view;
    if (view.you && !isFirst && !this.#view.you) this.forgetSeatLink();
    this.#view = view;
    if (isFirst) this.#explainUnusableLink();
    if (this.#awaitingLink) this.#askForLink(this.#awaitingLink);
    this.#tellOfTopUp(view);
  }

  /** The request for a seat's link came too late for the gap between two games. */
  askForLinkAgain() {
    this.#awaitingLink = this.#lastAskedAbout;
  }

  forgetSeatLink() {
    if (seatToken()) history.replaceState(null, "", location.pathname);
  }

  /** @param {string} order */
  allows(order) {
    return Boolean(allowedIn(this.#view)[order]);
  }

  /**
   * @param {HTMLElement} holder
   * @param {string[]} [only]
   */
  offer(holder, only) {
    const { speed } = this.#view.table;
    const allowed = allowedIn(this.#view);
    for (const button of holder.querySelectorAll("[data-order]")) {
      const { order } = button.dataset;
      button.hidden = !allowed[order] || (only && !only.includes(order));
      if (order === "speed") setText(button, `Speed ${speed === 0.5 ? "½" : speed}×`);
      if (order === "cancel_top_up" && allowed[order]) {
        setText(button, `Cancel the top-up to ${dollars(allowed[order])}`);
      }
    }
  }

  /**
   * @param {HTMLElement} holder
   * @param {Seat} [seat] the player whom its buttons are about
   */
  listen(holder, seat) {
    holder.addEventListener("click", ({ target }) => {
      const order = target.closest("[data-order]")?.dataset.order;
      if (order && seat) this.#giveAbout(seat, order);
      // A button outlasts its order until the next frame is drawn.
      else if (order && this.allows(order)) this.#give(order);
    });
  }

  #explainUnusableLink() {
    if (!seatToken() || !this.#view.you) return;
    this.#tell("You have a seat here already. To take the link’s seat, leave yours in the menu.");
  }

  /** @param {string} type */
  async #give(type) {
    const { table } = this.#view;
    const speed = SPEEDS[(SPEEDS.indexOf(table.speed) + 1) % SPEEDS.length];
    if (type === "invite") return showInvite(table.id);
    if (type === "speed") return this.#send({ type, speed });
    if (type === "go_on") return this.#send({ type: "end", on: false });
    if (type === "post") return this.#send({ type: "wait_for_big_blind", on: false });
    if (type === "cancel_top_up") return this.#send({ type: "top_up", on: false });
    if (type === "choose_bot") return this.#chooseBot();
    if (type === "top_up") return this.#topUp();
    if (type === "rebuy" && table.buy_in.min < table.buy_in.max) return this.#rebuy();
    if (type === "claim_seat") return this.#send({ type, token: seatToken() });
    if (type === "leave" && !(await this.#meansToLeave())) return;
    const ending = "It ends once no game is being played, and shows the final standings.";
    if (type === "end" && !(await ask("End the table?", ending, "End it"))) return;
    this.#send({ type });
  }

  async #chooseBot() {
    const strategy = await askForBot();
    if (strategy) this.#send({ type: "add_bot", strategy });
  }

  async #rebuy() {
    const { buy_in, money: value } = this.#view.table;
    const note = `From ${dollars(buy_in.min)} to ${dollars(buy_in.max)}.`;
    const amount = await askAmount("Rebuy for how much?", note, "Rebuy", { ...buy_in, value });
    if (amount) this.#send({ type: "rebuy", amount });
  }

  async #topUp() {
    const { min, max } = this.#view.table.buy_in;
    const seat = ownSeat(this.#view);
    const later = "It comes after this game, unless you lose all that you have.";
    const note = `At most ${dollars(max)}. ${holdsCards(this.#view.table, seat) ? later : ""}`;
    const range = { min: Math.max(min, seat.money + 1), max, value: max };
    const to = await askAmount("Bring your money up to", note, "Top up", range);
    if (to) this.#send({ type: "top_up", to });
  }

  /** @param {View} view */
  #tellOfTopUp({ you, events = [] }) {
    const index = events.findIndex(({ type, seat }) => /top_up/.test(type) && seat === you?.seat);
    const [event, notice] = [events[index], events[index + 1]];
    if (event?.type === "will_top_up") {
      this.#tell(`After this game, your money is brought up to ${dollars(you.top_up_to)}.`);
    } else if (event?.type === "top_up_cancelled") {
      const isExplained = notice?.type === "chat";
      this.#tell(isExplained ? `${isolated(notice.name)} ${notice.text}.` : "Top-up cancelled.");
    }
  }

  #meansToLeave() {
    const { format, game } = this.#view.table;
    if (format === "sit_and_go" && game > 0) {
      return ask("Leave the sit-and-go?", "You are out, and cannot sit down again.", "Leave");
    }
    const seat = ownSeat(this.#view);
    const note = holdsCards(this.#view.table, seat)
      ? "You fold at your next turn, and your bets stay in the pot."
      : `If you sit down again, you have your ${dollars(seat.money)} back.`;
    return ask("Leave the table?", note, "Leave");
  }

  /**
   * @param {Seat} player
   * @param {string} type
   */
  async #giveAbout(player, type) {
    const [seat, name] = [player.seat, isolated(player.name)];
    if (type.endsWith("mute")) return this.#send({ type: "mute", seat, on: type === "mute" });
    const question = {
      remove: [`Remove ${name}?`, "They take their money, and cannot sit down again.", "Remove"],
      hand_over: [`Make ${name} the host?`, "Only they can hand the role back.", "Hand over"],
      seat_link: [
        `Make a link to ${name}’s seat?`,
        "It is for a player whose browser has forgotten them. It appears as soon as they hold no " +
          "cards. They sit out until it is opened, and everybody is told.",
        "Make the link",
      ],
    }[type];
    if (!(await ask(...question)) || !this.#isStillSeated(player)) return;
    if (type !== "seat_link") return this.#send({ type, seat });
    this.#askForLink(player);
    if (this.#awaitingLink) this.#tell("The link will appear here once this game is played out.");
  }

  /** @param {Seat} player */
  #askForLink(player) {
    const { table, is_host } = this.#view;
    const isWanted = is_host && this.#isStillSeated(player);
    const mustWait = isWanted && holdsCards(table, seatAt(table, player.seat));
    this.#awaitingLink = mustWait ? player : null;
    this.#lastAskedAbout = player;
    if (isWanted && !mustWait) this.#send({ type: "seat_link", seat: player.seat });
  }

  /** @param {Seat} player */
  #isStillSeated({ seat, name }) {
    return seatAt(this.#view.table, seat)?.name === name;
  }
}
