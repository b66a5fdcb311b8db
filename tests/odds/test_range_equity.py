"""Range equity, refereed by dealing every hand and board, and ranking them with the engine."""

from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from games.engine import ALL_CARDS, CardError, parse_cards, rules_named
from games.odds import (
    ANY_TWO,
    COMBOS,
    Range,
    combo_equities,
    combo_index,
    equity,
    parse_range,
    range_equity,
    range_shares,
)

HOLDEM = rules_named("holdem")


def deals_of(ranges, seen, rules):
    """Each way to deal the hands, with its weight."""
    left = set(rules.deck) - set(seen)
    choices = [
        [
            (hand, weight)
            for hand, weight in zip(combinations(ALL_CARDS, 2), each.weights, strict=True)
            if weight and left.issuperset(hand)
        ]
        for each in ranges
    ]
    for deal in product(*choices):
        hands, weights = zip(*deal, strict=True)
        if len(set().union(*hands)) == 2 * len(hands):
            yield hands, prod(weights)


def brute_force(ranges, board, dead=(), rules=HOLDEM):
    won = np.zeros(len(ranges))
    for hands, weight in deals_of(ranges, [*board, *dead], rules):
        seen = set().union(board, dead, *hands)
        for draw in combinations([card for card in rules.deck if card not in seen], 5 - len(board)):
            strengths = np.array([rules.hand(hand, (*board, *draw)).strength for hand in hands])
            best = strengths == strengths.max()
            won += weight * best / best.sum()
    return won / won.sum()


def hand_by_hand(ranges, board=()):
    """Quicker than brute force: it trusts `equity`, which has its own referee."""
    hands, weights = zip(*deals_of(ranges, board, HOLDEM), strict=True)
    return np.average([equity(each, board) for each in hands], axis=0, weights=weights)


def ranges_of(*texts):
    return [parse_range(text) for text in texts]


@pytest.mark.parametrize(
    ("texts", "board", "dead", "variant"),
    [
        (["AKs", "AA:0.25, AhQh"], "Kh 7h 2c", "", "holdem"),
        (["AJs+, KQ", "QQ+, AQs:0.3"], "Qs Js 4s 4d", "Kc", "holdem"),
        (["random", "AK, 55"], "5h 6h 7h 8h 2c", "", "holdem"),
        (["22+", "A2s+"], "Th Jh Qh Kh Ah", "", "holdem"),
        (["A9s, 77", "KQs, 88, A2s"], "6h 7h 8h 8s", "", "short_deck"),
        (["AKs", "KK", "AhQh, 7c7d:0.5"], "Kh 7h 2c 2d", "", "holdem"),
        (["AKs", "QQ", "AQs"], "2h 3h 4s 5s 9d", "Ac", "holdem"),
    ],
)
def test_exact_answers_agree_with_brute_force(texts, board, dead, variant):
    question = ranges_of(*texts), parse_cards(board), parse_cards(dead)
    answer = range_equity(*question, rules=rules_named(variant))
    assert answer.shares == pytest.approx(brute_force(*question, rules_named(variant)), abs=1e-12)
    assert (answer.samples, set(answer.errors)) == (0, {0})


