// A grid whose cells are turned on and off by mouse, finger or keyboard. It is one tab stop.

const PIXELS_BETWEEN_PROBES = 6;

export class Picker {
  #grid;
  #cells;
  #onPick;
  /** @type {?{isOn: boolean, x: number, y: number}} */
  #stroke = null;

  /**
   * @param {HTMLElement} grid
   * @param {(name: string, isOn: boolean) => void} onPick
   * @param {{paints: boolean}} options whether a drag paints the cells that it crosses
   */
  constructor(grid, onPick, { paints }) {
    this.#grid = grid;
    this.#onPick = onPick;
    this.#cells = /** @type {HTMLElement[]} */ ([...grid.querySelectorAll("[role=gridcell]")]);
    this.#makeTabStop(this.#cells[0]);
    grid.addEventListener("keydown", (event) => this.#onKey(event, paints));
    grid.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
    grid.addEventListener("click", ({ target, detail }) => {
      // A screen reader's click comes with no pointer, and so with no stroke.
      if (!paints || detail === 0) this.#toggle(this.#cellOf(target));
    });
    if (!paints) return;
    grid.addEventListener("pointerdown", (event) => this.#startStroke(event));
    grid.addEventListener("pointermove", (event) => this.#continueStroke(event));
    grid.addEventListener("lostpointercapture", () => {
      this.#stroke = null;
    });
  }

  /** Those of the cells that can be picked. */
  get names() {
    return this.#cells.filter(isEnabled).map((cell) => cell.dataset.name);
  }

  /**
   * @param {(name: string) => number} fillOf from 0 for a cell that is off, to 1
   * @param {string} values the letters of the values that the deck has
   */
  show(fillOf, values) {
    for (const cell of this.#cells) {
      const fill = fillOf(cell.dataset.name);
      const isInDeck = [...cell.dataset.values].every((letter) => values.includes(letter));
      cell.style.setProperty("--fill", String(fill));
      cell.classList.toggle("is-partial", fill > 0 && fill < 1);
      cell.setAttribute("aria-selected", String(fill > 0));
      cell.setAttribute("aria-disabled", String(!isInDeck && !fill));
    }
  }

  /** @param {?EventTarget} target */
  #cellOf(target) {
    return this.#cells.find((cell) => cell.contains(/** @type {?Node} */ (target)));
  }

  /** @param {EventTarget} stop */
  #makeTabStop(stop) {
    for (const cell of this.#cells) cell.tabIndex = cell === stop ? 0 : -1;
  }

  /** @param {HTMLElement} [cell] */
  #toggle(cell) {
    if (cell) this.#set(cell, !isFull(cell));
  }

  /**
   * @param {HTMLElement | undefined} cell
   * @param {boolean} isOn
   */
  #set(cell, isOn) {
    if (cell && isEnabled(cell) && fillOf(cell) !== Number(isOn)) {
      this.#onPick(cell.dataset.name, isOn);
    }
  }

  /** @param {PointerEvent} event */
  #startStroke({ target, button, isPrimary, pointerId, clientX: x, clientY: y }) {
    const cell = this.#cellOf(target);
    if (!cell || button || !isPrimary) return;
    this.#grid.setPointerCapture(pointerId);
    this.#stroke = { isOn: !isFull(cell), x, y };
    this.#toggle(cell);
  }

  /** A quick drag reports few points, so it also paints between them. @param {PointerEvent} event */
  #continueStroke({ isPrimary, clientX, clientY }) {
    if (!this.#stroke || !isPrimary) return;
    const { isOn, x, y } = this.#stroke;
    const probes = Math.ceil(Math.hypot(clientX - x, clientY - y) / PIXELS_BETWEEN_PROBES);
    for (let probe = 1; probe <= probes; probe++) {
      const along = probe / probes;
      const found = document.elementFromPoint(x + (clientX - x) * along, y + (clientY - y) * along);
      this.#set(this.#cellOf(found), isOn);
    }
    this.#stroke = { isOn, x: clientX, y: clientY };
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} paints
   */
  #onKey(event, paints) {
    const cell = this.#cellOf(event.target);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    const row = cell.parentElement;
    const column = [...row.children].indexOf(cell);
    const moves = {
      ArrowLeft: cell.previousElementSibling,
      ArrowRight: cell.nextElementSibling,
      ArrowUp: row.previousElementSibling?.children[column],
      ArrowDown: row.nextElementSibling?.children[column],
      Home: row.firstElementChild,
      End: row.lastElementChild,
    };
    if (event.key === " " || event.key === "Enter") {
      this.#toggle(cell);
    } else if (event.key in moves) {
      const next = moves[event.key];
      next?.focus();
      if (paints && event.shiftKey) this.#set(next, isFull(cell));
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** @param {HTMLElement} cell */
function fillOf(cell) {
  return Number(cell.style.getPropertyValue("--fill"));
}

/** @param {HTMLElement} cell */
function isFull(cell) {
  return fillOf(cell) === 1;
}

/** @param {HTMLElement} cell */
function isEnabled(cell) {
  return cell.getAttribute("aria-disabled") !== "true";
}
