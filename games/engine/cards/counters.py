"""Counts a hand's cards, suits and values by plain addition, for `evaluator.py`.

Each card has three sets of counters, packed into one integer.

    | a bit for each card | 6 bits for each suit | a digit in base 5 for each value |

Adding up the integers of a hand's cards fills in all the counters at once. A card adds 7 to its
suit's counter, so four make 28 and five make 35: a flush sets the bit that is worth 32.
"""

SUITS_START = (5**13).bit_length()
CARDS_START = SUITS_START + 4 * 6


def _card_bit(index: int) -> int:
    return 1 << (CARDS_START + index)


def _in_suit_counter(number: int, suit: int) -> int:
    return number << (SUITS_START + 6 * suit)


def counters_of(index: int) -> int:
    value, suit = divmod(index, 4)
    value_digit: int = 5**value
    return _card_bit(index) | _in_suit_counter(7, suit) | value_digit


CARD_BITS_BY_FLUSH_BIT = {
    _in_suit_counter(32, suit): sum(map(_card_bit, range(suit, 52, 4))) for suit in range(4)
}
FLUSH_BITS = sum(CARD_BITS_BY_FLUSH_BIT)
VALUES_AND_FLUSH_BITS = FLUSH_BITS | (1 << SUITS_START) - 1
