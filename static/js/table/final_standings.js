// What a finished table shows: its final standings, and the way to another table.

import { fetchJson } from "../shared/connection.js";
import { byId, onClick, setText } from "../shared/dom.js";
import { dollars, gain, nameList } from "../shared/format.js";
import { Fragment } from "../shared/fragment.js";
import { offerSharing } from "../shared/settle_up.js";
import { isShutOut, rulesOf } from "../shared/view.js";
import { TABLE_PATH } from "./connection.js";
import { maySettle, showStandings, standingsOf } from "./panel/standings.js";

/** @import { Table, View } from "../shared/types.js" */

const SECONDS_BEFORE_NEXT_DEMO = 8;

let hasSeenPlay = false;
let isFilled = false;
let countdown = 0;

/**
 * @param {View} view
 * @param {() => void} closePanel on a phone, the open panel would hide the standings
 */
export function showFinalStandings(view, closePanel) {
  const { table } = view;
  hasSeenPlay ||= table.status !== "finished";
  if (table.status !== "finished" || isFilled) return;
  isFilled = true;
  const reason = isShutOut(view) ? "Its standings are for its players only" : reasonOf(table);
  setText(byId("final-title"), titleOf(table));
  setText(byId("final-reason"), reason);
  showStandings(byId("final-standings"), table);
  byId("final").hidden = false;
  const hasPlayed = table.game > 0 && (view.you || typeof view.left_with === "number");
  byId("final-recovery").hidden = !(hasPlayed && byId("final-recovery").firstElementChild);
  byId("final-review").hidden = !hasPlayed;
  const isAmongBots =
    table.seats.length > 0 && !table.left.length && table.seats.every(({ bot }) => bot);
  if (maySettle(view) && !isAmongBots) new Fragment(byId("final-settle-up"), offerSharing).show(1);
  for (const dialog of document.querySelectorAll("#question, #settings-dialog, #bot-dialog")) {
    dialog.close();
  }
  const hadFocus = document.activeElement.closest("#controls, .has-open-panel #panel");
  closePanel();
  if (hadFocus) byId("final-results").focus();
  if (table.next_table) offerNextDemo(`/tables/${table.next_table}/`);
  if (!table.demo && hasSeenPlay) offerPlayAgain(view);
}

/** @param {Table} table */
function titleOf(table) {
  const everybody = standingsOf(table);
  const best = everybody.filter((seat) => seat.place === 1);
  if (everybody.length < 2 || table.game === 0) return "The table has finished";
  if (best.length === everybody.length) return "Everybody finishes level";
  const money = table.format === "cash" ? gain(best[0].net) : dollars(best[0].money);
  const names = nameList(best.map((seat) => seat.name));
  const isLastStanding = table.format === "sit_and_go" && table.ending === "one_player_left";
  if (best[0].prize && best.length === 1) return `${names} wins ${dollars(best[0].prize)}`;
  if (isLastStanding && best.length === 1) return `${names} wins the sit-and-go`;
  return best.length === 1 ? `${names} wins with ${money}` : `${names} tie with ${money}`;
}

/** @param {Table} table */
function reasonOf(table) {
  const { ending, format, game, n_games } = table;
  const planned = n_games ? ` of ${n_games.toLocaleString("en")}` : "";
  const played = `${rulesOf(table).unit} ${game.toLocaleString("en")}${planned}`;
  if (ending === "closed_by_admin") {
    return `The admin closed the table${game ? ` after ${played}` : ""}`;
  }
  if (ending === "abandoned") return "It closed itself, after a day in which nobody came";
  if (game === 0) return "";
  const others =
    format === "sit_and_go" ? "everybody else is out" : "nobody else here has chips left";
  if (ending === "one_player_left") return `After ${played}, ${others}`;
  if (ending === "no_people_left") return `After ${played}, only bots have chips left`;
  if (ending === "ended_by_host") return `The host ended the table after ${played}`;
  return ending === "stopped" ? `Stopped after ${played}` : `After ${played}`;
}

/** The viewer may have sat down, or been removed, since the page was loaded. @param {View} view */
async function offerPlayAgain({ you, is_host }) {
  const answer = you || is_host ? { allowed: true } : await fetchJson(`${TABLE_PATH}again/`);
  if (answer) byId("final-again").hidden = !answer.allowed;
}

/** @param {string} url */
function offerNextDemo(url) {
  Object.assign(byId("final-next"), { href: url, hidden: false });
  // Somebody who opens an old demo table came to read it, so the page stays.
  if (!hasSeenPlay) return;
  const tick = (/** @type {number} */ seconds) => {
    setText(byId("final-countdown"), ` (${seconds})`);
    if (seconds === 0) location.replace(url);
    else countdown = setTimeout(tick, 1000, seconds - 1);
  };
  tick(SECONDS_BEFORE_NEXT_DEMO);
}

onClick("final-close", () => {
  clearTimeout(countdown);
  if (countdown) setText(byId("final-countdown"), "");
});
