// Keeps a player's screen on. Only some browsers have wake locks, and only over HTTPS.

let isWanted = false;
/** The lock, or the request for it. @type {?Promise<WakeLockSentinel | undefined>} */
let lock = null;

/** @param {boolean} isOn */
export function keepScreenOn(isOn) {
  if (isOn === isWanted) return;
  isWanted = isOn;
  if (isWanted) request();
  else lock?.then((held) => held?.release());
}

function request() {
  if (!isWanted || lock || document.hidden || !navigator.wakeLock) return;
  const forget = () => {
    lock = null;
  };
  lock = navigator.wakeLock.request("screen").then((held) => {
    held.addEventListener("release", forget);
    return held;
  }, forget);
}

// Safari refuses a page's requests until one is made in a tap. A hidden page loses its lock.
for (const type of ["click", "keydown", "visibilitychange"]) {
  document.addEventListener(type, request, { capture: true });
}
