// Chat. New lines come as events, and the lines that the page missed are fetched.

import { fetchJson } from "../../shared/connection.js";
import { byId, fromTemplate, keepScrolledToEnd, setText, showText } from "../../shared/dom.js";
import { isShutOut, ownSeat } from "../../shared/view.js";
import { TABLE_PATH } from "../connection.js";
import { send } from "../outbox.js";
import { announce } from "../screen_reader.js";

/** @import { ChatLine, View } from "../../shared/types.js" */

const LINES_KEPT = 100;
const LATEST_SHOWN_MS = 10_000;

const list = byId("chat-lines");
const input = /** @type {HTMLInputElement} */ (byId("chat-text"));
/** Line numbers: the last before the page was opened, the last shown, and the last written. */
const last = { beforeOpening: null, shown: 0, written: 0 };
let unread = 0;
let isOpen = false;
let isLoading = false;
let unsent = "";
let timer = 0;

/** @param {View} view */
export function follow(view) {
  if (isShutOut(view)) return;
  last.written = view.table.chat_lines;
  last.beforeOpening ??= last.written;
  for (const event of view.events ?? []) {
    if (event.type === "chat" && event.number === last.shown + 1) addLine(event);
  }
  fetchMissedLines();
}

/**
 * @param {View} view
 * @param {boolean} isInSight
 */
export function show(view, isInSight) {
  const seat = ownSeat(view);
  const canChat = seat ? !seat.muted : view.is_host;
  byId("chat-form").hidden = !canChat;
  const reason = seat ? "The host has muted you." : "Only the players and the host can chat.";
  showText(byId("chat-note"), canChat ? "" : reason);
  if (isInSight && !isOpen) list.scrollTop = list.scrollHeight;
  isOpen = isInSight;
  countUnread(0);
}

/** After a refusal or a lost connection, puts the typed message back, to be sent again. */
export function restoreUnsent() {
  input.value ||= unsent;
  unsent = "";
}

async function fetchMissedLines() {
  if (isLoading || last.shown >= last.written) return;
  isLoading = true;
  const after = Math.max(last.shown, last.written - LINES_KEPT);
  const page = await fetchJson(`/api${TABLE_PATH}chat/?after=${after}`);
  isLoading = false;
  for (const line of page?.lines ?? []) {
    if (line.number > last.shown) addLine(line);
  }
  if (page?.lines.length) fetchMissedLines();
}

/** @param {ChatLine} line */
function addLine({ number, name, text, notice }) {
  const element = fromTemplate("chat-line-template", { name, text });
  element.classList.toggle("is-notice", notice);
  last.shown = number;
  keepScrolledToEnd(list, () => {
    list.append(element);
    if (list.children.length > LINES_KEPT) list.firstElementChild.remove();
  });
  if (number <= last.beforeOpening) return;

  if (text === unsent) unsent = "";
  countUnread(notice ? 0 : 1);
  announce(`${name}${notice ? "" : " says:"} ${text}`);
  if (isOpen) return;
  const copy = element.cloneNode(true);
  copy.classList.add("clamped");
  byId("latest-line").replaceChildren(copy);
  clearTimeout(timer);
  timer = setTimeout(() => byId("latest-line").replaceChildren(), LATEST_SHOWN_MS);
}

/** @param {number} more */
function countUnread(more) {
  unread = isOpen ? 0 : Math.min(99, unread + more);
  for (const badge of document.querySelectorAll("[data-unread]")) setText(badge, unread || "");
}

byId("chat-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  if (!text || !send({ type: "chat", text })) return;
  unsent = text;
  input.value = "";
});
