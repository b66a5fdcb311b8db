// The box on a tournament's page that registers the viewer, and later leads to their seat.

import { byId, setText, showText } from "../shared/dom.js";
import { ordinal } from "../shared/format.js";
import { signalAttention } from "../shared/sound.js";
import { send } from "./orders.js";
import { cash, chips, count, ownResult } from "./words.js";

/** @import { Tournament } from "./types.js" */

const nameField = /** @type {HTMLInputElement} */ (byId("name"));

/** @type {Tournament | undefined} */
let shown;

/** @param {Tournament} view */
export function showOwnEntry(view) {
  const { you, table_list, entry_open } = view;
  const [title, line] = wordsFor(view);
  const mayRegister = you ? you.can_enter && !you.buy_ins && you.request !== "asked" : entry_open;
  const table = you?.table ?? table_list[0]?.id;
  byId("own").hidden = !title;
  setText(byId("own-title"), title);
  showText(byId("own-line"), line);
  byId("register").hidden = !mayRegister;
  if (!mayRegister) showProblem("");
  showText(byId("own-table"), table ? (you?.table ? "Go to your seat" : "Watch") : "");
  byId("own-table").href = `/tables/${table}/`;
  byId("own-table").classList.toggle("primary", Boolean(you?.table));
  if (you?.table && shown && !shown.you?.table) {
    signalAttention();
    location.assign(`/tables/${table}/`);
  }
  shown = view;
}

/**
 * @param {Tournament} view
 * @returns {[title: string, line: string]}
 */
function wordsFor(view) {
  const { you, status, is_host, buy_in, money } = view;
  if (you?.removed) return ["The host has removed you", "You cannot enter again."];
  if (you?.request === "asked") return ["Waiting for the host", "Your entry needs their approval."];
  const declined = you?.request === "declined" ? "The host declined your entry." : "";
  if (you?.place) return [ownResult(you), declined];
  if (status === "finished") return [is_host ? "You were the host" : "", ""];
  if (you?.buy_ins && status === "waiting") {
    const next = is_host ? "Invite your friends, and start when all are here." : "";
    return ["You are registered", next || "This page takes you to your seat at the start."];
  }
  if (you?.buy_ins) {
    const left = count(view.players_left, "player");
    return [`You are ${ordinal(you.rank)} of ${left}`, `You have ${chips(you.money)} chips.`];
  }
  if (!view.entry_open) return ["Entry has closed", "You can watch any table."];
  const terms = `${buy_in ? `${cash(buy_in)} buys` : "You get"} ${chips(money)} chips.`;
  if (is_host) return ["Are you playing too?", terms];
  const approval = view.approve_buy_ins ? " The host approves each entry." : "";
  return [status === "waiting" ? "Join in" : "Late entry is open", declined || terms + approval];
}

/** @param {string} problem */
export function showProblem(problem) {
  showText(byId("register-error"), problem);
  nameField.setAttribute("aria-invalid", String(Boolean(problem)));
}

byId("register").addEventListener("submit", (event) => {
  event.preventDefault();
  showProblem("");
  send({ type: "enter", name: nameField.value });
});
