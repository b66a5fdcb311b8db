// The table's chat. New lines come as events; those that the page missed are fetched.

import { byId, followingEnd, setText, stamp } from "../../shared/dom.js";
import { fetchJson } from "../../shared/fetch.js";
import { isShutOut, ownSeat } from "../../shared/view.js";

/** @import { ChatLine, View } from "../../shared/types.js" */

const LINES_KEPT = 100;
const LATEST_SHOWN_MS = 10_000;

/** @param {ChatLine} line */
function drawLine({ name, text, notice }) {
  const element = stamp("chat-line-template", { name, text });
  element.classList.toggle("is-notice", notice);
  return element;
}

export class Chat {
  #list = byId("chat-lines");
  #input = /** @type {HTMLInputElement} */ (byId("chat-text"));
  #url;
  #onNewLine;
  /** The numbers of the last line before the page was opened, the last shown, and the last of all. */
  #old;
  #shown = 0;
  #latest = 0;
  #unread = 0;
  #isOpen = false;
  #isLoading = false;
  #unsent = "";
  /** @type {number | undefined} */
  #fading;

  /**
   * @param {string} tableId
   * @param {(message: object) => boolean} send
   * @param {(line: ChatLine) => void} onNewLine
   */
  constructor(tableId, send, onNewLine) {
    this.#url = `/api/tables/${tableId}/chat/`;
    this.#onNewLine = onNewLine;
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (!text || !send({ type: "chat", text })) return;
      this.#unsent = text;
      this.#input.value = "";
    });
  }

  /** @param {View} view */
  follow(view) {
    if (isShutOut(view)) return;
    this.#latest = view.table.chat_lines;
    this.#old ??= this.#latest;
    for (const line of view.events?.filter((event) => event.type === "chat") ?? []) {
      if (line.number === this.#shown + 1) this.#add(line);
    }
    this.#catchUp();
  }

  /**
   * @param {View} view
   * @param {boolean} isOpen
   */
  show(view, isOpen) {
    const seat = ownSeat(view);
    const canChat = seat ? !seat.muted : view.is_host;
    byId("chat-form").hidden = !canChat;
    const reason = seat ? "The host has muted you." : "Only the players and the host can chat.";
    setText(byId("chat-note"), canChat ? "" : reason);
    if (isOpen && !this.#isOpen) this.#list.scrollTop = this.#list.scrollHeight;
    this.#isOpen = isOpen;
    this.#countUnread(0);
  }

  /** After a refusal or a lost connection, what was typed is there to send again. */
  giveBackUnsent() {
    this.#input.value ||= this.#unsent;
    this.#unsent = "";
  }

  async #catchUp() {
    if (this.#isLoading || this.#shown >= this.#latest) return;
    this.#isLoading = true;
    const after = Math.max(this.#shown, this.#latest - LINES_KEPT);
    const page = await fetchJson(`${this.#url}?after=${after}`);
    this.#isLoading = false;
    for (const line of page?.lines ?? []) {
      if (line.number > this.#shown) this.#add(line);
    }
    if (page?.lines.length) this.#catchUp();
  }

  /** @param {ChatLine} line */
  #add(line) {
    const list = this.#list;
    this.#shown = line.number;
    followingEnd(list, () => {
      list.append(drawLine(line));
      if (list.children.length > LINES_KEPT) list.firstElementChild.remove();
    });
    if (line.number <= this.#old) return;

    if (line.text === this.#unsent) this.#unsent = "";
    this.#countUnread(line.notice ? 0 : 1);
    this.#onNewLine(line);
    byId("latest-line").replaceChildren(drawLine(line));
    clearTimeout(this.#fading);
    this.#fading = setTimeout(() => byId("latest-line").replaceChildren(), LATEST_SHOWN_MS);
  }

  /** @param {number} more */
  #countUnread(more) {
    this.#unread = this.#isOpen ? 0 : Math.min(99, this.#unread + more);
    for (const badge of document.querySelectorAll("[data-unread]")) {
      setText(badge, this.#unread || "");
    }
  }
}
