"""Adds finished games to their players' tallies. It computes odds, so the dealer never calls it."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple, Self

from django.db import transaction
from django.db.models import QuerySet

from games.engine import Amount, GameRecord
from games.models import Game, Hand, Seat, Table, Tally
from games.models.players.seat import same_player
from games.review.position_stats import ByPosition, merged, position_stats_of
from games.review.stats import Stats, stats_of
from games.services import fast_sql
from games.services.errors import DATABASE_TROUBLE
from games.services.fast_sql import placeholders
from games.services.history.game_rows import Seats
from games.services.history.stored_game import StoredGame

logger = logging.getLogger(__name__)

GAMES_AT_A_TIME = 100


@dataclass(frozen=True)
class GameStats:
    """One game's stats, by seat. They are slow to compute, so do that outside any transaction."""

    record: GameRecord
    by_seat: dict[int, Stats]
    by_position: dict[int, ByPosition]

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        return cls(record, stats_of(record), position_stats_of(record))

    def entries(self, game: Game, seats: Seats) -> Iterator["Entry"]:
        for each in self.record.players:
            money = game.chip.dollars(each.money_before), game.chip.dollars(each.money)
            stats, by_position = self.by_seat[each.seat], self.by_position.get(each.seat, {})
            yield Entry(seats[each.seat], game.number, stats, by_position, money)


class Entry(NamedTuple):
    """What one game adds to one player's tally."""

    seat: Seat
    game: int
    stats: Stats
    by_position: ByPosition
    money: tuple[Amount, Amount]


class Tallies:
    """Tallies in memory. All of a player's sessions at one table add to the same tally."""

    def __init__(self, stored: Iterable[Tally] = ()) -> None:
        self.by_player = {tally.seat.tally_key: tally for tally in stored}

    def add(self, entries: Iterable[Entry]) -> None:
        for seat, game, stats, by_position, money in entries:
            if (tally := self.by_player.get(seat.tally_key)) is None:
                tally = self.by_player[seat.tally_key] = Tally(table_id=seat.table_id)
            if tally.seat_id != seat.pk:
                tally.seat = seat
            tally.add(stats, game=game, money=money)
            tally.by_position = merged(tally.by_position or {}, by_position)


def tallies_of(seats: Collection[Seat]) -> QuerySet[Tally]:
    return Tally.objects.filter(seat__in=Seat.objects.filter(same_player(seats)))


def uncounted_games() -> QuerySet[Game]:
    return Game.objects.filter(is_counted=False, finished_at__isnull=False)


def add_to_tallies(games: Sequence[tuple[Game, GameStats, Seats]]) -> None:
    """Pass each table's games in order, within the transaction that marks them as counted."""
    _store([entry for game, stats, seats in games for entry in stats.entries(game, seats)])


def count_finished_games(*, table: Table | None = None, most: int = GAMES_AT_A_TIME) -> int:
    """Counts the oldest games that live tables have left uncounted. Returns how many.

    If a table's tallies are damaged, they are reset, and the other tables are still counted.
    """
    waiting = uncounted_games().filter(table=table) if table else uncounted_games()
    waiting, counted = waiting.order_by("table_id", "number"), 0
    while counted < most and (games := list(waiting[: most - counted])):
        counted += _count_or_reset(games)
        waiting = waiting.filter(table_id__gt=games[-1].table_id)
    return counted


def bring_up_to_date(table: Table) -> None:
    """Counts a table's latest games for a page. Tallies that contradict the ledger are reset."""
    count_finished_games(table=table)
    if not _differs_from_ledger(table):
        return
    with transaction.atomic():  # with its row locked, no game can finish during the second look
        Table.objects.select_for_update(no_key=True).filter(pk=table.pk).exists()
        if _differs_from_ledger(table):
            logger.warning("Its stats differ from its ledger", extra={"table": table.pk})
            reset_tallies(table.pk)
    count_finished_games(table=table)


@transaction.atomic
def reset_tallies(table_id: str) -> None:
    """The games are marked first, because that waits for any count that is in progress."""
    Game.objects.filter(table_id=table_id).update(is_counted=False)
    Tally.objects.filter(table_id=table_id).delete()


def count_again(table_id: str) -> Iterator[int]:
    """Counts a table's games afresh, and yields how many each batch had."""
    reset_tallies(table_id)
    counted = GAMES_AT_A_TIME
    while counted == GAMES_AT_A_TIME:
        yield (counted := count_finished_games(table=Table(pk=table_id)))


