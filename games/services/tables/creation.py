"""Making and deleting tables."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby

from django.db import transaction

from games import engine
from games.models import Game, LedgerEntry, Player, Seat, Table
from games.services.errors import InvalidError
from games.services.play.built_in_bots import name_stem, playable_as
from games.services.tables.settings import MAX_LIVE_GAMES, TableSettings

DELETED_AT_ONCE = 300
# SQLite does not queue its writers. They retry about this often, so the gap must be this long.
SECONDS_FOR_OTHER_WRITERS = 0.03

_STORED_OTHERWISE = {"name", "seats_for_people", "strategies"}
_STORED_AS_CHOSEN = {each.name for each in fields(TableSettings)} - _STORED_OTHERWISE
_COLOURS = (
    *("Amber", "Azure", "Copper", "Coral", "Crimson", "Emerald", "Golden", "Indigo"),
    *("Ivory", "Jade", "Midnight", "Ruby", "Scarlet", "Silver", "Velvet", "Violet"),
)


@transaction.atomic
def create_table(
    *, settings: TableSettings, host: Player | None, origin: Table.Origin = Table.Origin.SITE
) -> Table:
    """Makes a live table that waits to be started, with its bots in the highest seats."""
    table = new_table_row(settings=settings, origin=origin)
    require_live_game(table)
    table.host = host
    table.is_locked = not settings.seats_for_people  # or a passer-by could take a beaten bot's seat
    table.save(force_insert=True)
    for strategy, bots in groupby(starting_bots(settings), lambda bot: settings.line_up[bot.seat]):
        seat_bots(table, list(bots), strategy)
    return table


def require_live_game(table: Table) -> None:
    """The table page cannot play the other variants and betting structures yet."""
    if (title := table.engine_rules().title) not in ("Classic", "Hold'em"):
        raise InvalidError(f"{title} is not played at live tables yet, only by `play` and `arena`")


def record_maker(table: Table, maker: str) -> None:
    """Records which client's limits a table counts against, unless it has a maker already."""
    Table.objects.filter(pk=table.pk, maker="").update(maker=maker)


def new_table_row(*, settings: TableSettings, origin: Table.Origin) -> Table:
    as_chosen = {name: getattr(settings, name) for name in _STORED_AS_CHOSEN}
    return Table(name=settings.name or _make_up_name(), origin=origin, **as_chosen)


def settings_like(table: Table) -> TableSettings:
    """The settings for another live table like this one."""
    bots = [seat for seat in table.seats.all() if seat.is_built_in and seat.is_present]
    as_chosen = {name: getattr(table, name) for name in _STORED_AS_CHOSEN}
    if table.origin != Table.Origin.SITE:  # list the copy only if it has no seat for a stranger
        as_chosen["is_public"] = len(bots) == table.n_player
    return TableSettings(
        **as_chosen | {"n_games": table.n_games and min(table.n_games, MAX_LIVE_GAMES)},
        name=table.name if table.origin == Table.Origin.SITE else "",
        seats_for_people=table.n_player - len(bots),
        strategies=tuple(playable_as(seat.strategy) for seat in bots),
    )


def starting_bots(settings: TableSettings) -> list[engine.Player]:
    return [
        engine.Player(seat, f"{name_stem(strategy)} {seat}", settings.money)
        for seat, strategy in settings.line_up.items()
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
    unseated = Player.objects.filter(pk__in=player_of.values(), seats=None)
    unseated.exclude(kind=Player.Kind.GUEST).delete()
    return len(player_of)


def _make_up_name() -> str:
    return f"{secrets.choice(_COLOURS)} {secrets.choice(list(engine.Value)).plural.title()}"
