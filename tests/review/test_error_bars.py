import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.bots.arena.report import Estimate
from games.review.error_bars import Bar, error_bars


def test_bars_and_marks_share_one_scale():
    axis = error_bars([Estimate(0.05, 0.02), Estimate(-0.025, None)])
    texts = ["\N{MINUS SIGN}$0.05", "$0", "$0.05", "$0.10"]
    assert axis.marks == list(zip([0, 33.33, 66.67, 100], texts, strict=True))
    assert axis.bars == [Bar(53.33, 66.67, 80), Bar(16.67, 16.67, 16.67)]
    assert axis.zero == 33.33


def test_level_bots_stand_in_the_middle():
    axis = error_bars([Estimate(0, 0)] * 2)
    assert (axis.zero, axis.bars) == (50, [Bar(50, 50, 50)] * 2)


amounts = st.integers(0, 1000)


@given(st.lists(st.tuples(amounts, amounts), min_size=2, max_size=5), st.integers(-9, 7))
def test_at_any_size_the_bars_are_inside_and_zero_is_marked(pairs, power):
    unit = 10**power
    axis = error_bars([Estimate((mean - 500) * unit, margin * unit) for mean, margin in pairs])
    assert all(0 < bar.low <= bar.mean <= bar.high < 100 for bar in axis.bars)
    assert (pytest.approx(axis.zero), "$0") in axis.marks
    assert 3 <= len({text for _, text in axis.marks}) == len(axis.marks) <= 6
