// The controls under the table: where the viewer stands, and what they can do about it now.

import { showCards } from "../../shared/cards.js";
import { byId, setText } from "../../shared/dom.js";
import { guardButtons } from "../../shared/tap_guard.js";
import { isAskedToRunTwice, ownSeat, rulesOf } from "../../shared/view.js";
import * as commands from "../commands.js";
import { sendMessage } from "../connection.js";
import { announce } from "../screen_reader.js";
import { ActionButtons } from "./action_buttons.js";
import { showOptions } from "./options.js";
import { PreActions } from "./pre_actions.js";
import { promptFor } from "./prompt.js";
import { listenToShortcuts } from "./shortcuts.js";
import * as sitForm from "./sit_form.js";

export { askForName } from "./sit_form.js";

/** @import { View } from "../../shared/types.js" */

const IGNORED_SHOWN_MS = 2500;
const LONG_LINE = 28; // letters that fit beside the title on the smallest phone

const element = byId("controls");
const actionButtons = new ActionButtons(redraw);
const preActions = new PreActions(redraw);

/** @type {View} */
let view;
let isConnected = false;
let hadSeat = false;
let hasSentPreAction = false;
/** Why the viewer's latest key did nothing. */
let whyIgnored = "";
let ignoredTimer = 0;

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
  hasSentPreAction &&= !you?.turn;
  hadSeat ||= Boolean(you);

  const hasSizes = Boolean(you) && !isOver && rulesOf(table).has_blinds;
  const isFixed = table.fixed_bet && !table.house_rules?.own.includes("bet_limits");
  const hasClock = Boolean(you?.turn) || isAskedToRunTwice(view);
  element.dataset.state = actionButtons.show(view);
  showOptions(view, !preActions.show() && !you?.turn);
  sitForm.show(view, isClaiming);
  commands.showButtons(byId("main-commands"), mainCommands(view));
  byId("final-open").hidden = !isOver;
  byId("bet-size").hidden = !you || isOver || Boolean(isFixed);
  byId("choices").hidden = !hasSizes || Boolean(you.turn);
  byId("own-clock").hidden = !hasClock;
  showCards(byId("own-cards"), you?.cards ?? []);
  showPrompt(promptFor(view, { isClaiming, hadSeat }));
  showButtonRow();
  element.classList.toggle("is-seated", Boolean(you));
  element.classList.toggle("has-sizes", hasSizes);
  element.classList.toggle("has-many-cards", you?.cards?.length > 2);
  document.body.classList.toggle("is-own-turn", hasClock);
  guardButtons(element, {
    turn: you?.turn ?? null,
    isBlocked: !isConnected || actionButtons.isSent,
  });

  // The focus never goes to an action's button, which a key meant for something else could press.
  const focused = document.activeElement;
  const isFocusLost = focused === document.body || focused.closest("[hidden], .is-idle");
  if (isFocusLost && (hadFocus || isNewTurn)) element.focus({ preventScroll: true });
}

/** @param {{title: string, line: string}} usual */
function showPrompt(usual) {
  const ignored = whyIgnored && { line: whyIgnored, isProblem: true };
  const prompt = { ...usual, ...preActions.prompt, ...actionButtons.prompt, ...ignored };
  setText(byId("prompt-title"), prompt.title);
  setText(byId("prompt-line"), prompt.line);
  byId("prompt-line").classList.toggle("bad", Boolean(prompt.isProblem));
  byId("prompt").classList.toggle("has-long-line", prompt.line.length > LONG_LINE);
  byId("prompt").hidden = !prompt.title;
}

/** The latest line of chat has the row to itself, when no button needs it. */
function showButtonRow() {
  const hasCommands = [...byId("main-commands").children].some((button) => !button.hidden);
  const hasButtons = hasCommands || Boolean(view.you?.turn);
  byId("main-commands").hidden = !hasCommands;
  byId("latest-line").hidden = hasButtons;
  byId("button-row").hidden = !(hasButtons || view.you);
}

/** A key that does nothing must say so, or the player would think that they had acted. */
function explainIgnoredKey() {
  if (actionButtons.isSent) return;
  const { line, isProblem } = actionButtons.prompt;
  const reason = isProblem ? line : "Too soon: press it again";
  whyIgnored = `Not sent. ${isConnected ? reason : "There is no connection"}`;
  announce(whyIgnored);
  clearTimeout(ignoredTimer);
  ignoredTimer = setTimeout(forgetIgnoredKey, IGNORED_SHOWN_MS);
  redraw();
}

function forgetIgnoredKey() {
  if (!whyIgnored) return;
  whyIgnored = "";
  redraw();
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

/** @param {boolean} isUp */
export function setConnected(isUp) {
  if (isUp === isConnected) return;
  isConnected = isUp;
  actionButtons.isSent = false; // the action may never have arrived
  if (isConnected) sitForm.repeatRequest();
  redraw();
}

/**
 * @param {{code: string, message: string}} error
 * @returns {boolean} whether the controls have dealt with it
 */
export function handleRefusal({ code, message }) {
  actionButtons.isSent = false;
  if (code === "bad_link") commands.forgetSeatLink();
  redraw();
  // Another tab, or this tab before it lost its connection, has done the same already.
  const isRepeat = code === "already_seated" || (code === "not_your_turn" && hasSentPreAction);
  return sitForm.handleRefusal(isRepeat ? "" : message) || isRepeat;
}

commands.listenToButtons(byId("main-commands"));
listenToShortcuts(() => actionButtons.startTyping());
addEventListener("hashchange", redraw);
element.addEventListener("ignored", explainIgnoredKey);
for (const type of ["click", "input"]) element.addEventListener(type, forgetIgnoredKey);
