// Keeps a button from changing its meaning under a finger. One that has just appeared, moved or
// passed to another decision takes no press for a moment, nor one that began before the change.

const SETTLE_MS = 500;

/** The second half of a double tap would repeat an order, or land on what the first uncovered. */
export function ignoreSecondTaps() {
  const ignore = (/** @type {MouseEvent} */ event) => {
    const control = /** @type {Element} */ (event.target).closest("button, .switch");
    if (event.detail < 2 || !control || control.matches("[data-step], [data-order=step]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true });
}

export class SteadyButtons {
  #root;
  /** @type {WeakMap<Element, {meaning: string, isSettled: boolean}>} */
  #known = new WeakMap();
  /** Whether the button under the finger was usable when it came down, and as what. */
  #pressed = null;
  #isBlocked = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.addEventListener("pointerdown", ({ target }) => {
      const known = this.#known.get(target.closest("button"));
      this.#pressed = known?.isSettled ? known : null;
    });
    root.addEventListener("click", (event) => this.#vet(event), { capture: true });
    root.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  /**
   * Call it whenever the buttons may have changed.
   * @param {?number} [turn]
   */
  watch(turn) {
    const shown = this.#buttons().filter((button) => !button.closest("[hidden]"));
    for (const button of this.#buttons()) {
      const meaning = shown.includes(button) ? [turn, shown.indexOf(button), shown.length] : [];
      if (this.#known.get(button)?.meaning === String(meaning)) continue;
      this.#unsettle(button, { meaning: String(meaning) });
    }
    this.#mark();
  }

  /**
   * @param {Element} button
   * @param {{meaning: string}} what
   */
  #unsettle(button, { meaning }) {
    const known = { meaning, isSettled: false };
    this.#known.set(button, known);
    setTimeout(() => {
      known.isSettled = true;
      this.#mark();
    }, SETTLE_MS);
  }

  /** @param {boolean} isBlocked */
  block(isBlocked) {
    this.#isBlocked = isBlocked;
    this.#mark();
  }

  /** The form for a name is not among them: it has no other meaning to take on. */
  #buttons() {
    return [...this.#root.querySelectorAll("button[type=button]")];
  }

  // Not `disabled`, which would take the keyboard's focus away.
  #mark() {
    for (const button of this.#buttons()) {
      const isUsable = this.#known.get(button)?.isSettled && !this.#isBlocked;
      button.setAttribute("aria-disabled", String(!isUsable || "unfit" in button.dataset));
    }
  }

  /** @param {MouseEvent} event */
  #vet(event) {
    const button = event.target.closest("button[type=button]");
    if (!button) return;
    const hasChanged = event.detail > 0 && this.#pressed !== this.#known.get(button);
    if (hasChanged || button.getAttribute("aria-disabled") === "true") event.stopPropagation();
    else if (button.matches("[data-order]:not([data-order=step])")) {
      this.#unsettle(button, this.#known.get(button)); // not every browser counts a double tap
      this.#mark();
    }
  }
}
