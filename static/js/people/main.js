// A player's own page, and the two pages that take a code.

import { showDeviceCode, showRecoveryLink } from "../shared/device_links.js";
import { ask } from "../shared/dialogs.js";
import { byId, showText } from "../shared/dom.js";

const DOUBLE_TAP_MS = 5000;

let sentAt = -Infinity;

/** @param {Error} error */
function showProblem({ message }) {
  showText(byId("link-problem"), message);
  byId("link-problem").scrollIntoView();
}

/** A link's code follows its #. It is taken out of the address, and so out of the history. */
function sendCodeInLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  const form = /** @type {?HTMLFormElement} */ (document.getElementById("code-form"));
  if (!code || !form) return;
  history.replaceState(null, "", location.pathname + location.search);
  form.elements.code.value = code;
  form.submit();
}

/** @param {MouseEvent} event */
async function makeRecoveryLink({ currentTarget }) {
  const note = "The link that you have now stops working.";
  const isRenewal = "renews" in currentTarget.dataset;
  if (isRenewal && !(await ask("Renew the recovery link?", note, "Renew"))) return;
  showRecoveryLink().catch(showProblem);
}

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post") return;
  event.preventDefault();
  if (performance.now() < sentAt + DOUBLE_TAP_MS) return;
  const { question, note } = form.dataset;
  if (question && !(await ask(question, note, "Drop"))) return;
  sentAt = performance.now();
  form.submit();
});
addEventListener("pageshow", () => {
  sentAt = -Infinity;
});

document.getElementById("make-recovery")?.addEventListener("click", makeRecoveryLink);
document.getElementById("add-device")?.addEventListener("click", () => {
  showDeviceCode().catch(showProblem);
});
// By now there is a recovery link, or maybe another device.
byId("link-dialog").addEventListener("close", () => location.reload());
// Until now, a tap would have done nothing, or dropped a device without asking.
for (const button of document.querySelectorAll("button:disabled")) button.disabled = false;
addEventListener("hashchange", sendCodeInLink);
sendCodeInLink();
