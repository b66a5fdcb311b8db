// Makes the viewer's turn hard to miss: a sound, a vibration, and the tab's title.

import { preference } from "./preferences.js";

/** @import { View } from "../shared/types.js" */

const wantsSound = preference("sound");
const NOTE_SECONDS = 0.16;

export class TurnAlert {
  #title = document.title;
  /** @type {?number} */
  #turn = null;
  /** @type {AudioContext | undefined} */
  #audio;
  #keepsAwake = false;
  /** @type {WakeLockSentinel | undefined} */
  #wakeLock;

  constructor() {
    // A browser allows sound and vibration only once its user has touched the page.
    const wake = ({ isTrusted }) => {
      if (!isTrusted || navigator.userActivation?.isActive === false) return;
      this.#audio ??= new AudioContext();
      this.#audio.resume();
    };
    for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });
    document.addEventListener("visibilitychange", () => this.#keepScreenOn());
  }

  /** @param {View} view */
  follow({ table, you }) {
    const turn = you?.turn ?? null;
    if (turn !== null && turn !== this.#turn) this.#signal([660, 880], [120, 60, 120]);
    this.#turn = turn;
    document.title = turn === null ? this.#title : `▶ Your turn · ${this.#title}`;

    const isPlaying = Boolean(you) && table.status !== "finished";
    if (isPlaying === this.#keepsAwake) return;
    this.#keepsAwake = isPlaying;
    this.#keepScreenOn();
  }

  hurry() {
    this.#signal([880, 880, 880], [300]);
  }

  /** Only some browsers can, and only over HTTPS. They let go whenever the page is hidden. */
  async #keepScreenOn() {
    await this.#wakeLock?.release();
    if (!this.#keepsAwake || document.hidden) return;
    this.#wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  /**
   * @param {number[]} pitches in hertz
   * @param {number[]} vibration
   */
  #signal(pitches, vibration) {
    const audio = this.#audio;
    if (!audio) return;
    navigator.vibrate?.(vibration);
    if (!wantsSound()) return;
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
}
