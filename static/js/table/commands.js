// All that the viewer can do apart from taking a turn. A button's `data-command` names its command.

import { showDeviceCode } from "../shared/device_links.js";
import { answerTo, ask, askAmount, showInvite } from "../shared/dialogs.js";
import { byId, readJson, setText } from "../shared/dom.js";
import { dollars, isolated, noticeText, toCents } from "../shared/format.js";
import {
  hasGameToCome,
  hasOpenRequest,
  holdsCards,
  owedBlindChoice,
  ownSeat,
  rulesOf,
  seatAt,
} from "../shared/view.js";
import { TABLE_PATH } from "./connection.js";
import { send } from "./outbox.js";
import { showError, showNote } from "./status_bar.js";

/** @import { Seat, View } from "../shared/types.js" */

/** @type {number[]} */
const SPEEDS = readJson("speeds");
/** The commands that are another's message, turned off. */
const OPPOSITES = {
  go_on: "end",
  post: "wait_for_big_blind",
  cancel_top_up: "top_up",
  no_bomb_pot: "bomb_pot",
};

/** A tournament decides the rest for all of its tables. */
const AT_A_TOURNAMENTS_TABLE = [
  "invite",
  "claim_seat",
  "sit_out",
  "come_back",
  "show",
  "add_device",
  "leave",
];

/** @type {View} */
let view;
/** The player for whose seat the host last asked for a link. @type {?Seat} */
let linkWantedFor = null;
let isLinkWaiting = false;

/** @returns {Record<string, unknown>} truthy for each command that the server would accept */
function allowedCommands() {
  const allowed = allowedAtAnyTable();
  if (!view.table.tournament) return allowed;
  return Object.fromEntries(AT_A_TOURNAMENTS_TABLE.map((each) => [each, allowed[each]]));
}

/** @returns {Record<string, unknown>} */
function allowedAtAnyTable() {
  const { table, you, is_host } = view;
  if (table.status === "finished") return { invite: true };
  const seat = ownSeat(view);
  const isStaying = seat && seat.status !== "leaving";
  const isAsking = hasOpenRequest(view);
  const canBuy = isStaying && table.rebuys && hasGameToCome(table) && !isAsking;
  const canTakeMore = !seat?.out_in_game && seat?.money < table.buy_in.max;
  const canAddBot = is_host && table.free_seats && hasGameToCome(table);
  const isReady = seat?.status === "playing" && seat.money > 0;
  const isUnderWay = is_host && table.status !== "waiting";
  const hasBombPots = is_host && table.format === "cash" && hasGameToCome(table);
  return {
    invite: true,
    claim_seat: !seat && !view.is_removed && !isAsking && seatToken(),
    sit_out: seat?.status === "playing",
    come_back: seat?.status === "sitting_out" && (table.rebuys || !seat.out_in_game),
    rebuy: canBuy && seat.out_in_game,
    top_up: canBuy && table.format === "cash" && canTakeMore && !you.top_up_to,
    cancel_top_up: you?.top_up_to,
    show: you?.can_show,
    wait_for_big_blind: isReady && owedBlindChoice(seat) === "post",
    post: isReady && owedBlindChoice(seat) === "wait",
    add_device: isStaying || is_host,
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
    settings: is_host && !table.ending,
    bomb_pot: hasBombPots && !table.next_game?.bomb_pot_ante,
    no_bomb_pot: hasBombPots && table.bomb_pot_called,
    readmit: is_host && table.removed,
  };
}

/** @param {string} command */
export function isAllowed(command) {
  return Boolean(allowedCommands()[command]);
}

/** @param {View} latest */
export function follow(latest) {
  const before = view;
  view = latest;
  if (!before) explainUnusableSeatLink();
  else if (view.you && !before.you) forgetSeatLink();
  if (isLinkWaiting) requestSeatLink(linkWantedFor);
  reportTopUp(view);
  reportHostsActs(view);
}

