// What the server says of a tournament. docs/reference/tournaments.md describes each field.

/** @import { ChatLine, Stakes } from "../shared/types.js" */

/**
 * The part that a tournament's tables show too. Times are in seconds since 1970.
 * @typedef {object} Summary
 * @property {number} level
 * @property {Stakes} stakes
 * @property {?Stakes} next_stakes
 * @property {?number} level_ends_at while the clock runs
 * @property {?number} level_seconds_left while it is stopped
 * @property {?number} level_hands
 * @property {?number} [hands_left] only at a table
 * @property {?{after_level: number, seconds: number}} next_break
 * @property {?{seconds: ?number, ends_at: ?number}} break
 * @property {boolean} hand_for_hand
 * @property {number} players_left
 * @property {number} average_stack
 * @property {number} paid_places
 * @property {?{place: number, prize: number}} next_prize
 */

/**
 * @typedef {object} Entrant
 * @property {number} id
 * @property {string} name
 * @property {number} money
 * @property {?string} table
 * @property {?number} rank
 * @property {?number} place
 * @property {?number} prize
 * @property {number} buy_ins
 * @property {boolean} bot
 * @property {boolean} muted
 */

/**
 * @typedef {object} Details
 * @property {number} now
 * @property {string} id
 * @property {number} version
 * @property {string} game
 * @property {"waiting" | "running" | "paused" | "finished"} status
 * @property {?string} ending
 * @property {?{message: string}} pause_reason
 * @property {boolean} failed
 * @property {?number} starts_at
 * @property {?number} started_at
 * @property {number} money
 * @property {number} buy_in
 * @property {number} late_levels
 * @property {number} re_entries
 * @property {boolean} approve_buy_ins
 * @property {boolean} entry_open
 * @property {(Stakes & {seconds: ?number, hands: ?number, break_seconds: number})[]} levels
 * @property {number} prize_pool
 * @property {number[]} prizes
 * @property {number} n_players
 * @property {Entrant[]} players the first 100
 * @property {{id: string, number: number, players: number}[]} table_list
 * @property {?{id: number, name: string, prize: number, agrees: boolean}[]} deal
 * @property {ChatLine[]} chat
 * @property {boolean} is_host
 * @property {{id: number, name: string, re_entry: boolean}[]} requests
 * @property {?(Entrant & {request: ?string, removed: boolean, can_enter: boolean})} you
 */

/** @typedef {Summary & Details} Tournament */
/** @typedef {Pick<Tournament, "players_left" | "average_stack" | "paid_places" | "next_prize" | "you">} Brief */
/** @typedef {Summary & {id: string, waits_for: ?string}} AtTable */

/**
 * What a table knows of a viewer who sits there, or once did.
 * @typedef {object} OwnEntry
 * @property {?string} table where they sit now
 * @property {?string} why they were last moved
 * @property {?number} place
 * @property {?number} prize
 * @property {boolean} can_enter
 */

export {};
