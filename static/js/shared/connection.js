// Talks to the server. A socket notices when it has died, and opens itself again.

/** @typedef {"live" | "held" | "crowded" | "lost" | "failed" | "gone"} ConnectionState */

const PING_EVERY_MS = 4000;
const ANSWER_WITHIN_MS = 5000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const SLOW_RETRY_MS = 15_000;
const LONGEST_SLEEP_MS = 2000;
const RENEW_COOKIE_EVERY_MS = 6 * 60 * 60 * 1000;
const DEVICE_DROPPED = 4401;
/** What the server means by closing with these codes. @type {Record<number, ConnectionState>} */
const CLOSED_AS = { 4403: "gone", 4404: "gone", 4429: "crowded", 4500: "failed", 4503: "held" };

/**
 * @param {string} url
 * @returns {Promise<any>} null if the server is away, or refuses
 */
export function fetchJson(url) {
  return fetch(url)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/**
 * `performance.now()` stands still while a device sleeps, and the time of day does not.
 * @returns {() => {awake: number, asleep: number}} gives the milliseconds since the start
 */
export function startStopwatch() {
  const [start, timeOfDay] = [performance.now(), Date.now()];
  return () => {
    const awake = performance.now() - start;
    return { awake, asleep: Math.max(0, Date.now() - timeOfDay - awake) };
  };
}

/**
 * @param {string} path of a table or a tournament, such as "/tables/abc/?odds=on"
 * @param {(message: any) => void} onMessage
 * @param {(state: ConnectionState) => void} onState
 * @returns {(message: object) => boolean} sends a message, and says whether the socket was open
 */
export function openSocket(path, onMessage, onState) {
  /** @type {?WebSocket} */
  let socket = null;
  let retryMs = FIRST_RETRY_MS;
  let isGone = false;
  /** Only one thing is awaited at a time: the next ping, an answer, or a retry. @type {number} */
  let timer;

  function after(/** @type {number} */ milliseconds, /** @type {() => void} */ action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function sendMessage(/** @type {object} */ message) {
    const isOpen = socket?.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${path}`);
    const sinceOpening = startStopwatch();
    let hasView = false;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // After the device has slept, only a new socket's first view can set the clocks right.
      if (sinceOpening().asleep > LONGEST_SLEEP_MS) return drop();
      if (!hasView) {
        if (message.type !== "update") return; // the server refuses us, and its close code says why
        hasView = true;
        retryMs = FIRST_RETRY_MS;
        onState("live");
      }
      after(PING_EVERY_MS, ping);
      if (message.type === "held") onState(message.on ? "held" : "live");
      else onMessage(message);
    };
    socket.onclose = ({ code }) =>
      code === DEVICE_DROPPED ? startAfresh() : drop(CLOSED_AS[code]);
    after(ANSWER_WITHIN_MS, drop);
  }

  // The browser is somebody else now, and the page must not keep what it showed its last player.
  function startAfresh() {
    clearTimeout(timer);
    location.reload();
  }

  // A socket whose network has vanished can look open for minutes. An unanswered ping reveals that.
  function ping() {
    sendMessage({ type: "ping" });
    after(ANSWER_WITHIN_MS, drop);
  }

  function check() {
    if (socket) ping();
    else if (!isGone) open();
  }

  /** @param {ConnectionState} state */
  function drop(state = "lost") {
    isGone = state === "gone";
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    clearTimeout(timer);
    onState(state);
    if (isGone) return;
    if (state === "crowded" || state === "failed") retryMs = SLOW_RETRY_MS;
    // The random part keeps a room full of pages from all coming back at once.
    after(retryMs * (0.5 + Math.random() / 2), open);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }

  for (const type of ["online", "offline"]) addEventListener(type, check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  // A socket cannot renew the guest's cookie, and a page may stay open for longer than that lasts.
  setInterval(() => isGone || fetchJson(`/api${path.split("?")[0]}`), RENEW_COOKIE_EVERY_MS);
  open();
  return sendMessage;
}
