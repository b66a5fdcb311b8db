// The row under the table: the host's buttons, or a line for everybody else.

import { byId, setText } from "./dom.js";

/** @import { Table } from "./types.js" */

/** @type {number[]} */
const SPEEDS = JSON.parse(byId("speeds").textContent);

/** @param {Table} table */
function lineFor({ status, failed, demo }) {
  if (status === "waiting") return "Waiting for the host to start.";
  if (failed) return "The table ran into a fault and was paused. Nothing is lost.";
  if (status === "paused") return "The host has paused the table.";
  if (demo) return "This demo plays while somebody watches.";
  return "You are watching. The host sets the pace.";
}

export class Controls {
  #element = byId("controls");
  #isHost = this.#element.dataset.host === "true";
  #speed = 1;

  /** @param {(message: object) => void} send */
  constructor(send) {
    for (const type of ["start", "pause", "resume", "step"]) {
      byId(type).addEventListener("click", () => send({ type }));
    }
    byId("speed").addEventListener("click", () => {
      send({ type: "speed", speed: SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length] });
    });
  }

  /** @param {Table} table */
  show(table) {
    const { status } = table;
    const isUnderWay = status === "running" || status === "paused";
    const focused = document.activeElement;
    this.#speed = table.speed;
    setText(byId("speed"), `Speed ${table.speed === 0.5 ? "½" : table.speed}×`);
    setText(byId("watcher-line"), lineFor(table));

    byId("start").hidden = !(this.#isHost && status === "waiting");
    byId("pause").hidden = !(this.#isHost && status === "running");
    byId("resume").hidden = !(this.#isHost && status === "paused");
    byId("step").hidden = !(this.#isHost && isUnderWay);
    byId("speed").hidden = !(this.#isHost && isUnderWay);
    byId("watcher-line").hidden = status === "finished" || (this.#isHost && !table.failed);
    byId("finale-open").hidden = status !== "finished";

    // Pause gives way to Resume: the keyboard should stay on whichever is there.
    if (focused instanceof HTMLElement && focused.hidden && this.#element.contains(focused)) {
      this.#element.querySelector("button:not([hidden])")?.focus({ preventScroll: true });
    }
  }

  /** @param {boolean} isConnected */
  setEnabled(isConnected) {
    for (const button of this.#element.querySelectorAll("button:not(#finale-open)")) {
      button.disabled = !isConnected;
    }
  }
}
