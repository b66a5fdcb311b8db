// The top bar, and the notice that says when something is wrong.

import { byId, setText } from "../shared/dom.js";
import { capitalised, gameOf } from "../shared/format.js";
import { isShutOut } from "../shared/view.js";

/** @import { View } from "../shared/types.js" */
/** @import { ConnectionState } from "./connection.js" */

const MESSAGE_SHOWN_MS = 6000;
const TROUBLES = {
  lost: { label: "Offline", notice: "Connection lost. Reconnecting…" },
  held: {
    label: "On hold",
    notice: "The server cannot save just now. Play waits, and nothing is lost.",
  },
  failed: { label: "Offline", notice: "The server cannot show this table. Its admin can see why." },
  crowded: { label: "Offline", notice: "Your address is asking too much at once. Retrying…" },
  gone: { label: "Gone", notice: "This table no longer exists." },
};

export class Status {
  /** @type {ConnectionState | "connecting"} */
  #connection = "connecting";
  #tableStatus = "";
  #message = "";
  #pauseReason = "";
  #version = -1;
  /** @type {number | undefined} */
  #timer;

  /** @param {View} view */
  showTable(view) {
    const { game, n_games, last_game, status } = view.table;
    const planned = `${n_games?.toLocaleString("en")} game${n_games === 1 ? "" : "s"}`;
    const isEnding = last_game && status !== "finished";
    const progress = isEnding ? "Last game" : capitalised(gameOf(game, n_games));
    const unstarted = n_games ? planned : "No game yet";
    setText(byId("progress"), isShutOut(view) ? "Players only" : game ? progress : unstarted);
    this.#tableStatus = status;
    this.#pauseReason = view.table.pause_reason?.message ?? "";
    this.#tellOfAdmin(view);
    this.#draw();
  }

  /** What the admin does is in the chat too, but few have that open. @param {View} view */
  #tellOfAdmin({ version, events = [] }) {
    if (version === this.#version) return;
    this.#version = version;
    const said = events.filter((event) => event.notice && event.name === "The admin");
    if (said.length) this.showNote(said.map(({ name, text }) => `${name} ${text}.`).join(" "));
  }

  /** @param {number} count */
  showWatching(count) {
    setText(byId("watching"), `${count} watching`);
  }

  /** @param {ConnectionState} connection */
  showConnection(connection) {
    if (connection === this.#connection) return;
    if (this.#connection === "live") this.#message = "";
    this.#connection = connection;
    this.#fadeLater();
    this.#draw();
  }

  /** @param {string} message */
  showError(message) {
    this.showNote(capitalised(message));
    byId("notice").classList.remove("is-note");
  }

  /** @param {string} message */
  showNote(message) {
    this.#message = message;
    this.#fadeLater();
    byId("notice").classList.add("is-note");
    this.#draw();
  }

  /** Without a connection, a note says what was not sent, and stays. */
  #fadeLater() {
    clearTimeout(this.#timer);
    if (!this.#message || this.#connection in TROUBLES) return;
    this.#timer = setTimeout(() => this.showNote(""), MESSAGE_SHOWN_MS);
  }

  #draw() {
    const trouble = TROUBLES[this.#connection];
    const isPlaying = this.#tableStatus === "running";
    const state = this.#connection === "live" && !isPlaying ? this.#tableStatus : this.#connection;
    byId("status").dataset.state = state;
    setText(byId("status-word"), trouble?.label ?? capitalised(state));
    byId("room").classList.toggle("is-stale", Boolean(trouble));

    const notice = [trouble?.notice, this.#message || this.#pauseReason].filter(Boolean).join(" ");
    setText(byId("notice"), notice);
    byId("notice").hidden = !notice;
  }
}
