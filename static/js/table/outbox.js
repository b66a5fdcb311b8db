// Sends each of the viewer's orders once, and never drops one without a word.

/** @typedef {{type: string}} Order */

/** These are as right later as they are now, so they wait for the connection. */
const WAIT_FOR_CONNECTION = {
  leave: "You leave once the connection is back. Keep this page open until then.",
  sit_out: "You sit out once the connection is back. Keep this page open until then.",
};

export class Outbox {
  #send;
  #tell;
  #isConnected = false;
  #lastId = 0;
  /** By the id that the server's answer repeats. @type {Map<number, Order>} */
  #unanswered = new Map();
  /** @type {Set<string>} */
  #waiting = new Set();

  /**
   * @param {(message: object) => boolean} send
   * @param {(note: string) => void} tell
   */
  constructor(send, tell) {
    this.#send = send;
    this.#tell = tell;
  }

  /**
   * @param {Order} order
   * @returns {boolean} whether it went out. A second tap before the first is answered does not
   */
  send(order) {
    const isSame = (/** @type {Order} */ each) => JSON.stringify(each) === JSON.stringify(order);
    const isRepeat = order.type !== "step" && [...this.#unanswered.values()].some(isSame);
    if (isRepeat) return false; // but each tap on Step is a step
    const id = ++this.#lastId;
    const isSent = this.#isConnected && this.#send({ ...order, id });
    if (isSent) this.#unanswered.set(id, order);
    else this.#putOff(order, "That was not sent. Try again once the connection is back.");
    return isSent;
  }

  /** @param {{type: string, id?: number}} message */
  take({ type, id }) {
    if (type === "done") this.#unanswered.delete(id);
    if (type === "error") this.#unanswered.clear();
  }

  /** @param {boolean} isConnected */
  setConnected(isConnected) {
    this.#isConnected = isConnected;
    if (isConnected) return;
    // A socket whose network has vanished takes orders that never arrive.
    for (const order of this.#unanswered.values()) {
      this.#putOff(order, "The last thing that you did may not have reached the table.");
    }
    this.#unanswered.clear();
  }

  /**
   * Call it with each update, since that shows that the connection is there.
   * @param {(type: string) => boolean} isStillPossible
   */
  sendWaiting(isStillPossible) {
    for (const type of [...this.#waiting]) {
      this.#waiting.delete(type);
      this.#tell("");
      if (isStillPossible(type)) this.send({ type });
    }
  }

  /**
   * @param {Order} order
   * @param {string} otherwise what to say of one that cannot wait
   */
  #putOff({ type }, otherwise) {
    if (type in WAIT_FOR_CONNECTION) this.#waiting.add(type);
    this.#tell(WAIT_FOR_CONNECTION[type] ?? otherwise);
  }
}
