// The shapes that the server sends. docs/reference/api.md describes each field.

/**
 * @typedef {object} Rules the facts that `scene_facts` gives for a variant
 * @property {string} label
 * @property {"hand" | "game"} unit what its players call one deal
 * @property {number} hole_cards
 * @property {number} board_cards
 * @property {boolean} has_blinds
 * @property {boolean} has_low
 * @property {boolean} numbers_ranks
 * @property {string[]} rank_names
 */

/**
 * @typedef {object} HouseRules their outline
 * @property {string} label
 * @property {string[]} bases the built-in variants that they derive from
 * @property {string[]} own the hooks that they override
 * @property {number} hole_cards
 * @property {[name: string, cards: number][]} streets
 */

/**
 * @typedef {object} Hand all null if the viewer cannot see it
 * @property {?string[]} cards
 * @property {?number} rank
 * @property {?string} hand
 * @property {?string[]} best_five
 * @property {?string} low
 * @property {string[]} [low_five]
 */

/** @typedef {SeatFacts & Hand & {second?: Hand}} Seat `second` is the hand on the second board */

/**
 * @typedef {object} SeatFacts
 * @property {number} seat
 * @property {string} name
 * @property {number} money
 * @property {number} brought
 * @property {number} net
 * @property {number} place
 * @property {?number} prize in a sit-and-go with payouts, if play stopped now
 * @property {?number} out_in_game
 * @property {boolean} bot
 * @property {boolean} program
 * @property {?string} strategy
 * @property {"playing" | "sitting_out" | "leaving"} status
 * @property {boolean} muted
 * @property {?("post" | "wait")} big_blind_owed
 * @property {?("post" | "wait")} small_blind_owed
 * @property {boolean} in_game
 * @property {boolean} folded
 * @property {number} bet
 * @property {number} staked
 * @property {?number} result
 * @property {boolean} shown
 * @property {boolean} straddles
 */

/**
 * @typedef {{player: string, hand?: string, words: string, won?: boolean, cards?: string[]}} LogRow
 * @typedef {{title: string, rows: LogRow[], boards?: string[][], note?: string}} LogPart
 * @typedef {{player: string, action: string, words: string, rank: ?number, hand?: string, reason: ?string}} Action
 * @typedef {{small_blind: number, big_blind: number, ante: number, big_blind_ante: boolean}} Stakes
 */

/**
 * @typedef {object} Pot
 * @property {string} name
 * @property {number} amount
 * @property {string[]} players
 * @property {{player: string, amount: number, board: number, half: "high" | "low",
 *   label: string, words: string}[]} winners those who have been paid so far
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} name
 * @property {string[]} board
 * @property {Action[]} actions
 */

/**
 * @typedef {object} Request for a seat or for money. Only its asker gets the last three fields.
 * @property {number} id
 * @property {"sit" | "rebuy" | "top_up" | "move"} kind
 * @property {string} name
 * @property {?number} amount
 * @property {boolean} bot
 * @property {"asked" | "approved" | "listed" | "declined" | "lapsed"} [status]
 * @property {?number} [place] on the waiting list
 * @property {?string} [reason] why it was declined, or lapsed
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {"waiting" | "running" | "paused" | "finished"} status
 * @property {?string} ending
 * @property {boolean} failed
 * @property {{code: string, message: string} | null} pause_reason
 * @property {boolean} demo
 * @property {?string} next_table
 * @property {string} rules the variant of the latest deal
 * @property {?string} betting
 * @property {string} title
 * @property {?{rules: string, betting: string, title: string, stakes: Stakes,
 *   bomb_pot_ante: ?number}} next_game the next deal, if it differs
 * @property {1 | 0.01} chip
 * @property {boolean} open_cards
 * @property {number} n_player
 * @property {?number} n_games
 * @property {number} money
 * @property {?number} fixed_bet
 * @property {HouseRules} [house_rules]
 * @property {?("cash" | "sit_and_go")} format
 * @property {?import("../tournament/types.js").AtTable} [tournament]
 * @property {(Stakes & {from_game: number})[]} levels
 * @property {{min: number, max: number}} buy_in
 * @property {number} turn_seconds
 * @property {boolean} rebuys
 * @property {boolean} locked
 * @property {boolean} watchers
 * @property {boolean} last_game
 * @property {boolean} bomb_pot_called
 * @property {boolean} approve_buy_ins
 * @property {Request[]} requests those that wait for this viewer's answer
 * @property {{id: number, name: string}[]} waiting_list
 * @property {?{settings: object, words: string[], corrections: {seat: number, amount: number}[]}} pending
 * @property {boolean} needs_players
 * @property {number} free_seats
 * @property {number} removed
 * @property {?number} host
 * @property {?number} absent_host
 * @property {number} chat_lines
 * @property {?{bank_from: number, ends_at: number}} clock
 * @property {number} pace
 * @property {number} speed
 * @property {number} game
 * @property {boolean} game_over
 * @property {boolean} showdown
 * @property {string[]} board
 * @property {string[][]} boards
 * @property {true} [bomb_pot]
 * @property {true} [ran_twice]
 * @property {number[]} run_twice_asked the seats that have yet to answer
 * @property {LogPart[]} summary the hand log after the rounds
 * @property {string[][]} [rabbit_cards] the rest of each board
 * @property {number} pot
 * @property {Pot[]} pots
 * @property {?number} button
 * @property {?Stakes} stakes
 * @property {?number} to_act
 * @property {Round[]} rounds
 * @property {string[]} winners
 * @property {number} won
 * @property {Seat[]} seats
 * @property {Seat[]} left with only the fields of a standing
 */

/** @typedef {{min?: number, max?: number, amount?: number}} Limits */

/**
 * @typedef {object} View
 * @property {Table} table
 * @property {?(Hand & {second?: Hand, seat: number, turn: ?number,
 *   legal: Record<string, Limits>, presets: Record<string, number>, to_call: ?number,
 *   can_show: boolean, can_rabbit: boolean, top_up_to: ?number})} you
 * @property {boolean} is_host
 * @property {boolean} is_removed
 * @property {boolean} may_watch
 * @property {?number} left_with
 * @property {?import("../tournament/types.js").OwnEntry} [entry]
 * @property {number} now
 * @property {TableEvent[]} [events]
 */

/** @typedef {{number: number, name: string, text: string, notice: boolean}} ChatLine */

/**
 * @typedef {object} GameRecord
 * @property {number} number
 * @property {string[]} board
 * @property {Round[]} rounds
 * @property {LogPart[]} summary
 * @property {string[]} winners
 * @property {Pick<Seat, "name" | "cards" | "hand" | "low" | "result">[]} players
 * @property {Pot[]} [pots]
 * @property {Stakes} [stakes]
 */

/** @typedef {{share: number, outs: string[]}} Equity */
/** @typedef {{exact: boolean, seats: (Equity & {seat: number, boards?: Equity[]})[]}} Odds */

/** @typedef {{type: string, seat?: number}} TableEvent */

export {};
