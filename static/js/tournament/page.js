// A tournament's page: hands each view to the parts that draw it.

import { fetchJson } from "../shared/connection.js";
import {
  byId,
  fromTemplate,
  keepScrolledToEnd,
  readJson,
  setText,
  showEach,
  showText,
  slot,
} from "../shared/dom.js";
import { Fragment } from "../shared/fragment.js";
import { offerSharing } from "../shared/settle_up.js";
import { signalAttention } from "../shared/sound.js";
import { guardButtons } from "../shared/tap_guard.js";
import { keepScreenOn } from "../shared/wake_lock.js";
import { countDown, stopCountdown } from "./countdown.js";
import { openFeed } from "./feed.js";
import { showLists } from "./lists.js";
import { send, sendOrdersWith, showOrders } from "./orders.js";
import { showOwnEntry, showProblem } from "./own_entry.js";
import { blinds, chips, count, figures, localTime, outcome } from "./words.js";

/** @import { Tournament } from "./types.js" */

const NOTICE_SHOWN_MS = 6000;
const FETCH_EVERYBODY_MS = 3000;
const FAULT = "A fault stopped play. Nothing is lost, and the host can resume.";

const chatField = /** @type {HTMLInputElement} */ (byId("chat-text"));
const settleUp = new Fragment(byId("settle-up"), offerSharing);

/** The page comes with a view, so it is drawn before the socket is open. @type {Tournament} */
let view = readJson("first-view");
/** An update has only the first players. This has all, if the viewer asks. @type {?Tournament} */
let everybody = null;
const notices = { trouble: "", refusal: "", timer: 0 };
let unsent = "";

function draw() {
  const { status, players, n_players } = view;
  const isOver = status === "finished";
  const listed = new Set(players.map(({ id }) => id));
  const unlisted = everybody?.players.filter(({ id }) => !listed.has(id)) ?? [];
  showOverview();
  showOwnEntry(view);
  showRequests();
  showLists({ ...view, players: [...players, ...unlisted] });
  showOrders(view);
  showLevels();
  showChat();
  showNotices();
  setText(byId("field-title"), view.started_at ? (isOver ? "Results" : "Standings") : "Players");
  byId("nobody").hidden = n_players > 0;
  const hasMore = n_players > players.length && !everybody;
  showText(byId("show-all"), hasMore ? `Show all ${count(n_players, "player")}` : "");
  byId("settle-box").hidden = !(isOver && view.started_at);
  if (!byId("settle-box").hidden) settleUp.show(status);
  keepScreenOn(status === "waiting" && Boolean(view.you));
}

function showOverview() {
  const { status, starts_at, stakes, hand_for_hand } = view;
  const [headline, reason] = status === "finished" ? outcome(view) : ["", ""];
  const details = {
    waiting: starts_at ? localTime.format(1000 * starts_at) : "The host starts it",
    finished: reason,
  };
  const playing = `${view.break ? "Then " : ""}${blinds(stakes)}${hand_for_hand ? " · Hand for hand" : ""}`;
  setText(byId("about"), view.game);
  showText(byId("winner"), headline);
  setText(byId("clock-detail"), details[status] ?? playing);
  showEach(byId("figures"), figures(view), (texts) => fromTemplate("figure-template", texts));
}

function showRequests() {
  const list = byId("entry-requests");
  byId("requests-box").hidden = view.requests.length === 0;
  showEach(list, view.requests, ({ id, name, re_entry }) => {
    const wants = re_entry ? "wants to re-enter" : "wants to enter";
    const row = fromTemplate("entry-request-template", { name, wants });
    slot(row, "approve").onclick = () => send({ type: "approve", request: id });
    slot(row, "decline").onclick = () => send({ type: "approve", request: id, on: false });
    return row;
  });
  guardButtons(list);
}

function showLevels() {
  const { levels, late_levels, re_entries, status } = view;
  const minutes = (/** @type {number} */ seconds) => `${+(seconds / 60).toFixed(1)} min`;
  const rows = levels.flatMap((level, index) => {
    const isLast = index === levels.length - 1;
    const texts = {
      number: index + 1,
      blinds: blinds({ ...level, ante: 0 }),
      ante: level.ante ? chips(level.ante) : "",
      length: isLast ? "Last" : level.hands ? count(level.hands, "hand") : minutes(level.seconds),
    };
    const isCurrent = texts.number === view.level && ["running", "paused"].includes(status);
    const rest = { template: "break-template", texts: { length: minutes(level.break_seconds) } };
    return [
      { template: "level-template", texts, isCurrent },
      ...(level.break_seconds && !isLast ? [rest] : []),
    ];
  });
  showEach(byId("structure"), rows, ({ template, texts, isCurrent }) => {
    const row = fromTemplate(template, texts);
    if (isCurrent) row.setAttribute("aria-current", "true");
    return row;
  });
  setText(byId("ante-heading"), levels.some((each) => each.big_blind_ante) ? "BB ante" : "Ante");
  const again = re_entries
    ? `, and a player may re-enter ${re_entries === 1 ? "once" : `${re_entries} times`}`
    : "";
  const late = `Late entry ends with level ${late_levels}${again}.`;
  setText(byId("entry-rules"), late_levels ? late : "Entry closes at the start.");
}

function showChat() {
  const { you, is_host, chat } = view;
  const list = byId("chat-lines");
  const canChat = you?.buy_ins ? !you.muted && !you.removed : is_host;
  const reason = you?.muted ? "The host has muted you." : "Only the players and the host can chat.";
  byId("chat-form").hidden = !canChat;
  showText(byId("chat-note"), canChat ? "" : reason);
  keepScrolledToEnd(list, () =>
    showEach(list, chat, ({ name, text, notice }) => {
      const line = fromTemplate("chat-line-template", { name, text });
      line.classList.toggle("is-notice", notice);
      return line;
    }),
  );
}

function showNotices() {
  const stopped = view.failed ? FAULT : view.pause_reason?.message;
  showText(byId("notice"), [notices.trouble, notices.refusal || stopped].filter(Boolean).join(" "));
}

/** @param {Tournament} latest */
function onView(latest) {
  const isNew = ({ id }) => !view.requests.some((each) => each.id === id);
  if (latest.requests.some(isNew)) signalAttention();
  view = latest;
  countDown(view, view.now);
  draw();
}

/**
 * @param {string} sentence
 * @param {string} [type]
 */
function onRefusal(sentence, type) {
  if (type === "enter" && !byId("register").hidden) return showProblem(sentence);
  if (type === "chat") chatField.value ||= unsent;
  notices.refusal = sentence;
  clearTimeout(notices.timer);
  if (sentence) notices.timer = setTimeout(onRefusal, NOTICE_SHOWN_MS, "");
  showNotices();
}

async function followEverybody() {
  if (!document.hidden && (everybody?.version ?? -1) < view.version) {
    everybody = (await fetchJson(`/api${location.pathname}`)) ?? everybody;
    draw();
  }
  setTimeout(followEverybody, FETCH_EVERYBODY_MS);
}

/** @param {string} sentence */
function onTrouble(sentence) {
  notices.trouble = sentence;
  if (sentence) stopCountdown();
  showNotices();
}

byId("chat-form").addEventListener("submit", (event) => {
  event.preventDefault();
  unsent = chatField.value.trim();
  if (unsent && send({ type: "chat", text: unsent })) chatField.value = "";
});
byId("show-all").addEventListener("click", followEverybody, { once: true });

sendOrdersWith(openFeed(view.id, { onView, onRefusal, onTrouble }));
countDown(view, view.now);
draw();
