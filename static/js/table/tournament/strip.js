// The strip above a tournament's felt: an entry that waits for the host, or a deal for the viewer.

import { byId, onClick, setText } from "../../shared/dom.js";
import { isolated } from "../../shared/format.js";
import { signalAttention } from "../../shared/sound.js";
import { guardButtons } from "../../shared/tap_guard.js";
import { isDealProposed, ownShare, send } from "../../tournament/orders.js";
import { cash } from "../../tournament/words.js";

/** @import { Tournament } from "../../tournament/types.js" */

/**
 * @typedef {object} Question
 * @property {string} key which tells it from any other
 * @property {[title: string, line: string, no: string, yes: string]} words
 * @property {(isYes: boolean) => void} answer
 */

/** @type {Tournament} */
let view;
/** @type {Question | undefined} */
let shown;

/** @param {Tournament} latest */
export function showStrip(latest) {
  view = latest;
  const question = aboutEntry() ?? aboutDeal();
  if (question && question.key !== shown?.key) signalAttention();
  shown = question;
  byId("question-strip").hidden = !shown;
  byId("room").classList.toggle("has-requests", Boolean(shown));
  ["title", "line", "no", "yes"].forEach((part, index) => {
    setText(byId(`strip-${part}`), shown?.words[index] ?? "");
  });
  guardButtons(byId("question-strip"), { turn: shown?.key });
}

/** @returns {Question | undefined} */
function aboutEntry() {
  const [asked, ...others] = view.requests;
  if (!asked) return undefined;
  const more = others.length ? ` (+${others.length} more)` : "";
  const line = `wants to ${asked.re_entry ? "re-enter" : "enter"}${more}`;
  return {
    key: `entry ${asked.id}`,
    words: [isolated(asked.name), line, "Decline", "Approve"],
    answer: (on) => send({ type: "approve", request: asked.id, on }),
  };
}

/** @returns {Question | undefined} */
function aboutDeal() {
  const share = ownShare(view);
  if (!share || share.agrees || !isDealProposed(view)) return undefined;
  return {
    key: "deal",
    words: ["A deal is proposed", `You would get ${cash(share.prize)}`, "Play on", "Agree"],
    answer: (on) => send({ type: "deal", on }),
  };
}

onClick("strip-yes", () => shown?.answer(true));
onClick("strip-no", () => shown?.answer(false));
