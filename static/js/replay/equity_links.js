// The links that open the step in view in the equity calculator: one for each board.

import { byId, readJson } from "../shared/dom.js";

/** @type {string[][]} */
const queries = readJson("replay").equity_queries;

/** @param {number} step */
export function showEquityLinks(step) {
  const holder = byId("equity-links");
  holder.hidden = !queries[step];
  for (const [board, link] of holder.querySelectorAll("a").entries()) {
    link.hidden = !queries[step]?.[board];
    if (!link.hidden) link.href = `${holder.dataset.url}?${queries[step][board]}`;
  }
}
