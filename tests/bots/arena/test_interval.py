import math
import statistics

import pytest

from games.bots.arena.block import Block, Extremes
from games.bots.arena.report import Estimate, Gap
from games.bots.arena.scoreboard import MOST_CURVE_POINTS, Scoreboard
from games.bots.arena.sums import Sums, students_t
from tests.support.arena import match_of, report_of


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 5, 6, 10, 19, 99, 10_000])
def test_students_t_holds_95_percent_of_its_distribution(freedom):
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    step = students_t(freedom) / 5000
    heights = [(1 + ((n + 0.5) * step) ** 2 / freedom) ** (-(freedom + 1) / 2) for n in range(5000)]
    area = 2 * step * sum(heights) * scale / math.sqrt(freedom * math.pi)
    assert area == pytest.approx(0.95, abs=0.00005)


def test_equal_blocks_give_the_textbook_interval():
    blocks, sums = [(12, -5, -7), (-3, 9, -6), (20, -21, 1), (4, 4, -8), (7, 0, -7)], Sums(3)
    for totals in blocks:
        sums.add(totals, games=30)
    for found, means in [
        (sums.winnings(0), [first / 30 for first, _, _ in blocks]),
        (sums.difference(1, 2), [(second - third) / 30 for _, second, third in blocks]),
    ]:
        assert found.mean == pytest.approx(statistics.mean(means))
        assert found.margin == pytest.approx(2.7764 * statistics.stdev(means) / 5**0.5)


def test_a_short_last_block_counts_for_its_games_and_one_block_has_no_interval():
    sums = Sums(1)
    sums.add([200], games=100)
    assert sums.winnings(0) == Estimate(2, None)
    sums.add([2], games=1)
    assert sums.winnings(0) == Estimate(2, 0)


@pytest.mark.parametrize(
    ("rules", "seeds", "least", "most"),
    [
        ("classic", 200, 181, 198),  # 99.8% of honest runs land within these
        pytest.param("classic", 1000, 928, 970, marks=pytest.mark.exhaustive),
        pytest.param("holdem", 200, 181, 198, marks=pytest.mark.long),
        pytest.param("holdem", 1000, 928, 970, marks=pytest.mark.exhaustive),
    ],
)
def test_a_random_bot_against_its_copy_covers_zero_95_times_in_100(rules, seeds, least, most):
    reports = (
        report_of("random", "random", rules=rules, seed=seed, deals=30, block=3)
        for seed in range(seeds)
    )
    winnings = [report.results[0].winnings for report in reports]
    assert all(each.margin > 0 for each in winnings)
    assert least <= sum(each.low <= 0 <= each.high for each in winnings) <= most


@pytest.mark.parametrize(
    ("difference", "verdict"),
    [
        (Estimate(1.5, 0.25), "A did better than B, by $1.50 ± $0.25 a game."),
        (
            Estimate(0.002, 0.0031),
            "The difference between A and B, $0.0020 ± $0.0031 a game, is not",
        ),
        (Estimate(9, None), "One block is too few to tell A and B apart."),
    ],
)
def test_a_gap_is_put_in_words(difference, verdict):
    assert Gap("A", "B", difference).verdict.startswith(verdict)


def test_the_curve_is_thinned_evenly_and_a_run_stops_only_after_thirty_blocks():
    scores, is_precise = Scoreboard(match_of("caller", "random", block=1)), []
    for deal in range(1, 3002):
        scores.add(Block(range(deal, deal + 1), [1, -1], [0, 0], [Extremes(), Extremes()]))
        is_precise.append(scores.is_within(0.01))
    curve = scores.report().curve
    assert MOST_CURVE_POINTS // 2 <= len(curve) <= MOST_CURVE_POINTS + 1
    assert curve == tuple((deal, (deal, -deal)) for deal in [*range(0, 3001, 16), 3001])
    assert is_precise.index(True) + 1 == 30
