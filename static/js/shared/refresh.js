// Keeps parts of a page that the server draws fresh, by fetching the page again.

import { fetchHtml } from "./fragment.js";

/**
 * A part that is in use is left alone. When the server is away, all stay as they are.
 * @param {string[]} ids
 */
export async function refreshParts(ids) {
  const html = document.hidden ? null : await fetchHtml(location.href);
  const page = new DOMParser().parseFromString(html ?? "", "text/html");
  for (const id of ids) {
    const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
    const isInUse = shown?.matches(":focus-within, :active");
    if (shown && fresh && !isInUse && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
  }
}
