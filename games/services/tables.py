"""Making and deleting tables."""

import secrets
from collections.abc import Sequence

from django.db import transaction

from games import engine
from games.models import Game, Player, Seat, Table
from games.services.table_settings import MAX_LIVE_GAMES, TableSettings

_COLOURS = (
    *("Amber", "Azure", "Copper", "Coral", "Crimson", "Emerald", "Golden", "Indigo"),
    *("Ivory", "Jade", "Midnight", "Ruby", "Scarlet", "Silver", "Velvet", "Violet"),
)


@transaction.atomic
def create_table(
    *, settings: TableSettings, host: Player | None, origin: Table.Origin = Table.Origin.SITE
) -> Table:
    """A live table that waits for its start, with bots in the highest seats."""
    table = new_table_row(settings=settings, origin=origin)
    table.host = host
    table.save(force_insert=True)
    seat_bots(table=table, bots=starting_bots(settings), strategy="standard")
    return table


def new_table_row(*, settings: TableSettings, origin: Table.Origin) -> Table:
    return Table(
        name=settings.name or _make_up_name(),
        origin=origin,
        is_public=settings.is_public,
        rules=settings.rules,
        n_player=settings.n_player,
        n_games=settings.n_games,
        money=settings.money,
        threshold=settings.threshold,
        fixed_bet=settings.fixed_bet,
        open_cards=settings.open_cards,
        pace=settings.pace,
    )


def settings_like(table: Table) -> TableSettings:
    """The settings for another live table like this one."""
    return TableSettings(
        name=table.name if table.origin == Table.Origin.SITE else "",
        rules=table.rules,
        n_player=table.n_player,
        n_games=min(table.n_games, MAX_LIVE_GAMES),
        seats_for_people=table.n_player - table.seats.exclude(strategy="").count(),
        money=table.money,
        threshold=table.threshold,
        fixed_bet=table.fixed_bet,
        pace=table.pace,
        open_cards=table.open_cards,
        is_public=table.is_public,
    )


def starting_bots(settings: TableSettings) -> list[engine.Player]:
    seats = range(settings.seats_for_people + 1, settings.n_player + 1)
    return [engine.Player(seat, f"Player {seat}", settings.money) for seat in seats]


def seat_bots(*, table: Table, bots: Sequence[engine.Player], strategy: str) -> list[Seat]:
    players = Player.objects.bulk_create(
        Player(name=bot.name, kind=Player.Kind.BOT) for bot in bots
    )
    return Seat.objects.bulk_create(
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


@transaction.atomic
def delete_table(*, table: Table) -> None:
    """Deletes its games too, and its bots, who sit nowhere else."""
    bots = list(table.seats.filter(player__kind=Player.Kind.BOT).values_list("player", flat=True))
    Game.objects.filter(table=table).delete()
    table.delete()
    Player.objects.filter(pk__in=bots).delete()


def _make_up_name() -> str:
    return f"{secrets.choice(_COLOURS)} {secrets.choice(list(engine.Value)).plural.title()}"
