"""Fills two clubs with nights, and times their pages. `benchmarks.club_page` runs it."""

import statistics
import time
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import connection, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.club_page import REPORT
from benchmarks.stocked_site import play
from games.management.plans import terminal_draft
from games.models import Player, Table
from games.services.clubs import membership
from games.services.players.guests import add_browser

SIZES = (50, 500)
MEMBERS, SEATS, HANDS = 10, 6, 2
REPEATS = 21


class StockedClub:
    def __init__(self, n_nights: int) -> None:
        self._random = Random(n_nights)
        self._players = [
            Player.objects.create(name=f"Member {n}", kind=Player.Kind.GUEST)
            for n in range(MEMBERS)
        ]
        self.club = club = membership.found_club(name="Thursdays", owner=self._players[0])
        for player in self._players:
            membership.join(club_id=club.pk, player=player, invitation=club.invitation)
        for _ in range(n_nights):
            self.add_night()
        self._browser = Client(headers={"Host": "127.0.0.1"})
        add_browser(self._players[0], session := self._browser.session)
        session.save()
        self.view()

    def add_night(self) -> Table:
        """Bots play it, and their seats then become members'."""
        draft = terminal_draft(rules="holdem", n_player=SEATS, n_games=HANDS)
        table = play(draft, self._random.getrandbits(32))
        Table.objects.filter(pk=table.pk).update(club=self.club, is_public=False)
        for number, player in enumerate(self._random.sample(self._players, SEATS), start=1):
            table.seats.filter(number=number).update(player=player, strategy="")
        return table

    def view(self) -> tuple[float, int]:
        """The milliseconds of CPU, and the queries, for the page with its chart and debts."""
        reset_queries()
        with CaptureQueriesContext(connection) as queries:
            start = time.process_time()
            page = self._browser.get(self.club.get_absolute_url()).content
            milliseconds = 1000 * (time.process_time() - start)
        assert page.count(b"<polyline") == MEMBERS
        assert b"Mark paid" in page
        return milliseconds, len(queries)

    def view_after_a_night(self) -> tuple[float, int]:
        table = self.add_night()
        cost = self.view()
        table.games.all().delete()
        table.delete()
        return cost


def main() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=OFF")
    clubs = [StockedClub(n_nights) for n_nights in SIZES]
    lines = [f"A club's page with {SIZES[0]} and {SIZES[1]} nights, median of {REPEATS}"]
    for name, view in (
        ("any view", StockedClub.view),
        ("the first view after a night", StockedClub.view_after_a_night),
    ):
        turns = [[view(club) for club in clubs] for _ in range(REPEATS)]
        (few, few_queries), (many, many_queries) = (
            map(statistics.median, zip(*costs, strict=True)) for costs in zip(*turns, strict=True)
        )
        lines.append(
            f"  {name:28} {few_queries} and {many_queries} queries, "
            f"{few:.1f} and {many:.1f} ms of CPU: {many / few:.2f} times"
        )
    (Path(settings.DATA_DIR) / REPORT).write_text("\n".join(lines))
