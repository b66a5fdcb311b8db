// What the viewer can ask of a tournament. A button's `data-order` names its order.

import { ask, askAmount, showInvite } from "../shared/dialogs.js";
import { byId, setText } from "../shared/dom.js";
import { isolated } from "../shared/format.js";
import { guardButtons } from "../shared/tap_guard.js";
import { blinds, cash, chips, count } from "./words.js";

/** @import { Entrant, Tournament } from "./types.js" */

const MESSAGES = {
  re_enter: { type: "enter" },
  no_deal: { type: "deal", on: false },
  end_break: { type: "break", seconds: 0 },
};

const MINUTES = { min: 1, max: 120, chip: 1, value: 5, label: "Minutes" };

/** @type {Tournament} */
let view;
/** @type {(order: {type: string}) => boolean} */
export let send;

/** @param {typeof send} sender the feed's */
export function sendOrdersWith(sender) {
  send = sender;
}

/** The viewer's share of a deal, while there are prizes to share. @param {Tournament} view */
export function ownShare({ deal, you, prize_pool }) {
  return prize_pool ? deal?.find(({ id }) => id === you?.id) : undefined;
}

/** Whether a person has agreed to a deal. Bots always agree. @param {Tournament} view */
export function isDealProposed({ deal, players }) {
  const isBot = (/** @type {number} */ id) => players.some((each) => each.id === id && each.bot);
  return Boolean(deal?.some(({ id, agrees }) => agrees && !isBot(id)));
}

/** @returns {Record<string, unknown>} truthy for each order that the server would accept */
function allowedOrders() {
  const { status, is_host, you } = view;
  const isDirecting = is_host && (status === "running" || status === "paused");
  const isAsking = you?.request === "asked";
  return {
    invite: view.entry_open,
    re_enter: you?.buy_ins && you.can_enter && !isAsking,
    withdraw: isAsking || (status === "waiting" && you?.buy_ins),
    deal: ownShare(view)?.agrees === false,
    no_deal: ownShare(view) && isDealProposed(view),
    start: is_host && status === "waiting" && view.n_players > 1,
    pause: is_host && status === "running",
    resume: is_host && status === "paused",
    add_time: isDirecting && (view.break || view.level_ends_at || view.level_seconds_left),
    skip_level: isDirecting && view.next_stakes,
    break: isDirecting && !view.break,
    end_break: isDirecting && view.break,
    end: is_host && status !== "finished",
    again: status === "finished" && (is_host || (you?.buy_ins && !you.removed)),
  };
}

/** Shows the buttons whose orders are allowed, and hides the others. @param {Tournament} latest */
export function showOrders(latest) {
  view = latest;
  const [allowed, buttons] = [allowedOrders(), [...document.querySelectorAll("[data-order]")]];
  for (const button of buttons) {
    const { order } = button.dataset;
    button.hidden = !allowed[order];
    if (order === "deal") setText(button, isDealProposed(view) ? "Agree" : "Propose a deal");
  }
  byId("director").hidden = !allowed.end;
  byId("again").hidden = !allowed.again;
  for (const holder of document.querySelectorAll("#director, #deal, .own-buttons")) {
    guardButtons(holder);
  }
}

/** @returns {Record<string, [question: string, note: string, yes: string]>} */
function questions() {
  const { buy_in, money, next_stakes, n_players, started_at } = view;
  const cost = buy_in ? `It costs ${cash(buy_in)}, and you` : "You";
  const next = next_stakes && `The blinds go to ${blinds(next_stakes)} from the next hand.`;
  const asking = view.requests.length;
  const unanswered = asking ? `You have not answered ${count(asking, "request")} to enter. ` : "";
  const ending = "Unfinished hands are called off, and the stacks decide the places and prizes.";
  return {
    re_enter: ["Re-enter?", `${cost} get ${chips(money)} chips at a random seat.`, "Re-enter"],
    start: [
      `Start with ${count(n_players, "player")}?`,
      `${unanswered}Seats are drawn, and the clock starts.`,
      "Start",
    ],
    skip_level: ["Skip this level?", next, "Skip it"],
    end: ["End the tournament?", started_at ? ending : "Nobody owes anything.", "End it"],
  };
}

/** @param {string} order */
async function give(order) {
  if (order === "invite") return showInvite(`/tournaments/${view.id}/`);
  if (order === "add_time" || order === "break") return askMinutes(order);
  // The level may end by itself while the host thinks, and then no other is skipped.
  const [level, question] = [order === "skip_level" ? view.level : undefined, questions()[order]];
  if (!question || (await ask(...question))) send(MESSAGES[order] ?? { type: order, level });
}

/** @param {"add_time" | "break"} type */
async function askMinutes(type) {
  const question = {
    add_time: ["Add how many minutes?", `To this ${view.break ? "break" : "level"}.`, "Add them"],
    break: ["A break of how many minutes?", "It begins when every hand is over.", "Call it"],
  }[type];
  const minutes = await askAmount(...question, MINUTES);
  if (minutes) send({ type, seconds: 60 * minutes });
}

/** @param {Entrant} player */
export async function remove({ id, name }) {
  const how = view.started_at ? "Their chips leave play, their buy-in stays" : "They owe nothing";
  const note = `${how}, and they cannot enter again.`;
  if (await ask(`Remove ${isolated(name)}?`, note, "Remove")) send({ type: "remove", player: id });
}

addEventListener("click", ({ target }) => {
  const order = target.closest("[data-order]")?.dataset.order;
  // An order may stop being allowed a frame before its button is hidden.
  if (order && allowedOrders()[order]) give(order);
});
