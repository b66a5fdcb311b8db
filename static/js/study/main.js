// The server does a little of a review for each request, so the page asks until it is done.

import { byId } from "../shared/dom.js";
import { refreshParts } from "../shared/refresh.js";

const MIN_MS_BETWEEN_FETCHES = 700;

async function follow() {
  while (byId("working")) {
    const pause = new Promise((done) => setTimeout(done, MIN_MS_BETWEEN_FETCHES));
    await Promise.all([refreshParts(["found", "progress"]), pause]);
  }
  // The list is left alone while a link in it has the focus, but must not end up incomplete.
  if (byId("found").matches(":focus-within")) location.reload();
}

if (byId("working")) follow();
