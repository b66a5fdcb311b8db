// The top bar, and the notice that says when something is wrong.

import { byId, setText } from "./dom.js";
import { capitalised, gameOf } from "./words.js";

/** @import { Table } from "./types.js" */
/** @import { ConnectionState } from "./connection.js" */

const ERROR_SHOWN_MS = 4000;
const TROUBLES = {
  lost: { label: "Offline", notice: "Connection lost. Reconnecting…" },
  gone: { label: "Gone", notice: "This table no longer exists." },
};

export class Status {
  /** @type {ConnectionState | "connecting"} */
  #connection = "connecting";
  #tableStatus = "";
  #error = "";
  /** @type {number | undefined} */
  #errorTimer;

  /** @param {Table} table */
  showTable({ game, n_games, last_game, status }) {
    const planned = `${n_games?.toLocaleString("en")} game${n_games === 1 ? "" : "s"}`;
    const progress = last_game ? "Last game" : capitalised(gameOf(game, n_games));
    setText(byId("progress"), game ? progress : n_games ? planned : "No game yet");
    this.#tableStatus = status;
    this.#draw();
  }

  /** @param {number} count */
  showWatching(count) {
    setText(byId("watching"), `${count} watching`);
  }

  /** @param {ConnectionState} connection */
  showConnection(connection) {
    this.#connection = connection;
    this.#draw();
  }

  /** @param {string} message */
  showError(message) {
    clearTimeout(this.#errorTimer);
    if (message) this.#errorTimer = setTimeout(() => this.showError(""), ERROR_SHOWN_MS);
    this.#error = capitalised(message);
    this.#draw();
  }

  #draw() {
    const trouble = TROUBLES[this.#connection];
    const isPlaying = this.#tableStatus === "running";
    const state = this.#connection === "live" && !isPlaying ? this.#tableStatus : this.#connection;
    byId("status").dataset.state = state;
    setText(byId("status-word"), trouble?.label ?? capitalised(state));
    byId("room").classList.toggle("is-stale", Boolean(trouble));

    const notice = trouble?.notice ?? this.#error;
    setText(byId("notice"), notice);
    byId("notice").hidden = !notice;
  }
}
