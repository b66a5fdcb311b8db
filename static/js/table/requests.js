// The strip above the felt. It shows the host the oldest request, and an asker how theirs stands.

import { askAmount } from "../shared/dialogs.js";
import { byId, onClick, setText, showText } from "../shared/dom.js";
import { dollars, isolated, ordinal } from "../shared/format.js";
import { signalAttention } from "../shared/sound.js";
import { guardButtons } from "../shared/tap_guard.js";
import { hasOpenRequest } from "../shared/view.js";
import { send } from "./outbox.js";

/** @import { Request, View } from "../shared/types.js" */

const WANTS = { sit: "a seat", rebuy: "a rebuy", top_up: "a top-up", move: "a new device" };
const TITLE_MARK = /^● [^·]+ · /;

const strip = byId("requests");

/** @type {View | undefined} */
let view;
/** Whether a request was answered while the page was hidden. */
let hasNews = false;

/** Call this with every view, after `turnAlert.follow`, which sets the title. @param {View} latest */
export function follow(latest) {
  const [before, { table, request }] = [view, latest];
  view = latest;
  const isNew = (/** @type {Request} */ { id }) =>
    !before?.table.requests.some((each) => each.id === id);
  const hadAsked = Boolean(before) && hasOpenRequest(before);
  const isAnswered = hadAsked && before.request.status !== request?.status;
  if (table.requests.some(isNew) || isAnswered) signalAttention();
  hasNews ||= isAnswered && document.hidden;
  markTitle();
}

/** Draws the view that was last followed. */
export function show() {
  const { table, request: own } = view;
  const [asked] = table.requests;
  const isShown = Boolean(asked ?? own) && table.status !== "finished";
  const [title, line] = asked ? wordsForHost(table.requests) : own ? wordsForAsker(own) : ["", ""];
  strip.hidden = !isShown;
  byId("room").classList.toggle("has-requests", isShown);
  showText(byId("request-title"), title);
  setText(byId("request-line"), line);
  const amount = asked?.amount ? dollars(asked.amount) : "";
  const spoken = [title, line, amount].filter(Boolean).join(", ");
  setText(byId("request-announcer"), isShown ? spoken : "");
  showText(byId("request-amount"), amount);
  byId("request-amount").setAttribute("aria-label", `Change the amount, ${amount}`);
  byId("request-approve").hidden = byId("request-decline").hidden = !asked;
  showText(byId("request-withdraw"), asked ? "" : hasOpenRequest(view) ? "Withdraw" : "OK");
  guardButtons(strip, { turn: (asked ?? own)?.id });
}

/** @param {Request[]} requests */
function wordsForHost([{ name, kind, bot }, ...others]) {
  const more = others.length ? ` (+${others.length})` : "";
  const wants = kind === "top_up" ? "wants to top up to" : `wants ${WANTS[kind]}`;
  return [isolated(name) + (bot ? " (bot)" : ""), wants + more];
}

/** @param {Request} request */
function wordsForAsker({ kind, amount, status, place, reason }) {
  if (reason) return ["", reason];
  if (status === "listed") return [`${ordinal(place)} on the waiting list`, "Keep this page open"];
  if (status === "approved") return ["The host approved", `${dollars(amount)} after this hand`];
  const sum = amount ? ` ${kind === "top_up" ? "to" : "with"} ${dollars(amount)}` : "";
  return ["Waiting for the host", `You asked for ${WANTS[kind]}${sum}`];
}

function markTitle() {
  hasNews &&= document.hidden;
  const count = view.table.requests.length;
  const mark = count ? `${count} request${count === 1 ? "" : "s"}` : hasNews && "Answered";
  const title = document.title.replace(TITLE_MARK, "");
  document.title = mark && !view.you?.turn ? `● ${mark} · ${title}` : title;
}

/** @param {boolean} on */
function answer(on) {
  const [asked] = view.table.requests;
  if (asked) send({ type: "approve", request: asked.id, on });
}

async function changeAmount() {
  const { buy_in, chip, requests } = view.table;
  const [{ id, name, kind, amount: value }] = requests;
  const question = `${isolated(name)} ${kind === "top_up" ? "tops up to" : "buys in for"}`;
  const note = `From ${dollars(buy_in.min)} to ${dollars(buy_in.max)}.`;
  const amount = await askAmount(question, note, "Approve", { ...buy_in, value, chip });
  if (amount) send({ type: "approve", request: id, ...(amount === value ? {} : { amount }) });
}

onClick("request-approve", () => answer(true));
onClick("request-decline", () => answer(false));
onClick("request-amount", changeAmount);
onClick("request-withdraw", () => send({ type: "withdraw" }));
document.addEventListener("visibilitychange", () => view && markTitle());
