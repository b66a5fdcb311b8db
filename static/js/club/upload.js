// The upload page: checks the files' size before they are sent, and follows the import.

import { byId, setText, showText } from "../shared/dom.js";
import { refreshParts } from "../shared/refresh.js";

const REFRESH_EVERY_MS = 1000;

const form = /** @type {HTMLFormElement} */ (byId("upload"));
const [chooser, button] = [form.elements.hands, form.querySelector("button")];

function sizeProblem() {
  const { megabytes } = form.dataset;
  const bytes = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
  return bytes > megabytes * 2 ** 20 ? `An upload has at most ${megabytes} MB.` : "";
}

async function follow() {
  if (!byId("imports").querySelector("progress")) return;
  await new Promise((done) => setTimeout(done, REFRESH_EVERY_MS));
  await refreshParts(["imports"]);
  follow();
}

/** @param {boolean} isSending */
function showSending(isSending) {
  button.setAttribute("aria-disabled", String(isSending));
  setText(button, isSending ? "Sending…" : "Import");
}

// A file that misses the box would otherwise replace the page.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  chooser.files = event.dataTransfer.files;
  showText(byId("upload-problem"), sizeProblem());
});
chooser.addEventListener("change", () => showText(byId("upload-problem"), sizeProblem()));
form.addEventListener("submit", (event) => {
  if (sizeProblem() || button.getAttribute("aria-disabled") === "true") event.preventDefault();
  else showSending(true);
});
addEventListener("pageshow", () => showSending(false));

follow();
