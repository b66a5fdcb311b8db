// Shows a link with its QR code: the table's invite, or a seat's one-time link.

import { byId, setText } from "../shared/dom.js";
import { fetchJson } from "../shared/fetch.js";

/** @typedef {{url: string, qr?: string, reach?: string}} Link */

const field = /** @type {HTMLInputElement} */ (byId("link-url"));

/** @param {string} tableId */
export async function showInvite(tableId) {
  const path = `/tables/${tableId}/`;
  const link = (await fetchJson(`${path}invite/`)) ?? { url: location.origin + path };
  const who = link.reach === "network" ? "Friends on the same network" : "Friends";
  show(link, "Invite friends", `${who} scan the code or open the link, type a name, and play.`);
  setText(byId("link-command"), `pokersite connect ${link.url} file.py:Class`);
  byId("link-program").hidden = false;
}

/** @param {Link & {minutes: number}} link */
export function showSeatLink(link) {
  const note = `Whoever opens it takes the seat. It works once, within ${link.minutes} minutes.`;
  show(link, "A link to the seat", note);
}

/**
 * @param {Link} link
 * @param {string} title
 * @param {string} note
 */
function show({ url, qr, reach }, title, note) {
  const isUnreachable = reach === "machine";
  setText(byId("link-title"), title);
  setText(byId("link-note"), note);
  setText(byId("link-copy"), "Copy");
  field.value = url;
  if (qr) byId("link-qr").src = qr;
  byId("link-qr").hidden = !qr;
  byId("link-note").hidden = isUnreachable;
  byId("link-unreachable").hidden = !isUnreachable;
  setText(byId("command-copy"), "Copy the command");
  byId("link-program").hidden = true;
  byId("link-share").hidden = !navigator.share;
  byId("link-dialog").showModal();
}

/**
 * @param {string} text which is selected already
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  // Over plain HTTP, as on a home network, a browser has no `navigator.clipboard`.
  const writing = navigator.clipboard?.writeText(text) ?? Promise.reject();
  const isCopied = await writing.then(
    () => true,
    () => document.execCommand("copy"),
  );
  setText(button, isCopied ? "Copied" : "Selected");
}

byId("link-copy").addEventListener("click", () => {
  field.select();
  copy(field.value, byId("link-copy"));
});
byId("command-copy").addEventListener("click", () => {
  getSelection().selectAllChildren(byId("link-command"));
  copy(byId("link-command").textContent, byId("command-copy"));
});
byId("link-share").addEventListener("click", () => {
  navigator.share({ url: field.value }).catch(() => {}); // closing the share sheet rejects
});
