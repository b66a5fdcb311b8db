"""The tables that the site's pages make, which start by themselves if every seat is taken."""

from datetime import datetime

from django.db import transaction

from games.models import Player, Table
from games.services.players import seating
from games.services.tables import hosting
from games.services.tables.creation import create_table
from games.services.tables.settings import TableSettings
from games.services.tables.state import load_table

AGAINST_BOTS = TableSettings.of(
    n_player=4, seats_for_people=1, n_games=None, pace=0.8
).with_defaults_for_people()
HOLDEM_AGAINST_BOTS = TableSettings.of(
    rules="holdem",
    n_player=6,
    seats_for_people=1,
    n_games=None,
    pace=0.8,
    allows_rebuys=True,
).with_defaults_for_people()


@transaction.atomic
def open_table(
    *, settings: TableSettings, host: Player, now: datetime, seat_host: bool = False
) -> Table:
    state = load_table(create_table(settings=settings, host=host).pk)
    if seat_host and settings.seats_for_people:
        seating.sit_under_any_name(state, now, player=host)
    if len(state.seats) == settings.n_player:
        hosting.start(state, now, by=host.pk)
    return state.row
