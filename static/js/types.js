// The shapes that the server sends. docs/api.md describes each field.

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {number} money
 * @property {number} brought
 * @property {number} net
 * @property {number} place
 * @property {?number} out_in_game
 * @property {boolean} bot
 * @property {"playing" | "sitting_out" | "leaving"} status
 * @property {boolean} muted
 * @property {boolean} in_game
 * @property {boolean} folded
 * @property {number} bet
 * @property {number} staked
 * @property {?number} result
 * @property {?string[]} cards
 * @property {?number} rank
 * @property {?string} hand
 * @property {?string[]} best_five
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string[]} board
 * @property {{player: string, action: string, amount: number, rank: ?number}[]} actions
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"waiting" | "running" | "paused" | "finished"} status
 * @property {?string} ending
 * @property {boolean} failed
 * @property {boolean} demo
 * @property {?string} next_table
 * @property {boolean} open_cards
 * @property {number} n_player
 * @property {?number} n_games
 * @property {?number} fixed_bet
 * @property {number} turn_seconds
 * @property {boolean} rebuys
 * @property {boolean} locked
 * @property {boolean} watchers
 * @property {boolean} last_game
 * @property {boolean} needs_players
 * @property {number} free_seats
 * @property {number} removed
 * @property {?number} host
 * @property {number} chat_lines
 * @property {?{bank_from: number, ends_at: number}} clock
 * @property {number} pace
 * @property {number} speed
 * @property {number} game
 * @property {boolean} game_over
 * @property {boolean} showdown
 * @property {string[]} board
 * @property {number} pot
 * @property {?number} to_act
 * @property {Round[]} rounds
 * @property {string[]} winners
 * @property {number} won
 * @property {Seat[]} seats
 * @property {Seat[]} left with only the fields of a standing
 */

/** @typedef {{min?: number, max?: number}} Limits */

/**
 * @typedef {object} View
 * @property {Table} table
 * @property {?{seat: number, cards: ?string[], hand: ?string, turn: ?number,
 *   legal: Record<string, Limits>}} you
 * @property {boolean} is_host
 * @property {number} now
 * @property {TableEvent[]} [events]
 */

/** @typedef {{number: number, name: string, text: string, notice: boolean}} ChatLine */

/**
 * @typedef {object} GameRecord
 * @property {number} number
 * @property {string[]} board
 * @property {Round[]} rounds
 * @property {string[]} winners
 * @property {{name: string, cards: ?string[], hand: ?string, money_before: number,
 *   money_after: number}[]} players
 */

/** @typedef {{type: string, seat?: number, amount?: number}} TableEvent */

export {};
