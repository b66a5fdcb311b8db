// Keeps the lobby's lists fresh.

import { allowSendingAgainAfterBack } from "../shared/resend.js";

const REFRESH_EVERY_MS = 5000;

async function refreshLists() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["own-list", "lists", "demo"]) {
    const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
    const isInUse = shown?.matches(":focus-within, :active");
    if (shown && fresh && !isInUse && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
  }
}

async function refreshForever() {
  // When the server is away the lists stay as they are, until the next try.
  if (!document.hidden) await refreshLists().catch(() => {});
  setTimeout(refreshForever, REFRESH_EVERY_MS);
}

allowSendingAgainAfterBack();
setTimeout(refreshForever, REFRESH_EVERY_MS);
