// Short tunes and vibrations.

import { prefers } from "./dom.js";

const NOTE_SECONDS = 0.16;

/** @type {AudioContext | undefined} */
let audio;

/** For news that must not be missed, and must not sound like a turn. */
export function signalAttention() {
  signal([520, 520], [80]);
}

/**
 * @param {number[]} pitches in hertz
 * @param {number[]} vibration
 */
export function signal(pitches, vibration) {
  if (!audio) return;
  navigator.vibrate?.(vibration);
  if (!prefers("sound")) return;
  resumeAudio();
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
  resumeAudio();
}

/** When the screen locks, iOS leaves the context "interrupted" until it is resumed. */
function resumeAudio() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

for (const type of ["click", "keydown"]) addEventListener(type, startAudio, { capture: true });
document.addEventListener("visibilitychange", resumeAudio);
