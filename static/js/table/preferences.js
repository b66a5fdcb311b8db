// What this browser remembers, if it is allowed to store anything.

import { byId } from "../shared/dom.js";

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

/**
 * Remembers a checkbox, which is on at first.
 * @param {string} id
 * @returns {() => boolean} whether it is on
 */
export function preference(id) {
  const box = /** @type {HTMLInputElement} */ (byId(id));
  box.checked = stored(id) ?? true;
  box.addEventListener("change", () => store(id, box.checked));
  return () => box.checked;
}
