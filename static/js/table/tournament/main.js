// Starts the page of a tournament's table.

import { byId, setText } from "../../shared/dom.js";
import { noticeText, ordinal, shortDollars, stackText } from "../../shared/format.js";
import { Fragment } from "../../shared/fragment.js";
import { offerSharing } from "../../shared/settle_up.js";
import { countDown, stopCountdown } from "../../tournament/countdown.js";
import { openFeed } from "../../tournament/feed.js";
import { showLists } from "../../tournament/lists.js";
import { isDealProposed, sendOrdersWith, showOrders } from "../../tournament/orders.js";
import { blinds, cash, chips, outcome, ownResult } from "../../tournament/words.js";
import { askFirst } from "../controls/prompt.js";
import { drawSoon, start } from "../main.js";
import { announce } from "../screen_reader.js";
import { showError, showNote } from "../status_bar.js";
import { followSeat } from "./moves.js";
import { promptFor } from "./prompt.js";
import { showStrip } from "./strip.js";

/** @import { View } from "../../shared/types.js" */
/** @import { Tabs } from "../panel/tabs.js" */
/** @import { Brief, Summary, Tournament } from "../../tournament/types.js" */

const MOST_IN_FULL = 99_999;

/** @type {View} */
let view;
/** The whole tournament, once its socket is open. @type {Tournament | undefined} */
let whole;
/** The field and the viewer's rank in it, which change at any table. @type {Brief | undefined} */
let brief;
let isFeedOpen = false;
let isBriefOpen = false;
let shownEnding = "";

/** Call this with every view, drawn or not. @param {View} latest */
function follow(latest) {
  const [before, { tournament, status }] = [view?.table.tournament, latest.table];
  view = latest;
  countDown({ ...tournament, status }, view.now);
  if (before && before.level !== tournament.level && !tournament.break) {
    showNote(`Level ${tournament.level}: ${blinds(tournament.stakes)} from the next hand.`);
  } else if (before?.hand_for_hand === false && tournament.hand_for_hand) {
    showNote("On the bubble: the tables play hand for hand.");
  } else if (before && !isInThePrizes(before) && isInThePrizes(tournament)) {
    showNote("The bubble has burst: everybody left wins a prize.");
  }
  followSeat(view, whole);
  // The tournament's updates are large, so a player who only plays goes without them.
  if (view.is_host || !view.you || tournament.players_left <= view.table.n_player) listen();
  else listenBriefly();
}

/**
 * @param {View} view
 * @param {Tabs} tabs
 */
function show(view, tabs) {
  const isTabInSight = tabs.shows("standings");
  showFacts();
  if (isTabInSight) listen();
  if (!whole) return;
  if (isTabInSight) showLists(whole);
  showOrders(whole);
  showStrip(whole);
  const isAway = !view.you && whole.you?.table;
  byId("own-table").hidden = !isAway;
  byId("own-table").href = `/tables/${whole.you?.table}/`;
  byId("other-tables").hidden = Boolean(view.you || isAway) || view.table.status === "finished";
  if (view.table.status === "finished") showFinal(tabs);
}

/** @param {Summary} summary */
function isInThePrizes({ players_left, paid_places, next_prize }) {
  return players_left > 1 && players_left <= paid_places && next_prize.prize > 0;
}

function showFacts() {
  const { table, you } = view;
  const { players_left, average_stack, next_prize, paid_places } = brief ?? table.tournament;
  const isRanked = Boolean(you && brief?.you?.table);
  const format = average_stack > MOST_IN_FULL ? shortDollars : chips;
  byId("tournament-facts").hidden = table.status === "finished";
  setText(byId("place-label"), isRanked ? "Your place" : "Players left");
  byId("place-label").classList.toggle("if-room", isRanked);
  setText(byId("place"), isRanked ? `${ordinal(brief.you.rank)} of ${players_left}` : players_left);
  setText(byId("average"), stackText(average_stack, table, format));
  setText(
    byId("prize-label"),
    next_prize?.prize ? `${ordinal(next_prize.place)} wins` : "Playing for",
  );
  setText(
    byId("prize"),
    next_prize?.prize ? cash(next_prize.prize) : paid_places > 1 ? `Top ${paid_places}` : "1st",
  );
}

/** @param {Tabs} tabs */
function showFinal(tabs) {
  const ending = whole.status === "finished" ? "over" : view.table.ending;
  if (ending === shownEnding || !["over", "broken"].includes(ending)) return;
  shownEnding = ending;
  const [title, reason] = ending === "over" ? outcome(whole) : ["This table was broken up", ""];
  const own = whole.you?.place > 1 ? ownResult(whole.you) : "";
  setText(byId("final-title"), title);
  setText(byId("final-reason"), [reason, own].filter(Boolean).join(". "));
  if (ending === "over") new Fragment(byId("final-settle-up"), offerSharing).show(1);
  byId("final").hidden = false;
  byId("question").close();
  tabs.close(); // on a phone, the open panel would hide the result
}

function listen() {
  if (isFeedOpen) return;
  isFeedOpen = true;
  sendOrdersWith(openFeed(view.table.tournament.id, { onView, onRefusal: showError }));
}

function listenBriefly() {
  if (isFeedOpen || isBriefOpen) return;
  isBriefOpen = true;
  const onBrief = (/** @type {Brief} */ latest) => {
    brief = latest;
    drawSoon();
  };
  openFeed(view.table.tournament.id, { onView: onBrief }, "?brief=on");
}

/** @param {Tournament} latest */
function onView(latest) {
  const lastRead = whole?.chat.at(-1)?.number ?? Infinity;
  const news = latest.chat.filter(({ number, notice }) => notice && number > lastRead);
  const isDealOff = whole && isDealProposed(whole) && latest.deal && !isDealProposed(latest);
  whole = brief = latest;
  if (isDealOff && news.length) showNote(noticeText(news.at(-1)));
  else for (const line of news) announce(noticeText(line));
  followSeat(view, whole);
  drawSoon();
}

askFirst((latest) => promptFor(latest, whole));
start({ follow, show, onOffline: stopCountdown });
