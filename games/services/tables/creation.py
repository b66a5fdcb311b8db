"""Making and deleting tables."""

import secrets
import time
from collections.abc import Sequence
from itertools import groupby

from django.db import transaction

from games import engine
from games.models import Game, LedgerEntry, Player, Seat, Table
from games.services.play.built_in_bots import names_for
from games.services.tables.settings import Draft

DELETED_AT_ONCE = 300
# SQLite does not queue its writers. They retry about this often, so the gap must be this long.
SECONDS_FOR_OTHER_WRITERS = 0.03

_COLOURS = (
    *("Amber", "Azure", "Copper", "Coral", "Crimson", "Emerald", "Golden", "Indigo"),
    *("Ivory", "Jade", "Midnight", "Ruby", "Scarlet", "Silver", "Velvet", "Violet"),
)


@transaction.atomic
def create_table(*, draft: Draft, host: Player | None) -> Table:
    """Stores a live table, which then waits to be started."""
    table = draft.table
    table.name, table.host = table.name or make_up_name(), host
    table.is_public &= not table.club_id
    table.is_locked = not draft.has_free_seats  # or a passer-by could take a beaten bot's seat
    table.save(force_insert=True)
    for strategy, bots in groupby(starting_bots(draft), lambda bot: draft.bots[bot.seat]):
        seat_bots(table, list(bots), strategy)
    return table


def record_maker(table: Table, maker: str) -> None:
    """Records which client's limits a table counts against, unless it has a maker already."""
    Table.objects.filter(pk=table.pk, maker="").update(maker=maker)


def starting_bots(draft: Draft) -> list[engine.Player]:
    return [
        engine.Player(seat, next(names_for(draft.table, strategy, seat)), draft.table.money)
        for seat, strategy in draft.bots.items()
    ]


def seat_bots(
    table: Table, bots: Sequence[engine.Player], strategy: str, *, after_game: int = 0
) -> list[Seat]:
    players = Player.objects.bulk_create(
        Player(name=bot.name, kind=Player.Kind.BOT) for bot in bots
    )
    seats = Seat.objects.bulk_create(
        Seat(
            table=table,
            number=bot.seat,
            player=player,
            name=bot.name,
            strategy=strategy,
            brought=bot.money,
            money=bot.money,
        )
        for bot, player in zip(bots, players, strict=True)
    )
    buy_in = LedgerEntry.Kind.BUY_IN
    LedgerEntry.objects.bulk_create(
        LedgerEntry(seat=seat, kind=buy_in, amount=seat.money, game_number=after_game)
        for seat in seats
    )
    return seats


def delete_table(*, table: Table) -> None:
    """Deletes its games too, and its bots or imported players, who sit nowhere else.

    A large table is deleted in many short transactions, from its last game backwards. If that is
    interrupted, what remains is a shorter table, which can be deleted again.
    """
    stored = Table.objects.filter(pk=table.pk)
    stored.update(is_being_deleted=True)
    for kept in reversed(range(0, table.game_number, DELETED_AT_ONCE)):
        with transaction.atomic():
            Game.objects.filter(table=table, number__gt=kept).delete()
            stored.update(game_number=kept)
        if kept:
            time.sleep(SECONDS_FOR_OTHER_WRITERS)
    while _delete_some_seats(table) == DELETED_AT_ONCE:
        time.sleep(SECONDS_FOR_OTHER_WRITERS)
    stored.delete()


@transaction.atomic
def _delete_some_seats(table: Table) -> int:
    player_of = dict(table.seats.order_by().values_list("pk", "player")[:DELETED_AT_ONCE])
    Seat.objects.filter(pk__in=player_of).delete()
    unseated = Player.objects.filter(pk__in=player_of.values(), seats=None, entries=None)
    unseated.exclude(kind=Player.Kind.GUEST).delete()
    return len(player_of)


def make_up_name() -> str:
    return f"{secrets.choice(_COLOURS)} {secrets.choice(list(engine.Value)).plural.title()}"
