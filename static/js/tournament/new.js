// The form for a new tournament. Its levels follow the basics until the host edits them.

import { parseAmount } from "../shared/amount.js";
import { fetchJson } from "../shared/connection.js";
import { byId, readJson, setText } from "../shared/dom.js";
import { ordinal } from "../shared/format.js";
import { allowSendingAgainAfterBack } from "../shared/resend.js";
import { fitSettings, showFirstError } from "../shared/settings_form.js";
import { readLevels, setLevels } from "./level_editor.js";
import { blinds, cash, count, localTime } from "./words.js";

const PLACES_PREVIEWED = 5;

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-table"));
const fields = form.elements;

/** The server's latest suggestion, and the query that was last sent for one. */
let suggestion = null;
let query = "";

/** @param {string} name */
function numberIn(name) {
  return parseAmount(fields[name].value).amount;
}

async function suggest() {
  const [players, minutes, money] = ["players", "minutes", "money"].map(numberIn);
  const { checked: big_blind_ante } = fields.big_blind_ante;
  const asked = String(new URLSearchParams({ players, minutes, money, big_blind_ante }));
  const isInRange = (name) => Number.isInteger(numberIn(name)) && numberIn(name) > 1;
  if (asked === query || !["players", "money"].every(isInRange)) return;
  query = asked;
  const answer = await fetchJson(`/api/tournaments/structure/?${asked}`);
  if (asked !== query || !answer) return;
  suggestion = answer;
  follow();
}

function follow() {
  if (suggestion && !fields.own_levels.checked) {
    const inMinutes = ({ seconds, break_seconds, ...stakes }) => ({
      ...stakes,
      minutes: seconds / 60,
      break_minutes: break_seconds / 60,
    });
    setLevels({ rows: suggestion.levels.map(inMinutes) });
  }
  const start = fields.starts_at.value && new Date(fields.starts_at.value);
  fields.minutes_behind_utc.value = start ? start.getTimezoneOffset() : "";
  setText(byId("prize-preview"), prizePreview());
  summarise("levels", levelsInWords());
  summarise(
    "prizes",
    firstOf(payouts(), (share) => `${share}%`),
  );
  summarise("entry", entryInWords());
  if (Number(start)) summarise("start", localTime.format(start));
}

/**
 * @param {string} topic
 * @param {string} words
 */
function summarise(topic, words) {
  setText(form.querySelector(`[data-topic=${topic}] .topic-summary`), words);
}

function levelsInWords() {
  const levels = readLevels();
  if (levels.length === 0) return "";
  const { minutes } = levels[0];
  const length = levels.every((each) => each.minutes === minutes) ? ` of ${minutes} min` : "";
  const breaks = levels.some((each) => each.break_minutes) ? ", with breaks" : "";
  return `${count(levels.length, "level")}${length} from ${blinds(levels[0])}${breaks}`;
}

function entryInWords() {
  const [late, again] = ["late_levels", "re_entries"].map(numberIn);
  const parts = [
    late ? `Open for ${count(late, "level")}` : "Entry closes at the start",
    again ? `${again} re-entr${again === 1 ? "y" : "ies"}` : "No re-entry",
    fields.approve_buy_ins.checked && "You approve",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @returns {number[]} */
function payouts() {
  return fields.payouts.value.match(/\d+(\.\d+)?/g)?.map(Number) ?? suggestion?.payouts ?? [];
}

/**
 * @param {number[]} shares
 * @param {(share: number) => string} format
 */
function firstOf(shares, format) {
  const first = shares
    .slice(0, PLACES_PREVIEWED)
    .map((each, at) => `${ordinal(at + 1)} ${format(each)}`);
  return first.join(" · ") + (shares.length > PLACES_PREVIEWED ? ` · ${shares.length} paid` : "");
}

function prizePreview() {
  const [players, buyIn] = ["players", "buy_in"].map(numberIn);
  if (!(players && buyIn)) return "Without a buy-in, there are only places to play for.";
  const prizes = firstOf(payouts(), (share) => cash((players * buyIn * share) / 100));
  return `With ${players} entries: ${prizes}`;
}

fitSettings(form);
form.addEventListener("input", ({ target }) => {
  if (target.closest(".level-editor")) fields.own_levels.checked = true;
  follow();
  suggest();
});
// After Back, the browser has restored the form's values by the time of this event.
addEventListener("pageshow", () => {
  fields.own_levels.checked &&= readLevels().length > 0;
  follow();
  suggest();
});

setLevels(readJson("typed-levels"));
showFirstError(form);
allowSendingAgainAfterBack();
