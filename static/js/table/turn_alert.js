// Makes the viewer's turn hard to miss: a sound, a vibration, and the tab's title.

import { signal } from "../shared/sound.js";
import { isAskedToRunTwice } from "../shared/view.js";
import { keepScreenOn } from "../shared/wake_lock.js";

/** @import { View } from "../shared/types.js" */

const TITLE = document.title;

/** The turn, or the question, that the viewer was last alerted to. @type {?(number | string)} */
let lastCall = null;

/** @param {View} view */
export function follow(view) {
  const call = isAskedToRunTwice(view) ? "Run it twice?" : (view.you?.turn ?? null);
  if (call !== null && call !== lastCall) signal([660, 880], [120, 60, 120]);
  lastCall = call;
  document.title = call === null ? TITLE : `▶ ${view.you.turn ? "Your turn" : call} · ${TITLE}`;
  keepScreenOn(Boolean(view.you) && view.table.status !== "finished");
}

export function signalShortOfTime() {
  signal([880, 880, 880], [300]);
}
