import { byId } from "./dom.js";

/**
 * A checkbox that this browser remembers, if it is allowed to store anything.
 * @param {string} id
 * @returns {() => boolean} whether it is on
 */
export function preference(id) {
  const box = /** @type {HTMLInputElement} */ (byId(id));
  try {
    box.checked = localStorage.getItem(id) !== "false";
    box.addEventListener("change", () => localStorage.setItem(id, String(box.checked)));
  } catch {
    box.checked = true;
  }
  return () => box.checked;
}
