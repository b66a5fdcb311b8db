"""Making and deleting tables."""

import secrets
from collections.abc import Sequence

from django.db import transaction

from games import engine
from games.models import Game, LedgerEntry, Player, Seat, Table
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
    table.is_locked = not settings.seats_for_people  # or a passer-by could take a beaten bot's seat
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
        allows_watchers=settings.allows_watchers,
        allows_rebuys=settings.allows_rebuys,
        turn_seconds=settings.turn_seconds,
        time_bank=settings.time_bank,
    )


def settings_like(table: Table) -> TableSettings:
    """The settings for another live table like this one."""
    return TableSettings(
        name=table.name if table.origin == Table.Origin.SITE else "",
        rules=table.rules,
        n_player=table.n_player,
        n_games=table.n_games and min(table.n_games, MAX_LIVE_GAMES),
        seats_for_people=table.n_player
        - sum(seat.is_bot and seat.is_present for seat in table.seats.all()),
        money=table.money,
        threshold=table.threshold,
        fixed_bet=table.fixed_bet,
        pace=table.pace,
        open_cards=table.open_cards,
        is_public=table.is_public,
        allows_watchers=table.allows_watchers,
        allows_rebuys=table.allows_rebuys,
        turn_seconds=table.turn_seconds,
        time_bank=table.time_bank,
    )


def starting_bots(settings: TableSettings) -> list[engine.Player]:
    seats = range(settings.seats_for_people + 1, settings.n_player + 1)
    return [engine.Player(seat, f"Player {seat}", settings.money) for seat in seats]


def seat_bots(*, table: Table, bots: Sequence[engine.Player], strategy: str) -> list[Seat]:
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
    LedgerEntry.objects.bulk_create(
        LedgerEntry(seat=seat, kind=LedgerEntry.Kind.BUY_IN, amount=seat.money, game_number=0)
        for seat in seats
    )
    return seats


@transaction.atomic
def delete_table(*, table: Table) -> None:
    """Deletes its games too, and its bots, who sit nowhere else."""
    bots = list(table.seats.filter(player__kind=Player.Kind.BOT).values_list("player", flat=True))
    Game.objects.filter(table=table).delete()
    table.delete()
    Player.objects.filter(pk__in=bots).delete()


def _make_up_name() -> str:
    return f"{secrets.choice(_COLOURS)} {secrets.choice(list(engine.Value)).plural.title()}"
