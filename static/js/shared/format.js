// Formats amounts, names and results for people to read.

import { prefers } from "./dom.js";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const withCents = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const tenths = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const list = new Intl.ListFormat("en-GB");

// The replay of an imported game may have another currency.
export const SIGN = document.querySelector("[data-currency-sign]")?.dataset.currencySign ?? "$";

/** @param {?number} amount null where an imported game does not say */
export function dollars(amount) {
  if (amount === null) return `${SIGN}?`;
  const exact = toCents(amount) / 100;
  return SIGN + (Number.isInteger(exact) ? whole : withCents).format(exact);
}

/** Add and compare amounts as cents, because 0.1 + 0.2 is not 0.3. @param {number} amount */
export function toCents(amount) {
  return Math.round(100 * amount);
}

/**
 * A stack, a bet or a pot: in big blinds if the viewer prefers them, and the game has blinds.
 * @param {?number} amount
 * @param {{stakes?: ?{big_blind: number}}} table
 * @param {(amount: number) => string} inDollars
 */
export function stackText(amount, { stakes }, inDollars = dollars) {
  if (!(amount && stakes?.big_blind && prefers("big-blinds"))) return inDollars(amount);
  const blinds = amount / stakes.big_blind;
  return `${blinds < 0.05 ? "<0.1" : (blinds < 100 ? tenths : whole).format(blinds)}\u00a0BB`;
}

/**
 * For places with little room: $12.5K.
 * @param {number} amount
 */
export function shortDollars(amount) {
  return amount < 1000 ? dollars(amount) : SIGN + short.format(amount);
}

/**
 * @param {number} amount
 * @param {(amount: number) => string} format
 */
export function gain(amount, format = dollars) {
  if (amount === 0) return format(0);
  return (amount > 0 ? "+" : "−") + format(Math.abs(amount));
}

/**
 * Only a certainty is 0% or 100%.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** @param {number} place */
export function ordinal(place) {
  return place + ({ one: "st", two: "nd", few: "rd" }[ordinals.select(place)] ?? "th");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Keeps a right-to-left name from reversing the sentence around it.
 * @param {string} name
 */
export function isolated(name) {
  return /^[ -\u052f]*$/.test(name) ? name : `\u2068${name}\u2069`;
}

/** A notice from the chat as a sentence. @param {{name: string, text: string}} line */
export function noticeText({ name, text }) {
  return `${isolated(name)} ${text}.`;
}

/** @param {string[]} names */
export function nameList(names) {
  return names.length > 2 ? `${names.length} players` : list.format(names.map(isolated));
}

/**
 * @param {string[]} winners
 * @param {number} won by all of them together
 */
export function outcome(winners, won) {
  if (winners.length === 0) return "No winner";
  return `${nameList(winners)} ${winners.length === 1 ? "wins" : "share"} ${dollars(won)}`;
}

/**
 * Neighbouring seats get colours far apart.
 * @param {number} seat
 */
export function hueOf(seat) {
  return String((seat * 137 + 73) % 360);
}
