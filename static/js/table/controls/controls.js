// The controls under the table: where the viewer stands, and what they can do about it now.

import { showCards } from "../../shared/cards.js";
import { byId, setText } from "../../shared/dom.js";
import { capitalised } from "../../shared/format.js";
import { canSit, ownSeat } from "../../shared/view.js";
import * as commands from "../commands.js";
import { sendMessage } from "../connection.js";
import { guardButtons } from "../tap_guard.js";
import { ActionButtons } from "./action_buttons.js";
import { PreActions } from "./pre_actions.js";
import { promptFor } from "./prompt.js";

/** @import { View } from "../../shared/types.js" */

const element = byId("controls");
const nameField = /** @type {HTMLInputElement} */ (byId("name"));
const buyInField = /** @type {?HTMLInputElement} */ (byId("buy-in"));
const actionButtons = new ActionButtons(redraw);
const preActions = new PreActions(redraw);

/** @type {View} */
let view;
let isConnected = false;
let isSittingDown = false;
let hadSeat = false;
let hasSentPreAction = false;

/**
 * Sends the viewer's pre-action when its turn comes. Call this with every view, drawn or not.
 * @param {View} latest
 * @returns {View} without the viewer's turn, if the pre-action has just taken it
 */
export function follow(latest) {
  const action = preActions.follow(latest);
  if (!action || !sendMessage({ type: "act", turn: latest.you.turn, action })) return latest;
  preActions.clear();
  hasSentPreAction = true;
  return { ...latest, you: { ...latest.you, turn: null, legal: {} } };
}

/** @param {View} latest */
export function show(latest) {
  const { table, you } = latest;
  const hadFocus = element.contains(document.activeElement);
  const isNewTurn = Boolean(you?.turn) && you.turn !== view?.you?.turn;
  const isClaiming = commands.isAllowed("claim_seat");
  const isOver = table.status === "finished";
  view = latest;
  isSittingDown &&= !you;
  hasSentPreAction &&= !you?.turn;
  hadSeat ||= Boolean(you);

  actionButtons.show(view);
  preActions.show();
  commands.showButtons(byId("main-commands"), mainCommands(view));
  byId("final-open").hidden = !isOver;
  byId("join").hidden = isClaiming || !canSit(view);
  if (byId("join").hidden) setText(byId("join-error"), "");
  // A player who comes back has their old stack, and is not asked for a buy-in.
  if (buyInField) buyInField.disabled = buyInField.parentElement.hidden = Boolean(view.left_with);
  byId("bet-size").hidden = !you || isOver || table.fixed_bet !== null;
  byId("own-clock").hidden = !you?.turn;
  showCards(byId("own-cards"), you?.cards ?? []);

  const usual = promptFor(view, { isClaiming, hadSeat });
  const { title, line } = { ...usual, ...preActions.prompt, ...actionButtons.prompt };
  setText(byId("prompt-title"), title);
  setText(byId("prompt-line"), line);
  byId("prompt").hidden = !title;
  element.classList.toggle("is-seated", Boolean(you));
  document.body.classList.toggle("is-own-turn", Boolean(you?.turn));
  guardButtons(element, {
    turn: you?.turn ?? null,
    isBlocked: !isConnected || actionButtons.isSent,
  });

  // The focus never goes to an action's button, which a key meant for something else could press.
  const focused = document.activeElement;
  const isFocusLost = focused === document.body || focused.closest("[hidden], .is-idle");
  if (isFocusLost && (hadFocus || isNewTurn)) element.focus({ preventScroll: true });
}

function redraw() {
  show(view);
}

/** The commands that matter too much just now to be left in the menu. @param {View} view */
function mainCommands(view) {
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

export function askForName() {
  nameField.focus();
  // "Play again" adds #sit to the new table's address for those who had a seat at the old table.
  if (location.hash !== "#sit") return;
  history.replaceState(null, "", location.pathname);
  if (canSit(view) && nameField.value) sitDown();
}

/** @param {boolean} isUp */
export function setConnected(isUp) {
  if (isUp === isConnected) return;
  isConnected = isUp;
  actionButtons.isSent = false; // the action may never have arrived
  if (isConnected && isSittingDown) sitDown();
  redraw();
}

/**
 * @param {{code: string, message: string}} error
 * @returns {boolean} whether the controls have dealt with it
 */
export function handleRefusal({ code, message }) {
  const wasSittingDown = isSittingDown;
  isSittingDown = actionButtons.isSent = false;
  if (code === "bad_link") commands.forgetSeatLink();
  redraw();
  // Another tab, or this tab before it lost its connection, has done the same already.
  if (code === "already_seated" || (code === "not_your_turn" && hasSentPreAction)) return true;
  if (!wasSittingDown || byId("join").hidden) return false;
  setText(byId("join-error"), capitalised(message));
  nameField.focus();
  return true;
}

/** This skips the outbox, because `setConnected` repeats the request when a socket opens. */
function sitDown() {
  isSittingDown = true;
  const buy_in = view.left_with ? null : buyInField?.valueAsNumber;
  sendMessage({ type: "sit", name: nameField.value, buy_in });
}

commands.listenToButtons(byId("main-commands"));
addEventListener("hashchange", redraw);
byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  setText(byId("join-error"), "");
  if (!isSittingDown) sitDown();
});
