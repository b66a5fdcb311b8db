// The Table tab: the viewer's own seat, the host's tools, and who is here.

import { byId, fromTemplate, setText, showEach, slot } from "../../shared/dom.js";
import { dollars, gain, isolated } from "../../shared/format.js";
import { guardButtons } from "../../shared/tap_guard.js";
import { seatAt } from "../../shared/view.js";
import { listenToButtons, showButtons } from "../commands.js";
import { send } from "../outbox.js";

/** @import { Seat, Table, View } from "../../shared/types.js" */
/** @typedef {{text: string, undo: {type: string}}} Line */

const panel = byId("panel-table");
const buttonGroups = panel.querySelectorAll(".commands");
/** Rows are kept between updates, so that an open row stays open. @type {Map<string, Element>} */
let rows = new Map();

/** @param {View} view */
export function showMenu(view) {
  const { table } = view;
  const focused = document.activeElement;
  const hadFocus = panel.contains(focused);
  const isHosting = view.is_host && table.status !== "finished";
  for (const group of buttonGroups) showButtons(group);
  byId("menu-code").hidden = Boolean(view.you) || view.is_host;
  byId("host-tools").hidden = !isHosting || Boolean(table.tournament);
  byId("lock").checked = table.locked;
  byId("watchers").checked = table.watchers;
  byId("approve-buy-ins").checked = table.approve_buy_ins;
  showLines("pending", "pending-lines", pendingLines(table), isHosting && "Undo");
  showLines("waiting", "waiting-list", waitingLines(table), isHosting && "Take off");

  const before = [...rows.keys()].join("\n");
  rows = new Map(table.seats.map((seat) => rowFor(seat, view, isHosting)));
  if ([...rows.keys()].join("\n") !== before) byId("players").replaceChildren(...rows.values());

  for (const group of panel.querySelectorAll(".commands")) guardButtons(group);
  const isFocusGone = !focused.isConnected || focused.closest("[hidden]");
  if (hadFocus && isFocusGone) panel.focus({ preventScroll: true });
}

/** The host's changes that wait for the hand to end. @param {Table} table @returns {Line[]} */
function pendingLines(table) {
  const { words = [], corrections = [] } = table.pending ?? {};
  const settings = { text: words.join(". "), undo: { type: "configure", on: false } };
  const stacks = corrections.map(({ seat, amount }) => ({
    text: `${isolated(seatAt(table, seat).name)}’s stack: ${gain(amount)}`,
    undo: { type: "adjust", seat, on: false },
  }));
  return words.length ? [settings, ...stacks] : stacks;
}

/** @param {Table} table @returns {Line[]} */
function waitingLines({ waiting_list }) {
  return waiting_list.map(({ id, name }, index) => ({
    text: `${index + 1}. ${isolated(name)}`,
    undo: { type: "approve", request: id, on: false },
  }));
}

/**
 * @param {string} holderId
 * @param {string} listId
 * @param {Line[]} lines
 * @param {string | false} label of the button beside each line, which only the host has
 */
function showLines(holderId, listId, lines, label) {
  byId(holderId).hidden = !lines.length;
  const items = lines.map((line) => ({ ...line, label }));
  showEach(byId(listId), items, ({ text, undo }) => {
    const row = fromTemplate("pending-line-template", { text, button: label || "" });
    slot(row, "button").hidden = !label;
    slot(row, "button").addEventListener("click", () => send(undo));
    return row;
  });
  guardButtons(byId(listId));
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {boolean} isHosting
 * @returns {[key: string, row: Element]}
 */
function rowFor(seat, view, isHosting) {
  const hasNoUse = view.table.tournament && (seat.strategy || seat.seat === view.you?.seat);
  const hasTools = isHosting && seat.status !== "leaving" && !hasNoUse;
  const key = `${hasTools} ${seat.seat} ${seat.name}`;
  const template = hasTools ? "hosted-player-template" : "player-template";
  const row = rows.get(key) ?? fromTemplate(template, { name: seat.name });
  if (!rows.has(key)) listenToButtons(row, seat);
  setText(slot(row, "about"), describe(seat, view));
  const isOther = seat.seat !== view.you?.seat;
  const isModerated = isOther && seat.seat !== view.table.absent_host;
  const canMute = isModerated && !seat.strategy;
  const isOwnTable = !view.table.tournament; // and not one that a tournament runs
  const allowed = {
    add_chips: isOwnTable,
    take_chips: isOwnTable && seat.money > 0,
    mute: canMute && !seat.muted,
    unmute: canMute && seat.muted,
    hand_over: isOwnTable && isOther && !seat.bot,
    seat_link: isModerated && !seat.bot,
    remove: isOwnTable && isModerated,
  };
  for (const button of row.querySelectorAll("[data-command]")) {
    button.hidden = !allowed[button.dataset.command];
  }
  return [key, row];
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
function describe(seat, { table, you }) {
  const facts = {
    you: seat.seat === you?.seat,
    host: seat.seat === table.host,
    "host, away": seat.seat === table.absent_host,
    [`tops up to ${dollars(you?.top_up_to ?? 0)}`]: seat.seat === you?.seat && you.top_up_to,
    [`${seat.strategy} bot`]: seat.strategy,
    "guest’s bot": seat.program,
    "sitting out": seat.status === "sitting_out",
    leaving: seat.status === "leaving",
    muted: seat.muted,
  };
  return [`seat ${seat.seat}`, ...Object.keys(facts).filter((fact) => facts[fact])].join(" · ");
}

for (const group of buttonGroups) listenToButtons(group);
for (const [id, messageFor] of Object.entries({
  lock: (on) => ({ type: "lock", on }),
  watchers: (on) => ({ type: "watchers", on }),
  "approve-buy-ins": (on) => ({ type: "configure", approve_buy_ins: on }),
})) {
  byId(id).addEventListener("change", ({ target }) => {
    if (!send(messageFor(target.checked))) target.checked = !target.checked;
  });
}
