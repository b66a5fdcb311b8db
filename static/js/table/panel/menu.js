// The Table tab: the viewer's own seat, the host's tools, and who is here.

import { byId, fromTemplate, setText, slot } from "../../shared/dom.js";
import { dollars } from "../../shared/format.js";
import { listenToButtons, showButtons } from "../commands.js";
import { send } from "../outbox.js";
import { guardButtons } from "../tap_guard.js";

/** @import { Seat, View } from "../../shared/types.js" */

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
  byId("host-tools").hidden = !isHosting;
  byId("lock").checked = table.locked;
  byId("watchers").checked = table.watchers;

  const before = [...rows.keys()].join("\n");
  rows = new Map(table.seats.map((seat) => rowFor(seat, view, isHosting)));
  if ([...rows.keys()].join("\n") !== before) byId("players").replaceChildren(...rows.values());

  for (const group of panel.querySelectorAll(".commands")) guardButtons(group);
  const isFocusGone = !focused.isConnected || focused.closest("[hidden]");
  if (hadFocus && isFocusGone) panel.focus({ preventScroll: true });
}

/**
 * @param {Seat} seat
 * @param {View} view
 * @param {boolean} isHosting
 * @returns {[key: string, row: Element]}
 */
function rowFor(seat, view, isHosting) {
  const hasTools = isHosting && seat.seat !== view.you?.seat && seat.status !== "leaving";
  const key = `${hasTools} ${seat.seat} ${seat.name}`;
  const template = hasTools ? "hosted-player-template" : "player-template";
  const row = rows.get(key) ?? fromTemplate(template, { name: seat.name });
  if (!rows.has(key)) listenToButtons(row, seat);
  setText(slot(row, "about"), describe(seat, view));
  const canMute = !seat.strategy;
  const allowed =
    seat.seat === view.table.absent_host
      ? { hand_over: true }
      : {
          mute: canMute && !seat.muted,
          unmute: canMute && seat.muted,
          hand_over: !seat.bot,
          seat_link: !seat.bot,
          remove: true,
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
for (const type of ["lock", "watchers"]) {
  byId(type).addEventListener("change", ({ target }) => {
    if (!send({ type, on: target.checked })) target.checked = !target.checked;
  });
}