/**
 * Shows the buttons in `holder` whose commands are allowed, and hides the others.
 * @param {HTMLElement} holder
 * @param {string[]} [only]
 */
export function showButtons(holder, only) {
  const { speed, buy_in } = view.table;
  const allowed = allowedCommands();
  for (const button of holder.querySelectorAll("[data-command]")) {
    const { command } = button.dataset;
    button.hidden = !allowed[command] || (only && !only.includes(command));
    if (command === "speed") setText(button, `Speed ${speed === 0.5 ? "½" : speed}×`);
    if (command === "rebuy") {
      setText(button, buy_in.min < buy_in.max ? "Rebuy" : `Rebuy ${dollars(buy_in.max)}`);
    }
    if (command === "cancel_top_up" && allowed[command]) {
      setText(button, `Cancel the top-up to ${dollars(allowed[command])}`);
    }
  }
}

/**
 * @param {HTMLElement} holder
 * @param {Seat} [player] whom the buttons in `holder` are about, if they are the host's
 */
export function listenToButtons(holder, player) {
  holder.addEventListener("click", ({ target }) => {
    const command = target.closest("[data-command]")?.dataset.command;
    if (command && player) runOnPlayer(command, player);
    // A command may stop being allowed a frame before its button is hidden.
    else if (command && isAllowed(command)) run(command);
  });
}

/** @param {string} type */
async function run(type) {
  const { speed, buy_in } = view.table;
  const nextSpeed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  if (type === "invite") return showInvite(TABLE_PATH);
  if (type === "add_device") return addDevice();
  if (type === "speed") return send({ type, speed: nextSpeed });
  if (type in OPPOSITES) return send({ type: OPPOSITES[type], on: false });
  if (type === "settings") return (await import("./settings_dialog.js")).openSettings();
  if (type === "choose_bot") return chooseBot();
  if (type === "top_up") return topUp();
  if (type === "rebuy" && buy_in.min < buy_in.max) return rebuy();
  if (type === "claim_seat") return send({ type, token: seatToken() });
  if (type === "leave" && !(await confirmLeaving())) return;
  const ending = `It ends once no ${unit()} is being played, and shows who pays whom.`;
  if (type === "end" && !(await ask("End the table?", ending, "End it"))) return;
  send({ type });
}

/** "hand" or, in the classic game, "game". */
function unit() {
  return rulesOf(view.table).unit;
}

function addDevice() {
  showDeviceCode(TABLE_PATH).catch(({ message }) => showError(message));
}

async function chooseBot() {
  const strategy = await answerTo(byId("bot-dialog"));
  if (strategy) send({ type: "add_bot", strategy });
}

async function rebuy() {
  const { buy_in, chip, money: value } = view.table;
  const note = `From ${dollars(buy_in.min)} to ${dollars(buy_in.max)}.`;
  const amount = await askAmount("Rebuy for how much?", note, "Rebuy", { ...buy_in, chip, value });
  if (amount) send({ type: "rebuy", amount });
}

async function topUp() {
  const { min, max } = view.table.buy_in;
  const { chip } = view.table;
  const seat = ownSeat(view);
  const later = "It comes after this hand, unless you lose all that you have.";
  const note = `At most ${dollars(max)}. ${holdsCards(view.table, seat) ? later : ""}`;
  const range = {
    min: Math.max(min, (toCents(seat.money) + toCents(chip)) / 100),
    max,
    chip,
    value: max,
  };
  const to = await askAmount("Bring your stack up to", note, "Top up", range);
  if (to) send({ type: "top_up", to });
}

/** @param {View} view */
function reportTopUp({ you, events = [] }) {
  const index = events.findIndex(({ type, seat }) => /top_up/.test(type) && seat === you?.seat);
  const [event, reason] = [events[index], events[index + 1]];
  if (event?.type === "will_top_up") {
    showNote(`After this hand, your stack is brought up to ${dollars(you.top_up_to)}.`);
  } else if (event?.type === "top_up_cancelled") {
    showNote(reason?.type === "chat" ? noticeText(reason) : "Top-up cancelled.");
  }
}

