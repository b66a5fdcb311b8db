from itertools import pairwise

import pytest

from games.review.charts import (
    LABEL_HEIGHT,
    MOST_LABELS,
    Series,
    line_chart,
    round_marks,
    short_dollars,
)
from games.review.equity import percent


@pytest.mark.parametrize(
    ("low", "high", "marks"),
    [
        (0, 14, [0, 5, 10, 15]),
        (0, 0, [0, 1]),
        (-0.25, 0.5, [-1, 0, 1]),
        (-420, 684, [-500, 0, 500, 1000]),
        (19_983, 20_013, [19_980, 19_990, 20_000, 20_010, 20_020]),
    ],
)
def test_marks_are_round_and_span_the_amounts(low, high, marks):
    assert round_marks(low, high) == marks


@pytest.mark.parametrize("level", [0, 5, 10])
def test_labels_of_level_lines_neither_overlap_nor_leave_the_box(level):
    series = [Series("Ann", "red", [(2, 10), (6, level)])] * MOST_LABELS
    chart = line_chart(series, x_range=(2, 10), columns=[], rows=[0, 10], label=str)
    places = sorted(line.label_at for line in chart.lines)
    assert min(below - above for above, below in pairwise(places)) >= LABEL_HEIGHT
    assert 0 <= places[0] < places[-1] <= 100
    assert chart.lines[0].strokes == [(f"0,0 50,{100 - 10 * level}", False)]


def test_a_mark_is_short_and_exact():
    marks = [0, 0.5, 0.00002, 250, 1500, -2_000_000]
    assert list(map(short_dollars, marks)) == [
        "$0",
        "$0.50",
        "$0.00002",
        "$250",
        "$1.5K",
        "\N{MINUS SIGN}$2M",
    ]


def test_only_a_certainty_is_called_one():
    shares = [0, 0.001, 0.005, 0.125, 0.996, 1]
    assert list(map(percent, shares)) == ["0%", "<1%", "1%", "13%", ">99%", "100%"]
