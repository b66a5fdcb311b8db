// A club's pages: the invitation, a question before a serious step, and local times.

import { copy } from "../shared/clipboard.js";
import { fetchJson } from "../shared/connection.js";
import { ask, showLink } from "../shared/dialogs.js";
import { byId, setText } from "../shared/dom.js";
import { refreshParts } from "../shared/refresh.js";
import { allowSendingAgainAfterBack } from "../shared/resend.js";

const REFRESH_EVERY_MS = 5000;
const DAY = { day: "numeric", month: "short", year: "numeric" };
const TIME = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
};

/** @type {?HTMLButtonElement} */
let confirmed = null;

function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const format = "withTime" in time.dataset ? TIME : DAY;
    setText(time, new Date(time.dateTime).toLocaleString("en", format));
  }
}

async function refreshForever() {
  await refreshParts(["now"]);
  showLocalTimes();
  setTimeout(refreshForever, REFRESH_EVERY_MS);
}

/** @param {HTMLButtonElement} button */
async function askBeforeSending(button) {
  const { ask: question, note = "" } = button.dataset;
  if (!(await ask(question, note, "Yes"))) return;
  confirmed = button;
  button.click(); // Safari 15 has no `requestSubmit`
  confirmed = null;
}

addEventListener("click", (event) => {
  const button = event.target.closest("[data-ask]");
  if (!button || button === confirmed) return;
  event.preventDefault();
  askBeforeSending(button);
});
byId("invite")?.addEventListener("click", async ({ currentTarget }) => {
  const link = await fetchJson(currentTarget.dataset.url);
  if (!link) return location.reload();
  showLink(link, "Invite friends", "They join by this link, and it leads to the club every week.");
});
byId("vouch-copy")?.addEventListener("click", ({ currentTarget }) => {
  byId("vouch-url").select();
  copy(byId("vouch-url").value, currentTarget);
});

showLocalTimes();
if (byId("now")) {
  allowSendingAgainAfterBack();
  setTimeout(refreshForever, REFRESH_EVERY_MS);
}
