"""Adds finished games to their players' tallies. It computes odds, so the dealer never calls it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet

from games.engine import GameRecord
from games.models import Game, Seat, Table, Tally
from games.review.figures import Figures, figures_of
from games.services import quick_sql
from games.services.rows import Seats
from games.services.stored_game import StoredGame

logger = logging.getLogger(__name__)

GAMES_AT_A_TIME = 100


@dataclass(frozen=True)
class Count:
    """One game's figures. Make it before the transaction, so as not to hold up other writers."""

    record: GameRecord
    figures: dict[int, Figures]

    @classmethod
    def of(cls, record: GameRecord, *, open_cards: bool) -> Self:
        return cls(record, figures_of(record, open_cards=open_cards))


def uncounted_games() -> QuerySet[Game]:
    return Game.objects.filter(is_counted=False, finished_at__isnull=False)


def count_finished_games(*, table: Table | None = None, most: int = GAMES_AT_A_TIME) -> int:
    """Counts the oldest games that live tables have left uncounted. Returns how many."""
    uncounted = uncounted_games()
    oldest_first = (uncounted.filter(table=table) if table else uncounted).order_by(
        "table_id", "number"
    )
    games = list(oldest_first.annotate(has_open_cards=F("table__open_cards"))[:most])
    if not games:
        return 0
    counts = [count for game in games if (count := _count_of(game, game.has_open_cards))]
    # Whoever changes these meanwhile counts one of the same games, since all take the oldest.
    tallies = _tallies_after(counts)
    with transaction.atomic():
        claimed = uncounted.filter(pk__in=[game.pk for game in games]).update(is_counted=True)
        if claimed == len(games):
            _save(tallies)
        else:  # somebody else was quicker
            transaction.set_rollback(True)
    return len(games)


def add_to_tallies(games: Sequence[tuple[Game, Count, Seats]]) -> None:
    """In each table's order, and in the transaction that marks them as counted."""
    _save(_tallies_after(games))


def _tallies_after(games: Sequence[tuple[Game, Count, Seats]]) -> list[Tally]:
    stays = {seat for _, _, seats in games for seat in seats.values()}
    stored = Tally.objects.select_related("seat").filter(
        seat__player__in={seat.player_id for seat in stays},
        seat__table__in={seat.table_id for seat in stays},
    )
    tallies = {_owner(tally.seat): tally for tally in stored.order_by("seat_id")}
    for game, count, seats in games:
        for player in count.record.players:
            seat = seats[player.seat]
            if _owner(seat) not in tallies:
                tallies[_owner(seat)] = Tally(table_id=seat.table_id)
            tally = tallies[_owner(seat)]
            tally.seat = seat
            money = player.money_before, player.money
            tally.add(count.figures[player.seat], game=game.number, money=money)
    return list(tallies.values())


def _save(tallies: Sequence[Tally]) -> None:
    for tally in tallies:
        if tally.pk:
            quick_sql.update(tally, ("seat", "points", *Tally.FIGURES))
        else:
            quick_sql.insert([tally])


def _count_of(game: Game, open_cards: bool) -> tuple[Game, Count, Seats] | None:
    """A damaged game is left out, or no game after it, at any table, would ever be counted."""
    try:
        if not (stored := StoredGame.read(game)).hands:
            return None  # its table is in the middle of being deleted
        seats = {hand.seat.number: hand.seat for hand in stored.hands}
        return game, Count.of(stored.record(), open_cards=open_cards), seats
    except DatabaseError:
        raise
    except Exception:
        where = {"table": game.table_id, "game": game.number}
        logger.exception("It cannot be read, and is left out of the figures", extra=where)
        return None


def _owner(seat: Seat) -> tuple[str, int]:
    return seat.table_id, seat.player_id
