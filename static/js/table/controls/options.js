// What a player may choose apart from their turn: to straddle, to run it twice, and to rabbit hunt.

import { byId, onClick } from "../../shared/dom.js";
import { hasGameToCome, isAskedToRunTwice, ownSeat } from "../../shared/view.js";
import { send } from "../outbox.js";
import { announce } from "../screen_reader.js";

/** @import { View } from "../../shared/types.js" */

const straddle = byId("straddle");

/**
 * @param {View} view
 * @param {boolean} hasRoom false while their row holds the bet sizes or the pre-actions
 */
export function showOptions(view, hasRoom) {
  const { table, you } = view;
  const seat = ownSeat(view);
  const isAsked = isAskedToRunTwice(view);
  const mayStraddle = table.straddle && seat?.status === "playing" && hasGameToCome(table);
  if (isAsked && byId("run-twice").hidden)
    announce("Run it twice? Press T for twice, or O for once.");
  straddle.hidden = isAsked || !mayStraddle;
  straddle.setAttribute("aria-pressed", String(Boolean(seat?.straddles)));
  byId("rabbit").hidden = !you?.can_rabbit;
  byId("run-once").hidden = byId("run-twice").hidden = !isAsked;
  byId("options").hidden = !hasRoom;
}

onClick("straddle", () => {
  send({ type: "straddle", on: straddle.getAttribute("aria-pressed") === "false" });
});
onClick("rabbit", () => send({ type: "rabbit" }));
onClick("run-once", () => send({ type: "run_twice", on: false }));
onClick("run-twice", () => send({ type: "run_twice", on: true }));