def _differs_from_ledger(table: Table) -> bool:
    has_ledger = not (table.is_imported or table.is_from_arena or table.is_being_deleted)
    if not has_ledger or uncounted_games().filter(table=table).exists():
        return False
    cents: Counter[int] = Counter()
    for seat in table.seats.exclude(status=Seat.Status.RETURNED):
        cents[seat.first_session_id] += table.chip.cents * seat.net
    for tally in table.tallies.select_related("seat").defer("points"):
        cents[tally.seat.first_session_id] -= tally.net_cents
    return any(cents.values())


def _count_or_reset(games: Sequence[Game]) -> int:
    """Many tables share the queries. Only after a failure is each tried alone."""
    try:
        _count(games)
        return len(games)
    except DATABASE_TROUBLE:
        raise
    except Exception:
        by_table = [list(own) for _, own in groupby(games, attrgetter("table_id"))]
        if len(by_table) > 1:
            return sum(map(_count_or_reset, by_table))
        logger.exception("Its stats are damaged", extra={"table": games[0].table_id})
        reset_tallies(games[0].table_id)
        return 0


def _count(games: Sequence[Game]) -> None:
    entries = [entry for stored in StoredGame.read_many(games) for entry in _entries_of(stored)]
    firsts = {game.table_id: game.number for game in reversed(games)}
    with transaction.atomic():
        ours = uncounted_games().filter(pk__in=[game.pk for game in games])
        if ours.update(is_counted=True) == len(games) and not _has_uncounted_before(firsts):
            _store(entries)
        else:  # another thread has counted these games, or has reset the tallies
            transaction.set_rollback(True)


def _has_uncounted_before(numbers: Mapping[str, int]) -> bool:
    """`numbers` has a game's number for each table's id."""
    earlier = "SELECT 1 FROM games_game WHERE NOT is_counted AND table_id = %s AND number < %s"
    any_earlier = f"{' UNION ALL '.join([earlier] * len(numbers))} LIMIT 1"
    return bool(fast_sql.execute(any_earlier, list(chain(*numbers.items()))))


def _entries_of(stored: StoredGame) -> list[Entry]:
    game, seats = stored.row, {hand.seat.number: hand.seat for hand in stored.hands}
    if not seats:
        return []  # its table is in the middle of being deleted
    try:
        return list(GameStats.of(stored.record()).entries(game, seats))
    except Exception:
        where = {"table": game.table_id, "game": game.number}
        logger.exception("It cannot be read, so only its money is counted", extra=where)
        return [_money_of(hand, game) for hand in stored.hands]


def _money_of(hand: Hand, game: Game) -> Entry:
    net = hand.money_after - hand.money_before
    stats: Stats = {"games": 1, "net_cents": net * game.chip.cents}
    money = game.chip.dollars(hand.money_before), game.chip.dollars(hand.money_after)
    return Entry(hand.seat, game.number, stats, {}, money)


def _stored_tallies(seats: Sequence[Seat]) -> list[Tally]:
    """What `tallies_of` finds, with their seats. The ORM would double an import's transactions."""
    firsts = list({seat.first_session_id for seat in seats})
    imported = list({seat.player_id for seat in seats if seat.status == Seat.Status.IMPORTED})
    among = {"id": firsts, "continues_id": firsts, "player_id": imported}
    found = [f"{column} IN ({placeholders(ids)})" for column, ids in among.items() if ids]
    if not found:
        return []
    where = f"WHERE seat_id IN (SELECT id FROM games_seat WHERE {' OR '.join(found)})"
    tallies = fast_sql.select(Tally, where, *firsts, *firsts, *imported)
    known = {seat.pk: seat for seat in seats}
    known |= Seat.objects.in_bulk({each.seat_id for each in tallies} - known.keys())
    for tally in tallies:
        tally.seat = known[tally.seat_id]
    return tallies


def _store(entries: Sequence[Entry]) -> None:
    tallies = Tallies(_stored_tallies([entry.seat for entry in entries]))
    tallies.add(entries)
    for tally in tallies.by_player.values():
        if tally.pk:
            fast_sql.update(tally, ("seat", "points", "by_position", *Tally.STATS))
        else:
            fast_sql.insert([tally])