/** They are in the chat too, but few people have the chat open. @param {View} view */
function reportHostsActs({ events = [] }) {
  const acts = ["configure", "adjust", "will_adjust", "bomb_pot"];
  const notices = events.filter((event, at) => event.notice && acts.includes(events[at - 1]?.type));
  if (notices.length) showNote(notices.map(noticeText).join(" "));
}

function confirmLeaving() {
  const [{ table }, seat] = [view, ownSeat(view)];
  if (table.format === "sit_and_go" && table.status !== "waiting") {
    return ask("Leave the tournament?", "You are out, and cannot sit down again.", "Leave");
  }
  const note = holdsCards(table, seat)
    ? "You fold at your next turn, and your bets stay in the pot."
    : `If you sit down again, you have your ${dollars(seat.money)} back.`;
  return ask("Leave the table?", note, "Leave");
}

/**
 * @param {string} type
 * @param {Seat} player
 */
async function runOnPlayer(type, player) {
  const [seat, name] = [player.seat, isolated(player.name)];
  if (type.endsWith("mute")) return send({ type: "mute", seat, on: type === "mute" });
  if (type.endsWith("_chips")) return correctStack(player, type === "add_chips");
  const question = {
    remove: [`Remove ${name}?`, "They take their stack, and cannot sit down again.", "Remove"],
    hand_over: [`Make ${name} the host?`, "Only they can hand the role back.", "Hand over"],
    seat_link: [
      `Make a link to ${name}’s seat?`,
      "It is for a player whose browser has forgotten them. It appears as soon as they hold no " +
        "cards. They sit out until it is opened, and everybody is told.",
      "Make the link",
    ],
  }[type];
  if (!(await ask(...question)) || !isStillSeated(player)) return;
  if (type !== "seat_link") return send({ type, seat });
  requestSeatLink(player);
  if (isLinkWaiting) showNote(`The link will appear here once this ${unit()} is played out.`);
}

/**
 * @param {Seat} player
 * @param {boolean} isAdding
 */
async function correctStack(player, isAdding) {
  const [{ chip }, seat] = [view.table, seatAt(view.table, player.seat)];
  const question = `${isAdding ? "Add to" : "Take from"} ${isolated(seat.name)}’s stack`;
  const when = holdsCards(view.table, seat) ? ` It happens after this ${unit()}.` : "";
  const note = `They have ${dollars(seat.money)}. Their buy-ins change too, so their net does not.`;
  const range = { min: chip, max: isAdding ? Infinity : seat.money, chip };
  const amount = await askAmount(question, note + when, isAdding ? "Add" : "Take off", range);
  if (!amount || !isStillSeated(player)) return;
  send({ type: "adjust", seat: seat.seat, amount: isAdding ? amount : -amount });
}

/** @param {Seat} player */
function isStillSeated({ seat, name }) {
  return seatAt(view.table, seat)?.name === name;
}

/** The server makes no link to a seat that holds cards, so the request waits. @param {Seat} player */
function requestSeatLink(player) {
  const isWanted = view.is_host && isStillSeated(player);
  linkWantedFor = player;
  isLinkWaiting = isWanted && holdsCards(view.table, seatAt(view.table, player.seat));
  if (isWanted && !isLinkWaiting) send({ type: "seat_link", seat: player.seat });
}

/** For a request that reached the server after the next deal. */
export function retrySeatLink() {
  isLinkWaiting = Boolean(linkWantedFor);
}

/** The token of the seat link by which this page was opened, if any. */
function seatToken() {
  return new URLSearchParams(location.hash.slice(1)).get("seat");
}

export function forgetSeatLink() {
  if (seatToken()) history.replaceState(null, "", location.pathname);
}

function explainUnusableSeatLink() {
  if (!seatToken() || !view.you) return;
  showNote("You have a seat here already. To take the link’s seat, leave yours in the menu.");
}

addEventListener("hashchange", explainUnusableSeatLink);
