// Makes the viewer's turn hard to miss: a sound, a vibration, and the tab's title.

import { prefers } from "../shared/dom.js";

/** @import { View } from "../shared/types.js" */

const NOTE_SECONDS = 0.16;
const TITLE = document.title;

/** @type {?number} */
let lastTurn = null;
/** @type {AudioContext | undefined} */
let audio;
let isPlaying = false;
/** @type {WakeLockSentinel | undefined} */
let wakeLock;

/** @param {View} view */
export function follow({ table, you }) {
  const turn = you?.turn ?? null;
  if (turn !== null && turn !== lastTurn) signal([660, 880], [120, 60, 120]);
  lastTurn = turn;
  document.title = turn === null ? TITLE : `▶ Your turn · ${TITLE}`;

  const wasPlaying = isPlaying;
  isPlaying = Boolean(you) && table.status !== "finished";
  if (isPlaying !== wasPlaying) keepScreenOn();
}

export function signalShortOfTime() {
  signal([880, 880, 880], [300]);
}

/** Only some browsers have wake locks, and only over HTTPS. A hidden page loses its lock. */
async function keepScreenOn() {
  await wakeLock?.release();
  if (!isPlaying || document.hidden) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

/**
 * @param {number[]} pitches in hertz
 * @param {number[]} vibration
 */
function signal(pitches, vibration) {
  if (!audio) return;
  navigator.vibrate?.(vibration);
  if (!prefers("sound")) return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

/** A browser allows sound and vibration only once its user has touched the page. */
function startAudio(/** @type {Event} */ { isTrusted }) {
  if (!isTrusted || navigator.userActivation?.isActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
}

for (const type of ["click", "keydown"]) addEventListener(type, startAudio, { capture: true });
document.addEventListener("visibilitychange", keepScreenOn);
