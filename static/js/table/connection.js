// A table's socket, which notices when it has died and opens itself again.

const PING_EVERY_MS = 4000;
const ANSWER_WITHIN_MS = 5000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const SLOW_RETRY_MS = 15_000;
const LONGEST_NAP_MS = 2000;
const RENEW_COOKIE_EVERY_MS = 6 * 60 * 60 * 1000;
/** What the server means by closing with these codes. @type {Record<number, ConnectionState>} */
const CLOSED_AS = { 4404: "gone", 4429: "crowded", 4500: "failed", 4503: "held" };

/** @typedef {"live" | "held" | "crowded" | "lost" | "failed" | "gone"} ConnectionState */

export class Connection {
  #url;
  #onMessage;
  #onState;
  /** @type {?WebSocket} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #isGone = false;
  /** The time of day less the stopwatch's, which stands still while a device sleeps. */
  #lag = 0;
  /** The one thing being waited for: the next ping, an answer, or a retry. @type {number} */
  #timer;

  /**
   * @param {string} tableId
   * @param {(message: any) => void} onMessage
   * @param {(state: ConnectionState) => void} onState
   */
  constructor(tableId, onMessage, onState) {
    this.#url = `${location.origin.replace("http", "ws")}/ws/tables/${tableId}/?odds=on`;
    this.#onMessage = onMessage;
    this.#onState = onState;
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    // A socket cannot set a cookie, and a page may stay open for longer than one lasts.
    const renew = () => this.#isGone || fetch(`/api/tables/${tableId}/`).catch(() => {});
    setInterval(renew, RENEW_COOKIE_EVERY_MS);
    this.#open();
  }

  /**
   * @param {object} message
   * @returns {boolean} whether there was a socket to send it on
   */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #open() {
    this.#socket = new WebSocket(this.#url);
    this.#lag = Date.now() - performance.now();
    let hasView = false;
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // After a sleep, only a new view can set the turn's clock right.
      if (Date.now() - performance.now() > this.#lag + LONGEST_NAP_MS) return this.#drop();
      if (!hasView) {
        if (message.type !== "update") return; // it is turned away, and the close will say why
        hasView = true;
        this.#retryMs = FIRST_RETRY_MS;
        this.#onState("live");
      }
      this.#after(PING_EVERY_MS, () => this.#ping());
      if (message.type === "held") this.#onState(message.on ? "held" : "live");
      else this.#onMessage(message);
    };
    this.#socket.onclose = ({ code }) => this.#drop(CLOSED_AS[code]);
    this.#after(ANSWER_WITHIN_MS, () => this.#drop());
  }

  // A socket whose network has vanished can look open for minutes. Only silence gives it away.
  #ping() {
    this.send({ type: "ping" });
    this.#after(ANSWER_WITHIN_MS, () => this.#drop());
  }

  #check() {
    if (this.#isGone) return;
    if (this.#socket) this.#ping();
    else this.#open();
  }

  /** @param {ConnectionState} state */
  #drop(state = "lost") {
    this.#isGone = state === "gone";
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    clearTimeout(this.#timer);
    this.#onState(state);
    if (this.#isGone) return;
    if (state === "crowded" || state === "failed") this.#retryMs = SLOW_RETRY_MS;
    // The random part keeps a room full of pages from all coming back at once.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.#open());
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
