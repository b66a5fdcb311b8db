// Opens a replay over the live table, whose socket stays open, so no seat or turn is lost.

import { byId, setText } from "../shared/dom.js";
import { lastFinished, replayUrl } from "../shared/view.js";

/** @import { View } from "../shared/types.js" */

export class LookingBack {
  #dialog = /** @type {HTMLDialogElement} */ (byId("replay-dialog"));

  constructor() {
    addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest("a[data-replay]");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#open(link.href);
    });
    // It looks like a page of its own, so Back closes it, and must not leave the table.
    addEventListener("popstate", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => {
      this.#dialog.querySelector("iframe").remove();
      if (history.state?.isReplay) history.back();
    });
    this.#dialog.addEventListener("click", () => this.#dialog.querySelector("iframe")?.focus());
  }

  /** @param {View} view */
  show({ table, you }) {
    const last = lastFinished(table);
    const isPlaying = Boolean(you) && table.status !== "finished";
    for (const id of ["replay-last", "menu-replay"]) byId(id).href = replayUrl(table.id, last);
    byId("menu-replay").hidden = last === 0;
    byId("replay-last").hidden = last === 0 || isPlaying; // a player's dock is for playing
    setText(byId("replay-note"), isPlaying ? "Your seat is kept" : "");
  }

  /** @param {string} url */
  #open(url) {
    const frame = document.createElement("iframe");
    frame.title = "Replay";
    frame.src = `${url}?embedded`;
    frame.addEventListener("load", () => {
      frame.focus();
      frame.contentWindow.addEventListener("keydown", ({ key }) => {
        if (key === "Escape") this.#dialog.close();
      });
      for (const link of frame.contentDocument.querySelectorAll("a[rel]")) {
        link.addEventListener("click", (event) => {
          event.preventDefault();
          frame.contentWindow.location.replace(link.href);
        });
      }
    });
    history.pushState({ isReplay: true }, "");
    this.#dialog.append(frame);
    this.#dialog.showModal();
  }
}
