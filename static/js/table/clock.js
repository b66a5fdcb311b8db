// Shows the turn's clock. The server keeps it; this only counts down to the server's deadline.

import { byId, setText } from "../shared/dom.js";

/** @import { View } from "../shared/types.js" */

const TICK_MS = 250;
const HURRY_SECONDS = 10;

export class Clock {
  #onHurry;
  /** @type {number | undefined} */
  #timer;
  /** @type {?number} */
  #hurriedTurn = null;
  #isHeld = false;
  #mayHaveSlept = false;

  /** @param {() => void} onHurry called once when the viewer's own time is nearly up */
  constructor(onHurry) {
    this.#onHurry = onHurry;
    document.addEventListener("visibilitychange", () => {
      this.#mayHaveSlept = true;
    });
  }

  /** @param {View} view */
  follow(view) {
    // This device's time of day may be wrong, or be changed, so its stopwatch counts. That one
    // stands still while a phone sleeps.
    const [cameAt, timeOfDay] = [performance.now(), Date.now()];
    this.#mayHaveSlept = document.hidden;
    const tick = () => {
      const awake = performance.now() - cameAt;
      const passed = this.#mayHaveSlept ? Math.max(awake, Date.now() - timeOfDay) : awake;
      this.#draw(view, view.now + passed / 1000);
    };
    clearInterval(this.#timer);
    if (view.table.clock) this.#timer = setInterval(tick, TICK_MS);
    tick();
  }

  /** Without the server, nobody knows how much time is left. @param {boolean} isHeld */
  hold(isHeld) {
    this.#isHeld = isHeld;
  }

  /**
   * @param {View} view
   * @param {number} now
   */
  #draw({ table, you }, now) {
    const clock = this.#isHeld ? null : table.clock;
    const { bank_from = now, ends_at = now } = clock ?? {};
    const isInBank = now >= bank_from && ends_at > bank_from;
    const left = Math.max(0, (isInBank ? ends_at : bank_from) - now);
    const whole = isInBank ? ends_at - bank_from : table.turn_seconds;
    const text = clock ? ` · ${isInBank ? "bank " : ""}${Math.ceil(left)}\u00a0s` : "";
    for (const element of document.querySelectorAll("[data-clock]")) setText(element, text);
    // Not on the body, where each tick would restyle the whole page.
    for (const id of ["seats", "controls"]) {
      byId(id).style.setProperty("--time-left", String(Math.min(1, left / whole)));
    }

    const isShort = Boolean(clock) && ends_at - now < Math.min(HURRY_SECONDS, whole);
    document.body.classList.toggle("is-short-of-time", isShort);
    if (isShort && you?.turn && you.turn !== this.#hurriedTurn) {
      this.#hurriedTurn = you.turn;
      this.#onHurry();
    }
  }
}
