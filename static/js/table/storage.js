// What this browser remembers, if it is allowed to store anything.

/**
 * @param {string} key
 * @returns {any} null if there is nothing
 */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes it
 */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Without storage, the choice lasts as long as the page does.
  }
}
