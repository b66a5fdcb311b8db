"""Counts a hand's cards, suits and values by plain addition, for `strength.py`.

Each card has a tally: three sets of counters packed into one integer.

    | a bit for each card | 4 bits for each suit | a digit in base 5 for each value |

Adding the tallies of a hand's cards fills in all the counters at once.
"""

SUITS_START = (5**13).bit_length()
CARDS_START = SUITS_START + 4 * 4

VALUE_COUNTERS = (1 << SUITS_START) - 1

# Each suit's counter starts at 3, so that a fifth card takes it to 8 and sets its top bit.
NO_CARDS = 0x3333 << SUITS_START
FLUSH_BITS = 0x8888 << SUITS_START
CARD_BITS_BY_FLUSH_BIT = {
    8 << (SUITS_START + 4 * suit): sum(1 << (CARDS_START + index) for index in range(suit, 52, 4))
    for suit in range(4)
}


def tally_of(index: int) -> int:
    value, suit = divmod(index, 4)
    value_digit: int = 5**value
    return value_digit | 1 << (SUITS_START + 4 * suit) | 1 << (CARDS_START + index)
