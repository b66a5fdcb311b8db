from itertools import combinations
from statistics import fmean

import pytest

from games.engine import ALL_CARDS, CardError, parse_cards
from games.odds import SAMPLES, equity, estimate
from tests.odds import hands_of

FOUR_STANDARD_ERRORS = 4 * 0.5 / SAMPLES**0.5


@pytest.mark.parametrize(
    ("hands", "board", "strangers", "cards_left"),
    [
        ("AhKh", "", 1, 9),
        ("AhKh QsQd", "2h 7h 9c", 1, 16),
        ("8c8d", "2h 7h 9c Ks", 2, 7),
        ("Ac2d As3d", "Ah Kd Kc 9s 9d", 1, 16),
    ],
)
def test_an_estimate_is_near_the_mean_over_all_that_strangers_can_hold(
    hands, board, strangers, cards_left
):
    hands, board = hands_of(hands), parse_cards(board)
    unseen = [card for card in ALL_CARDS if not any(card in seen for seen in [*hands, board])]
    deck = unseen[:: len(unseen) // cards_left][:cards_left]
    dead = [card for card in unseen if card not in deck]
    exact = [
        equity([*hands, *others], board, dead)
        for others in combinations(combinations(deck, 2), strangers)
        if len({card for hand in others for card in hand}) == 2 * strangers
    ]
    means = [fmean(shares[index] for shares in exact) for index in range(len(hands))]
    found = estimate(hands, board, dead, strangers=strangers)
    assert found == pytest.approx(means, abs=FOUR_STANDARD_ERRORS)


def test_the_same_question_gets_the_same_answer():
    assert estimate(hands_of("7c2d"), strangers=3) == estimate(hands_of("7c2d"), strangers=3)


def test_strangers_share_a_tie_but_cannot_hold_a_known_card():
    assert estimate(hands_of("2c3d"), parse_cards("AsKsQsJsTs"), strangers=22) == [1 / 23]
    assert estimate(hands_of("AsKs"), parse_cards("QsJsTs"), strangers=22) == [1]


@pytest.mark.parametrize(
    ("hands", "strangers", "cause"),
    [
        ("AhKd", 0, "1 to 22 strangers, not 0"),
        ("AhKd", 23, "1 to 22 strangers, not 23"),
        ("AhKd QsQc", 22, "too few cards are left: 49 to deal, and 48 in the deck"),
        ("", 2, "1 to 23 hands, not 0"),
        ("AhKd AhQc", 1, "ace of hearts .* twice"),
    ],
)
def test_impossible_deals_are_refused(hands, strangers, cause):
    with pytest.raises(CardError, match=cause):
        estimate(hands_of(hands), strangers=strangers)


@pytest.mark.parametrize("samples", [0, SAMPLES + 1, 2.5])
def test_a_bad_number_of_samples_is_refused(samples):
    with pytest.raises(CardError, match=f"1 to 10,000 samples, not {samples}"):
        estimate(hands_of("AhKd"), strangers=1, samples=samples)
