// The shape of the answer that games/review/calculator.py gives.

/** @typedef {Record<string, [number, string]>} Cells how full each starting hand is, and its text */

/**
 * @typedef {object} HandAnswer
 * @property {string} [text] the hand or the range, written tidily
 * @property {Cells} [cells]
 * @property {string} [problem]
 * @property {string[]} [excerpt] what comes before the bad part, that part, and what comes after
 * @property {number} [share]
 * @property {string} [equity]
 * @property {string} [error]
 * @property {string} [about]
 */

/** @typedef {{cards?: string[], problem?: string}} CardsAnswer */

/**
 * @typedef {object} Answer
 * @property {HandAnswer[]} hands
 * @property {CardsAnswer} board
 * @property {CardsAnswer} dead
 * @property {string} [note]
 * @property {string} [problem]
 */

export {};