@pytest.mark.parametrize("seed", range(6))
def test_two_ranges_of_random_weights_agree_with_brute_force(seed):
    random = np.random.default_rng(seed)
    rules = rules_named("short_deck" if seed % 2 else "holdem")
    board = [rules.deck[at] for at in random.choice(len(rules.deck), 5 - seed % 3 // 2, False)]
    share = (0.04 if len(board) == 5 else 0.01) * (1 + seed % 2)
    ranges = [Range(random.random(1326) * (random.random(1326) < share)) for _ in range(2)]
    expected = brute_force(ranges, board, rules=rules)
    assert range_equity(ranges, board, rules=rules).shares == pytest.approx(expected, abs=1e-12)


def test_two_full_ranges_on_a_flop_are_even():
    answer = range_equity([ANY_TWO, ANY_TWO], parse_cards("Ah 7h 2c"))
    assert answer.shares == pytest.approx([0.5, 0.5], abs=1e-12)
    assert (answer.samples, answer.combos) == (0, [1176, 1176])


def test_narrow_ranges_are_exact_before_the_flop():
    ranges = ranges_of("AKs", "QQ, AhAd:0.5")
    answer = range_equity(ranges)
    assert answer.shares == pytest.approx(hand_by_hand(ranges), abs=1e-12)
    assert answer.samples == 0


def test_a_hand_that_cannot_lose_has_exactly_the_whole_pot():
    ranges = ranges_of("AhKh", "22+:0.3, A2+:0.7")
    assert range_equity(ranges, parse_cards("Qh Jh Th")).shares == [1, 0]


def test_each_combination_has_its_own_equity_against_a_range():
    opponent, board = parse_range("AA, AKs:0.5"), parse_cards("As 7h 2h Kd")
    equities = combo_equities(opponent, board)
    for text in ("AhKh", "7c7d", "Qh3h", "AcAd"):
        hand = parse_cards(text)
        expected = brute_force([Range.of(hand), opponent], board)[0]
        assert equities[combo_index(hand)] == pytest.approx(expected, abs=1e-12)
    # Those with a card of the board, and the one that leaves the opponent nothing to hold.
    assert np.isnan(equities[combo_index(parse_cards("AhAc"))])
    assert np.isnan(equities).sum() == len(COMBOS) - 48 * 47 // 2 + 1


def test_fewer_runouts_estimate_each_combination():
    aces = combo_index(parse_cards("AhAd"))
    assert combo_equities(ANY_TWO, runouts=200)[aces] == pytest.approx(0.852, abs=0.04)


@pytest.mark.parametrize(
    ("texts", "board"),
    [(["AK, AhQh:0.2", "AA, KK:0.5"], ""), (["AKs, QQ", "KK, AQs:0.3", "AA"], "Qh 7h 2c")],
)
def test_a_sample_is_within_its_stated_error(monkeypatch, texts, board):
    ranges, board = ranges_of(*texts), parse_cards(board)
    exact = range_equity(ranges, board) if not board else None
    expected = exact.shares if exact else hand_by_hand(ranges, board)
    monkeypatch.setattr(range_shares, "_MOST_MATCHUPS", 0)
    answer = range_equity(ranges, board, samples=100_000)
    assert answer.samples == 100_000
    assert max(answer.errors) < 0.0035
    assert all(np.abs(np.subtract(answer.shares, expected)) < answer.errors)


def test_ten_ranges_share_the_pot():
    answer = range_equity([ANY_TWO] * 10, samples=20_000)
    assert answer.shares == pytest.approx([0.1] * 10, abs=2 * max(answer.errors))
    assert sum(answer.shares) == pytest.approx(1)


@pytest.mark.parametrize(
    ("texts", "board", "variant", "message"),
    [
        (["AA", "AA", "AA"], "", "holdem", "cannot all be dealt at once"),
        (["AA", "AA"], "Ah 2c 3c", "holdem", "cannot all be dealt at once"),
        (["AhKh", "AhQh, KhQh"], "", "holdem", "cannot all be dealt at once"),
        (["QQ+"] * 7, "", "holdem", "seldom or never"),
        (["KK", "AA"], "Ah Ad Ac", "holdem", "hand 2 cannot be dealt: .* not left in the deck"),
        (["22-55", "AA"], "", "short_deck", "hand 1 cannot be dealt"),
        (["AA:0", "KK"], "", "holdem", "has no weight"),
        (["AA"], "", "holdem", "2 to 10 hands, not 1"),
        (["AA", "KK"], "", "omaha", "two-card hands, and Omaha deals 4"),
        (["AA", "KK"], "2c 3c 4c", "short_deck", "played without the two of clubs"),
    ],
)
def test_an_impossible_question_is_refused(texts, board, variant, message):
    with pytest.raises(CardError, match=message):
        range_equity(ranges_of(*texts), parse_cards(board), rules=rules_named(variant), samples=999)
