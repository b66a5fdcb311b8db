"""Lays out a line chart in percent of its box. templates/games/parts/chart.html draws it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Point = tuple[float, float]

LABEL_HEIGHT = 7.5
MOST_LABELS = 12
LONGEST_LABEL = 12


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    points: Sequence[Point]
    dashed: int = 0
    """How many of its first points have a dashed line to the next."""


@dataclass(frozen=True)
class Line:
    series: Series
    points: list[str]
    label_at: float

    @property
    def strokes(self) -> list[tuple[str, bool]]:
        """The points of each part of the line, and whether that part is dashed."""
        dashed = self.series.dashed
        parts = [(self.points[: dashed + 1], True), (self.points[dashed:], False)]
        return [(" ".join(points), is_dashed) for points, is_dashed in parts if len(points) > 1]

    @property
    def label(self) -> str:
        name = self.series.name
        return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    rows: list[tuple[float, str]]
    """The marks up its side, each with its place from the top."""
    columns: list[tuple[float, str]]

    @property
    def has_room_for_labels(self) -> bool:
        return len(self.lines) <= MOST_LABELS


def colour_of(seat: int) -> str:
    """The hue that static/js/shared/format.js gives the seat's avatar."""
    return f"hsl({(seat * 137 + 73) % 360} 65% var(--ink-lightness))"


def round_marks(low: float, high: float) -> list[int]:
    """A few round whole numbers that span these two."""
    rough = max(1, (high - low) / 4)
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step)
    return [step * each for each in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def short_number(mark: float) -> str:
    """Such as 0.05, 250 or 1.5M, for a mark that is not negative."""
    thousands = min(4, (len(str(int(mark))) - 1) // 3)
    digits = f"{mark / 1000**thousands:.12f}".rstrip("0").rstrip(".")
    return f"{digits}{' KMBT'[thousands]}".rstrip()


def short_dollars(mark: float, currency_sign: str = "$") -> str:
    sign, size = "\N{MINUS SIGN}" * (mark < 0) + currency_sign, abs(mark)
    return (
        f"{sign}{size:.2f}"
        if size % 1 and size == round(size, 2)
        else f"{sign}{short_number(size)}"
    )


def line_chart(
    series: Sequence[Series],
    *,
    x_range: tuple[float, float],
    columns: Sequence[tuple[float, str]],
    rows: Sequence[float],
    label: Callable[[float], str],
) -> Chart:
    left, right = x_range

    def across(x: float) -> float:
        return round(100 * (x - left) / (right - left), 2)

    def down(y: float) -> float:
        return round(100 * (rows[-1] - y) / (rows[-1] - rows[0]), 1)

    label_places = _spread([down(each.points[-1][1]) for each in series])
    return Chart(
        [
            Line(each, [f"{across(x):g},{down(y):g}" for x, y in each.points], place)
            for each, place in zip(series, label_places, strict=True)
        ],
        [(down(y), label(y)) for y in rows],
        [(across(x), text) for x, text in columns],
    )


def _spread(wanted: list[float]) -> list[float]:
    """Moves labels down until none overlaps, then up until all are within the box."""
    places, from_top = list(wanted), sorted(range(len(wanted)), key=wanted.__getitem__)
    highest, lowest = 0.0, 100.0
    for index in from_top:
        places[index] = max(places[index], highest)
        highest = places[index] + LABEL_HEIGHT
    for index in reversed(from_top):
        places[index] = min(places[index], lowest)
        lowest = places[index] - LABEL_HEIGHT
    return places
