from itertools import combinations

import numpy as np
import pytest

from games.engine import ALL_CARDS, CardError
from games.odds import CLASSES, Range, RangeError, format_range, parse_range


def hands_in(text):
    """The weight of each starting hand in the range, named apart from the code under test."""
    found = {}
    for (low, high), weight in zip(
        combinations(ALL_CARDS, 2), parse_range(text).weights, strict=True
    ):
        suits = "" if low.value == high.value else "s" if low.suit == high.suit else "o"
        if weight:
            found.setdefault(str(high)[0] + str(low)[0] + suits, []).append(weight)
    return found


@pytest.mark.parametrize(
    ("text", "hands", "combos"),
    [
        ("AKs", "AKs", 4),
        ("KQ", "KQs KQo", 16),
        ("QQ+", "QQ KK AA", 18),
        ("77-99", "77 88 99", 18),
        ("A2s-A4s", "A2s A3s A4s", 12),
        ("AJs+, KQ", "AJs AQs AKs KQs KQo", 28),
        ("KTo+", "KTo KJo KQo", 36),
        ("T9s+", "T9s", 4),
        ("T9s-76s", "T9s 98s 87s 76s", 16),
        ("J9o-86o", "J9o T8o 97o 86o", 48),
        ("AhKh, AdKs", "AKs AKo", 2),
        ("AA, QQ+, AhAd", "QQ KK AA", 18),
        ("QQ+, KK:0", "QQ AA", 12),
        ("Axs", " ".join(f"A{value}s" for value in "23456789TJQK"), 48),
    ],
)
def test_a_range_has_the_hands_that_it_names(text, hands, combos):
    assert set(hands_in(text)) == set(hands.split())
    assert len(parse_range(text)) == combos


@pytest.mark.parametrize("text", ["random", "Random", "any", "100%"])
def test_random_is_every_hand(text):
    assert list(parse_range(text).weights) == [1] * 1326


@pytest.mark.parametrize(
    "text",
    [
        "tt+,a2s-a4s,kq,ahjh",
        "TT+ A2S-A4S KQ AHJH",
        "1010+; A4s-A2s; QK; JhAh",
        "TT +, A2s - A4s, KQs, KQo, A♥J♥.",
        "\ufeff\u201cTT+,\u00a0A2s\u2013A4s,\r\n\tKQ, A♥\ufe0fJ♥\ufe0f,\u201d\n",
        "{ AA-TT, A2s-A4s:1, KQ: 100%, AhJh:1.000 }",
    ],
)
def test_a_range_may_be_typed_or_pasted_in_many_ways(text):
    assert parse_range(text) == parse_range("TT+, A2s-A4s, KQ, AhJh")


@pytest.mark.parametrize(
    "text", ["AA:0.5, KK:.5, QQ", "KK+:50%, QQ", "[50]AA,KK[/50],QQ", "QQ+, [50.0]KK+[/50.0]"]
)
def test_a_hand_may_have_a_weight(text):
    assert hands_in(text) == {"AA": [0.5] * 6, "KK": [0.5] * 6, "QQ": [1] * 6}


@pytest.mark.parametrize(
    ("text", "bad", "problem"),
    [
        ("QQ+, AKx, 77", "AKx", "is not a hand"),
        ("QQ+ A1s", "A1s", "is not a hand"),
        ("AA, ]", "]", "is not a hand"),
        ("AKs AKs++", "AKs++", "is not a hand"),
        ("22-33-44", "22-33-44", "is not a hand"),
        ("Ah, KK", "Ah", "is not a hand"),
        ("KK, AAs", "AAs", "never suited"),
        ("AhAh", "AhAh", "same card twice"),
        ("AA, 77 - AKs", "77 - AKs", "between a pair and"),
        ("77-, AK", "77-", "a hand at both ends"),
        ("QQ+, A2s-", "A2s-", "a hand at both ends"),
        ("A2s-A5o", "A2s-A5o", "same suits"),
        ("A2s-K5s", "A2s-K5s", "same top card"),
        ("AA:50", "AA:50", "weight from 0 to 1"),
        ("AA:nan", "AA:nan", "weight from 0 to 1"),
        ("AA:, KK", "AA:", "weight from 0 to 1"),
        ("[150]AA[/150]", "[150]", "weight from 0 to 1"),
        ("15%", "15%", "name the hands"),
        (" , ", " , ", "empty"),
        pytest.param("AA," * 10_000 + "KK", "KK", "at most 30,000 characters", id="long"),
    ],
)
def test_an_error_points_at_the_bad_part(text, bad, problem):
    with pytest.raises(RangeError, match=problem) as caught:
        parse_range(text)
    assert text[caught.value.start : caught.value.end] == bad


def test_a_range_is_written_in_runs():
    text = "QQ+, 99-77, AJs+, A4s-A2s:0.5, KQo, 7h2h"
    assert format_range(parse_range(text)) == text


@pytest.mark.parametrize("seed", range(5))
def test_what_is_written_reads_back(seed):
    random = np.random.default_rng(seed)
    weights = np.zeros(1326)
    for combos in CLASSES.values():
        weights[combos] = random.choice([0, 1, 1, 0.25, 1e-5])
    weights[random.integers(1326, size=4**seed * 4)] = 0.123456
    assert parse_range(format_range(Range(weights))) == Range(weights)


@pytest.mark.parametrize("weights", [[1, 2], [-1] * 1326, [np.nan] * 1326])
def test_a_range_takes_a_weight_for_each_combination(weights):
    with pytest.raises(CardError, match="1,326 weights"):
        Range(weights)
