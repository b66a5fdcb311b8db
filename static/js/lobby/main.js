// Keeps the lobby's lists fresh.

import { refreshParts } from "../shared/refresh.js";
import { allowSendingAgainAfterBack } from "../shared/resend.js";

const REFRESH_EVERY_MS = 5000;

async function refreshForever() {
  await refreshParts(["own-list", "lists", "demo"]);
  setTimeout(refreshForever, REFRESH_EVERY_MS);
}

allowSendingAgainAfterBack();
setTimeout(refreshForever, REFRESH_EVERY_MS);
