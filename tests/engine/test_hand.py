import json
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import phevaluator
import pytest

from games.engine import (
    ALL_CARDS,
    CardError,
    Hand,
    Suit,
    Value,
    evaluate,
    format_cards,
    parse_cards,
)
from tests.support.site import CASES

SHOWDOWNS = json.loads((CASES / "showdowns.json").read_text())


def hand(text):
    return evaluate(parse_cards(text))


def seeded_hands(count, size=7):
    """From a full deck, and from short ones in which the rare ranks are common."""
    random = Random(size)
    two_suits = [card for card in ALL_CARDS if card.suit <= Suit.DIAMONDS]
    low_cards = [card for card in ALL_CARDS if card.value <= 6 or card.value is Value.ACE]
    decks = [ALL_CARDS, ALL_CARDS, two_suits, low_cards]
    return [tuple(random.sample(decks[index % 4], size)) for index in range(count)]


@pytest.mark.parametrize(
    ("cards", "rank", "description", "best_five"),
    [
        ("Th Jh Qh Kh Ah 9h 2c", 0, "royal flush", "Ah Kh Qh Jh Th"),
        ("As 2s 3s 4s 5s 6d Ks", 1, "straight flush, five high", "5s 4s 3s 2s As"),
        ("6c 6d 6h 6s 2c 2d Kh", 2, "four of a kind, sixes", "6c 6d 6h 6s Kh"),
        ("4c 4d 4h 9c 9d 9h Ac", 3, "full house, nines over fours", "9c 9d 9h 4c 4d"),
        ("4c 4d 4h 9c 9d Kh Kc", 3, "full house, fours over kings", "4c 4d 4h Kh Kc"),
        ("2d 5d 6d 7d 9d Jd 8c", 4, "flush, jack high", "Jd 9d 7d 6d 5d"),
        ("Ac 2d 3h 4s 5c 6d Kh", 5, "straight, six high", "6d 5c 4s 3h 2d"),
        ("Qc Qd Qh 2s 5c 9d Kh", 6, "three of a kind, queens", "Qc Qd Qh Kh 9d"),
        ("S4 S9 C4 C8 H7 H10 H9", 7, "two pair, nines and fours", "9s 9h 4s 4c Th"),
        ("Jc Jd 8h 8s 5d 5h 2c", 7, "two pair, jacks and eights", "Jc Jd 8h 8s 5d"),
        ("Tc Td 2h 5s 7c Kd", 8, "one pair, tens", "Tc Td Kd 7c 5s"),
        ("Qc Kd Ah 2s 3c", 9, "high card, ace", "Ah Kd Qc 3c 2s"),
    ],
)
def test_a_hand_knows_its_rank_description_and_best_five(cards, rank, description, best_five):
    ranked = hand(cards)
    assert (ranked.rank, ranked.description) == (rank, description)
    assert ranked.name == description.split(",")[0]
    assert format_cards(ranked.best_five) == best_five


@pytest.mark.parametrize("case", SHOWDOWNS, ids=lambda case: case["name"])
def test_showdowns(case):
    hands = [hand(f"{cards} {case['board']}") for cards in case["hands"]]
    assert [each.name for each in hands] == case["categories"]
    assert [index for index, each in enumerate(hands) if each == max(hands)] == case["winners"]


@pytest.mark.long
@pytest.mark.exhaustive
def test_all_five_card_hands_fall_into_the_known_counts():
    by_strength = Counter(map(evaluate, combinations(ALL_CARDS, 5)))
    by_rank = Counter()
    for each, count in by_strength.items():
        by_rank[each.rank] += count
    assert by_strength.total() == 2_598_960
    assert len(by_strength) == 7_462
    known = [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
    assert [by_rank[rank] for rank in range(10)] == known


def test_seven_card_hands_are_in_the_same_order_as_in_phevaluator():
    scored = sorted(
        (evaluate(cards), -phevaluator.evaluate_cards(*map(str, cards)))
        for cards in seeded_hands(60_000)
    )
    assert {ours.rank for ours, _ in scored} == set(range(10))
    for (ours, theirs), (our_next, their_next) in pairwise(scored):
        assert (ours == our_next) == (theirs == their_next)
        assert (ours < our_next) == (theirs < their_next)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_tuned_ranking_equals_the_plain_one_and_the_best_of_all_subsets(size):
    for cards in seeded_hands(4_000, size):
        best_five = evaluate(cards).best_five
        assert evaluate(cards) == Hand(cards) == Hand(best_five)
        assert evaluate(cards) == max(map(evaluate, combinations(cards, 5)))
        assert set(best_five) <= set(cards)


def test_suits_never_decide():
    one, other = hand("Ah Kh 9h 5h 3h"), hand("As Ks 9s 5s 3s")
    assert one == other
    assert one >= other
    assert len({one, other}) == 1


@pytest.mark.parametrize("count", [0, 4, 8])
def test_too_few_or_too_many_cards_are_refused(count):
    with pytest.raises(CardError, match=f"five to seven cards, not {count}"):
        evaluate(ALL_CARDS[:count])


@pytest.mark.parametrize("copies", [2, 3, 4, 7])
@pytest.mark.parametrize("doubled", [ALL_CARDS[0], ALL_CARDS[-1]], ids=str)
def test_a_doubled_card_cannot_be_ranked(doubled, copies):
    with pytest.raises(CardError, match="appears twice"):
        evaluate([doubled] * copies + list(ALL_CARDS[1 : 8 - copies]))
