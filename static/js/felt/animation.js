// Moves cards and chips. This is only decoration: the page is already right without it.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @param {Element} element */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Measures each movement as it is added, and starts them together, so the page is laid out once. */
export class Animations {
  /** @type {(() => void)[]} */
  #starts = [];

  /**
   * @param {HTMLElement} scene
   * @param {number} secondsPerStep
   */
  constructor(scene, secondsPerStep) {
    this.scene = scene;
    this.duration = Math.min(480, Math.max(140, secondsPerStep * 500));
  }

  /**
   * A table with no pace shows a new step on every frame, and nothing has time to move.
   * @param {number} secondsPerStep
   */
  static isWanted(secondsPerStep) {
    return secondsPerStep >= 0.05 && !reducedMotion.matches;
  }

  /**
   * @param {Element[]} cards
   * @param {Element} from
   */
  deal(cards, from) {
    const start = centreOf(from);
    const ends = cards.map(centreOf);
    cards.forEach((card, index) => {
      const translate = `${start.x - ends[index].x}px ${start.y - ends[index].y}px`;
      const first = { translate, rotate: "-50deg", scale: 0.5, opacity: 0, offset: 0 };
      this.#plan(card, [first, { opacity: 1, offset: 0.25 }], this.#timing(index / cards.length));
    });
  }

  /**
   * @param {Element[]} cards
   * @param {{oneByOne?: boolean}} options whether each card waits for the one before, as in a run-out
   */
  turnOver(cards, { oneByOne = false } = {}) {
    cards.forEach((card, index) => {
      const first = { transform: "perspective(20em) rotateY(90deg)", offset: 0 };
      const delay = oneByOne ? index : (index + 1) / cards.length / 1.5;
      this.#plan(card, [first], this.#timing(delay));
    });
  }

  /**
   * Slides an element from `from` to the place where it already is.
   * @param {Element} element
   * @param {Element} from
   */
  slide(element, from) {
    const [start, end] = [centreOf(from), centreOf(element)];
    const transform = `translate(${start.x - end.x}px, ${start.y - end.y}px) scale(0.6)`;
    // Unless the last keyframe is given, Chromium runs an element's second slide on the main thread.
    this.#plan(element, { transform: [transform, "none"], opacity: [0, 1] }, this.#timing());
  }

  /**
   * @param {Element} from
   * @param {Element} to
   * @param {{count?: number, after?: number}} options `after` is in units of one movement
   */
  sendChips(from, to, { count = 1, after = 0 } = {}) {
    const corner = this.scene.getBoundingClientRect();
    const [start, end] = [from, to]
      .map(centreOf)
      .map(({ x, y }) => `${x - corner.left}px ${y - corner.top}px`);
    const path = [
      { translate: start, opacity: 1 },
      { opacity: 1, offset: 0.9 },
      { translate: end, opacity: 0 },
    ];
    for (let index = 0; index < count; index++) {
      const chip = document.createElement("span");
      chip.className = "chip is-flying";
      const timing = { ...this.#timing(after + index / 6), fill: "none", easing: "ease-in-out" };
      this.#starts.push(() => {
        this.scene.append(chip);
        chip.animate(path, timing).onfinish = () => chip.remove();
      });
    }
  }

  start() {
    for (const start of this.#starts) start();
  }

  /**
   * @param {Element} element
   * @param {Keyframe[] | PropertyIndexedKeyframes} path
   * @param {KeyframeAnimationOptions} timing
   */
  #plan(element, path, timing) {
    this.#starts.push(() => element.animate(path, timing));
  }

  /**
   * @param {number} delay in units of one movement
   * @returns {KeyframeAnimationOptions}
   */
  #timing(delay = 0) {
    const { duration } = this;
    return { duration, delay: delay * duration, easing: EASING, fill: "backwards" };
  }
}
