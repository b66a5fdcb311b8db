// Opens a replay over the live table, whose socket stays open, so no seat or turn is lost.

import { byId, isPlainClick, setText } from "../shared/dom.js";
import { lastFinished } from "../shared/view.js";
import { TABLE_PATH } from "./connection.js";

/** @import { View } from "../shared/types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("replay-dialog"));

/** @param {number} game */
export function replayUrl(game) {
  return `${TABLE_PATH}games/${game}/`;
}

/** @param {View} view */
export function showReplayLinks({ table, you }) {
  const last = lastFinished(table);
  const isPlaying = Boolean(you) && table.status !== "finished";
  for (const id of ["replay-last", "menu-replay"]) byId(id).href = replayUrl(last);
  byId("menu-replay").hidden = last === 0;
  byId("replay-last").hidden = last === 0 || isPlaying; // a player's actions need its room
  setText(byId("replay-note"), isPlaying ? "Your seat is kept" : "");
}

/** @param {string} url */
function openReplay(url) {
  const frame = document.createElement("iframe");
  frame.title = "Replay";
  frame.src = `${url}?embedded`;
  frame.addEventListener("load", () => {
    frame.focus();
    frame.contentWindow.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") dialog.close();
    });
    // The links to other games must add nothing to the browser's history.
    for (const link of frame.contentDocument.querySelectorAll("a[rel]")) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        frame.contentWindow.location.replace(link.href);
      });
    }
  });
  history.pushState({ isReplay: true }, "");
  dialog.append(frame);
  dialog.showModal();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-replay]");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  openReplay(link.href);
});
// The replay looks like a page of its own, so Back must close it, and not leave the table.
addEventListener("popstate", () => dialog.close());
dialog.addEventListener("close", () => {
  dialog.querySelector("iframe").remove();
  if (history.state?.isReplay) history.back();
});
dialog.addEventListener("click", () => dialog.querySelector("iframe")?.focus());
