// The server does a little of a review for each request, so the page asks until it is done.

import { byId } from "../shared/dom.js";
import { refreshParts } from "../shared/refresh.js";

const MIN_MS_BETWEEN_FETCHES = 700;

async function follow() {
  while (byId("working")) {
    const pause = new Promise((done) => setTimeout(done, MIN_MS_BETWEEN_FETCHES));
    await Promise.all([refreshParts(["found"]), pause]);
  }
}

follow();
