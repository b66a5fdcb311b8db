"""Money over a table's games, drawn from its tallies."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from games.engine import MAX_PLAYERS, Chip
from games.models import Table, Tally
from games.models.history.tally import Point
from games.review.charts import Chart, Series, colour_of, line_chart, round_marks, short_dollars
from games.selectors.players.stats import currencies_of, currency_of

MOST_IMPORTED_PLAYERS = 10
_WON, _ADJUSTED = "var(--good)", "var(--gold)"


def regulars(table: Table) -> list[Tally]:
    """The tallies of the players with the most games, as many as a chart can show."""
    most = MOST_IMPORTED_PLAYERS if table.is_imported else MAX_PLAYERS
    tallies = table.tallies.select_related("seat").order_by("-games", "pk")[:most]
    return sorted(tallies, key=lambda tally: tally.seat.number)


def money_chart(tallies: Sequence[Tally]) -> Chart | None:
    currency = tallies[0].table.chip.currency if tallies else ""
    return chart_of(_lines(tallies, lambda point: point.money), currency=currency)


def net_chart(tallies: Sequence[Tally]) -> Chart | None:
    """An import may hold several currencies. The chart uses the busiest player's."""
    if not tallies:
        return None
    busiest = max(tallies, key=lambda tally: tally.games)
    currencies = currencies_of(tallies, busiest.table)
    currency = currencies[busiest.pk]
    alike = [tally for tally in tallies if currencies[tally.pk] == currency]
    return chart_of(_lines(alike, lambda point: point.net), currency=currency)


def luck_chart(tally: Tally) -> Chart | None:
    adjusted = [(each.game, each.net - each.luck) for each in tally.curve]
    return chart_of(
        [
            Series("Adjusted", _ADJUSTED, adjusted, dashed=len(adjusted)),
            Series("Net", _WON, [(each.game, each.net) for each in tally.curve]),
        ],
        currency=currency_of(tally),
    )


def _lines(tallies: Sequence[Tally], amount: Callable[[Point], float]) -> list[Series]:
    """Each line has its seat's colour, unless two of the players had the same seat."""
    seats = [tally.seat.number for tally in tallies]
    colours = map(colour_of, seats if len(set(seats)) == len(seats) else range(len(seats)))
    return [
        Series(tally.seat.name, colour, [(each.game, amount(each)) for each in tally.curve])
        for tally, colour in zip(tallies, colours, strict=True)
    ]


def chart_of(
    series: list[Series], column_label: Callable[[int], str] = "{:,}".format, currency: str = ""
) -> Chart | None:
    if not series:
        return None
    games, amounts = zip(*(point for each in series for point in each.points), strict=True)
    first, last, low, high = min(games), max(games), min(amounts), max(amounts)
    low = low if low > high / 2 else min(0, low)
    scale = 100 if high - low < 4 and any(amount % 1 for amount in amounts) else 1  # marks in cents
    return line_chart(
        [_extended(each, last) for each in series],
        x_range=(first, last),
        columns=[
            (game, column_label(game)) for game in round_marks(first, last) if first <= game <= last
        ],
        rows=[mark / scale for mark in round_marks(low * scale, high * scale)],
        label=lambda mark: short_dollars(mark, Chip(currency=currency).sign),
    )


def _extended(series: Series, last_game: float) -> Series:
    """Continues a line level from its player's last game to its label at the right edge."""
    game, amount = series.points[-1]
    if game == last_game:
        return series
    return replace(series, points=[*series.points, (last_game, amount)])
