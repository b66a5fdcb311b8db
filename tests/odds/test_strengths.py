import subprocess
import sys
from itertools import combinations, combinations_with_replacement
from random import Random

import numpy as np
import pytest

from games.engine import ALL_CARDS, CardError, Rank, Suit, Value, evaluate, parse_cards, rules_named
from games.odds import strengths
from games.odds.batch import CHUNK
from tests.support.site import ROOT

HAND = [0, 5, 10, 15, 20, 25, 51]

# Small decks make the rare hands common.
DECKS = [
    ALL_CARDS,
    [card for card in ALL_CARDS if card.suit <= Suit.DIAMONDS],
    [card for card in ALL_CARDS if card.value >= Value.TEN],
    [card for card in ALL_CARDS if card.value >= Value.SEVEN and card.suit >= Suit.HEARTS],
    [card for card in ALL_CARDS if not 6 < card.value < 14],
    [card for card in ALL_CARDS if not 7 < card.value < 14 and card.suit >= Suit.HEARTS],
]


def assert_ranked_as_by_the_engine(hands):
    ranked = [evaluate(hand) for hand in hands]
    found = strengths([[card.index for card in hand] for hand in hands])
    assert found.tolist() == [hand.strength for hand in ranked]
    return ranked


def test_seeded_hands_of_every_rank_get_the_engines_strength():
    random = Random(1)
    hands = [random.sample(deck, 7) for _ in range(3000) for deck in DECKS]
    assert len(hands) > CHUNK
    ranked = assert_ranked_as_by_the_engine(hands)
    assert np.bincount([hand.rank for hand in ranked], minlength=len(Rank)).min() >= 20


@pytest.mark.parametrize("name", ["omaha", "omaha5", "omaha_hi_lo"])
def test_omaha_hands_of_every_rank_get_the_engines_strength(name):
    rules, random = rules_named(name), Random(1)
    rows = [tuple(random.sample(deck, rules.hole_cards + 5)) for _ in range(200) for deck in DECKS]
    ranked = [rules.hand(row[:-5], row[-5:]) for row in rows]
    found = strengths([[card.index for card in row] for row in rows], rules=rules)
    assert found.tolist() == [hand.strength for hand in ranked]
    assert {hand.rank for hand in ranked} == set(Rank)


@pytest.mark.parametrize(
    ("name", "row", "cause"),
    [
        ("omaha", HAND, r"rows of 9 cards, shape \(n, 9\), not \(1, 7\)"),
        ("omaha", [*HAND, 1, 0], "row 0: the two of clubs .* twice"),
        ("short_deck", HAND, "only Hold'em and Omaha are ranked in bulk, not Short"),
    ],
)
def test_a_row_that_does_not_fit_the_rules_is_refused(name, row, cause):
    with pytest.raises(CardError, match=cause):
        strengths([row], rules=rules_named(name))


def test_the_close_cases_are_in_order():
    rising = [
        "As Kd Qc Jh 9s 3d 2c",
        "Qs Kd Ac 2h 3s 3d 8c",  # a straight does not go round the corner
        "As Ad Kc Kh 2s 2d 3c",
        "As Ad Kc Kh Qs Qd 3c",  # the third pair gives the kicker
        "As 2d 3c 4h 5s 5d 5c",  # the wheel
        "As 2d 3c 4h 5s 6d Kc",
        "2h 3h 4h 5h 6d 7h 8c",  # a straight and a flush, but no straight flush
        "Ah 2h 3h 4h 5d 9h Kc",
        "2s 2d 2c 3h 3s 3d Ac",
        "2s 2d 2c 2h Ks Kd Kc",
        "2s 2d 2c 2h 3s 3d Ac",  # one ace is a better kicker than three kings
        "Ah 2h 3h 4h 5h 6d Kh",
        "9c Tc Jc Qc Kc Ad As",
        "9c Tc Jc Qc Kc Ac As",
    ]
    found = strengths([[card.index for card in parse_cards(text)] for text in rising])
    assert (np.diff(found) > 0).all()


@pytest.mark.long
def test_every_entry_of_both_tables_is_the_engines():
    # Suits in rotation give equal values different suits, and never make a flush.
    without_flush = [
        [ALL_CARDS[4 * value + place % 4] for place, value in enumerate(values)]
        for values in combinations_with_replacement(range(13), 7)
        if max(map(values.count, values)) <= 4
    ]
    flushes = [
        [*suited, *ALL_CARDS[1 : 8 - size]]
        for size in (5, 6, 7)
        for suited in combinations(ALL_CARDS[::4], size)
    ]
    assert (len(without_flush), len(flushes)) == (49_205, 4_719)
    assert_ranked_as_by_the_engine(without_flush + flushes)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4"])
@pytest.mark.parametrize("order", "CF")
def test_any_integer_array_is_taken_and_left_unchanged(dtype, order):
    rows = [HAND, list(range(45, 52))]
    cards = np.array(rows, dtype, order=order)
    assert strengths(cards).tolist() == strengths(rows).tolist()
    assert cards.tolist() == rows


@pytest.mark.parametrize("nothing", [[], np.empty((0, 7), int)])
def test_no_hands_have_no_strengths(nothing):
    assert strengths(nothing).shape == (0,)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (HAND, r"shape \(n, 7\), not \(7,\)"),
        ([HAND[:5]], r"not \(1, 5\)"),
        ([[HAND]], r"not \(1, 1, 7\)"),
        (None, r"not \(\)"),
        ([HAND, HAND[:6]], "the rows differ"),
        ([[*HAND[:6], 1.5]], "integers from 0 to 51, not of type float64"),
        ([[True] * 7], "not of type bool"),
        ([["Ah"] * 7], "must be integers"),
        ([[*HAND[:6], 2**70]], "must be integers from 0 to 51"),
        ([HAND, [*HAND[:6], 52]], "row 1: a card is from 0 to 51, not 52"),
        ([[*HAND[:6], -1]], "row 0: .* not -1"),
        ([[*HAND[:6], 256 + 51]], "row 0: .* not 307"),
    ],
)
def test_what_is_not_cards_is_refused(cards, cause):
    with pytest.raises(CardError, match=cause):
        strengths(cards)


def test_a_doubled_card_is_found_in_any_two_places_of_any_row():
    for places in combinations(range(7), 2):
        cards = np.tile(HAND, (CHUNK + 3, 1))
        cards[CHUNK + 1, places] = 50
        with pytest.raises(CardError, match=f"row {CHUNK + 1}: the ace of hearts .* twice"):
            strengths(cards)


def test_threads_that_find_no_tables_all_get_the_right_answer():
    program = f"""
from concurrent.futures import ThreadPoolExecutor
from games.odds import strengths
print(*(int(found[0]) for found in ThreadPoolExecutor(4).map(strengths, [[{HAND}]] * 4)))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.split() == [str(evaluate(ALL_CARDS[index] for index in HAND).strength)] * 4
