// Reads a typed amount. games/formats/money.py does the same, and tests/cases/amounts.json holds
// both to it.

const MAX_LENGTH = 24;
const MAX_DIGITS = 12; // so that a float holds every cent

const UNIT = /^(?:\$ ?(.*)|(.*?) ?(?:\$|(c|¢|cents?))?)$/i;
const GROUPED = /^([1-9]\d{0,2}([,. '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;
const PLAIN = /^(?=.*\d)(\d*)()(?:[.,](\d*))?$/;
const AMBIGUOUS = /^(?:[1-9]\d{0,2}\.\d{3}|0?[.,]\d\d0)$/;

/**
 * Reads dollars from text such as .25, 0,25, 25c, $1,000 or 1.000,50. It never rounds.
 * @param {string} typed
 * @param {number} chip the table's, in dollars
 * @param {string} sign empty for what is not money, such as a tournament's chips
 * @returns {{amount?: number, problem?: string}} one or the other
 */
export function parseAmount(typed, chip = 0.01, sign = "$") {
  if (typed.length > MAX_LENGTH) return { problem: "that is too long for an amount" };
  const text = typed.normalize("NFKC").trim().replace(/\s+/g, " ");
  if (/^\$?[-−]/.test(text)) return { problem: "an amount cannot be negative" };
  const unit = UNIT.exec(text);
  const number = unit[1] ?? unit[2];
  if (AMBIGUOUS.test(number)) return { problem: `${number} is ambiguous: type 1000 or 0.25` };
  const parts = GROUPED.exec(number) ?? PLAIN.exec(number);
  if (!parts) return { problem: "type an amount, such as 20 or 0.25" };
  const [whole, decimals] = [parts[1].replace(/\D/g, ""), (parts[3] ?? "").replace(/0+$/, "")];
  const places = unit[3] ? 0 : 2;
  if (whole.length > MAX_DIGITS) return { problem: "that is too long for an amount" };
  if (decimals.length > places) return { problem: `${text} is finer than a cent` };
  const cents = Number(whole + decimals.padEnd(places, "0"));
  const notWhole = sign ? "this table plays in whole dollars" : "type a whole number";
  if (cents % (100 * chip)) return { problem: notWhole };
  return { amount: cents / 100 };
}

/** An amount as a field holds it: 20 or 0.50. @param {number} amount */
export function typedAmount(amount) {
  return amount.toFixed(2).replace(".00", "");
}
