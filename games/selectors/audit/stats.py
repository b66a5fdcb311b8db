"""Counts a table's stats again from its games, and compares them with the stored ones."""

from collections.abc import Iterator
from math import isclose

from games.models import Game, Table, Tally
from games.selectors.audit.finding import Finding
from games.services.history.tallies import GameStats, Tallies


class Stats:
    """Call `follow` with each of a table's games in order, and then `close`."""

    def __init__(self, table: Table) -> None:
        self._table, self._tallies = table, Tallies()

    def follow(self, game: Game) -> None:
        if game.is_counted and not self._table.is_from_arena:
            stats = GameStats.of(game.record())
            seats = {hand.seat.number: hand.seat for hand in game.hands.all()}
            self._tallies.add(stats.entries(game, seats))

    def close(self) -> Iterator[Finding]:
        expected = dict(self._tallies.by_player)
        stored = self._table.tallies.select_related("seat").order_by("pk")
        wrong = [
            each for each in stored if not _agree(each, expected.pop(each.seat.tally_key, None))
        ]
        for tally in (*wrong, *expected.values()):
            what = f"the stats of {tally.seat.name} differ from the games"
            yield Finding(self._table.pk, None, what, is_derived=True)


def _agree(stored: Tally, expected: Tally | None) -> bool:
    """Luck is a sum of fractions, so it may differ in its last digits."""
    return (
        expected is not None
        and stored.seat_id == expected.seat_id
        and stored.points == expected.points
        and all(
            isclose(getattr(stored, name), getattr(expected, name), rel_tol=1e-12, abs_tol=0.01)
            for name in Tally.STATS
        )
    )
