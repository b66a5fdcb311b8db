"""Stores replayed hands at link-only tables of their own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.formats.names import MAX_NAME_LENGTH, name_key, printable
from games.formats.reading.hand import Night
from games.formats.reading.identity import Identity
from games.formats.reading.replay import Replay
from games.models import Game, Player, Table
from games.services.fast_sql import execute
from games.services.history.archive import GAMES_PER_TRANSACTION, store_finished_games
from games.services.history.duplicates import KnownHands
from games.services.history.game_rows import Seats
from games.services.history.imported_rows import ImportedSeats, game_row, new_table
from games.services.history.tallies import GameStats

IMPORT_LOCK = 0x706F6B6574
MAX_NET_CENTS = 9 * 10**18  # a tally's column has 64 bits

_NewHand = tuple[Replay, GameStats, Identity]
_imported = Table.objects.filter(origin=Table.Origin.IMPORTED, is_being_deleted=False)


@dataclass(frozen=True)
class Imported:
    replay: Replay
    is_stored: bool
    """False for a hand that was refused, or that the site has already."""

    @property
    def outcome(self) -> str:
        return "stored" if self.is_stored else "refused" if self.replay.error else "known"


class Importer:
    """Each night gets a table, and all other hands share one. The lobby lists them to the `host`.

    At a private table, cards that were not shown are for the host alone. A hand that is at one of
    the tables `among` is not stored again. Those are the host's, or else all the open imports.
    `on_table` is called in the transaction that makes a table.
    """

    def __init__(
        self,
        name: str,
        *,
        host: Player | None = None,
        is_private: bool = False,
        among: QuerySet[Table] | None = None,
        on_table: Callable[[Table], object] | None = None,
    ) -> None:
        self.tables: dict[str, Table] = {}
        """By id, those at which it has stored a hand."""
        name = printable(name)[:MAX_NAME_LENGTH]
        self._name = name if name_key(name) else "Imported hands"
        self._host, self._is_private, self._on_table = host, is_private, on_table
        usual = _imported.filter(host=host) if is_private else _imported
        self._among = usual.filter(open_cards=not is_private) if among is None else among
        self._table_ids: dict[Night | None, str] = {}
        self._net_cents: dict[tuple[str, str], int] = {}

    @property
    def table(self) -> Table | None:
        """The first of its tables."""
        return next(iter(self.tables.values()), None)

    def store(
        self, replays: Iterable[Replay], batch_size: int = GAMES_PER_TRANSACTION
    ) -> Iterator[Imported]:
        """Yields the outcome for each hand, in order, once its batch is committed."""
        replays = map(_with_hidden_cards, replays) if self._is_private else iter(replays)
        while batch := list(islice(replays, batch_size)):
            stats = [GameStats.of(each.record) if each.record else None for each in batch]
            yield from self._store_batch(batch, stats)

    @transaction.atomic
    def _store_batch(self, batch: list[Replay], stats: list[GameStats | None]) -> list[Imported]:
        if connection.vendor == "postgresql":  # or two imports of one file would both find it new
            execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK])
        known = KnownHands(batch, self._among)
        for replay in batch:  # a longer log of a stored night carries on at that night's table
            if replay.night and replay.identity and (stored := known.table_of(replay.identity)):
                self._table_ids.setdefault(replay.night, stored)
        results, new = [], dict[Night | None, list[_NewHand]]()
        for replay, each in zip(batch, stats, strict=True):
            identity = replay.identity
            if not (each and identity) or known.has(identity, replay.occurrence):
                results.append(Imported(replay, is_stored=False))
            elif error := self._add_to_nets(each):
                results.append(Imported(Replay(replay.source, error), is_stored=False))
            else:
                known.add(identity)
                new.setdefault(replay.night, []).append((replay, each, identity))
                results.append(Imported(replay, is_stored=True))
        for night, hands in new.items():
            self._store_hands(night, hands)
        return results

    def _add_to_nets(self, stats: GameStats) -> str:
        """Adds a hand to its players' totals, or returns why a tally could not hold the sum."""
        totals = {}
        for player in stats.record.players:
            key = player.name, stats.record.chip.currency
            net = stats.by_seat[player.seat].get("net_cents", 0)
            totals[key] = self._net_cents.get(key, 0) + int(net)
            if abs(totals[key]) > MAX_NET_CENTS:
                most = f"a player wins or loses at most {MAX_NET_CENTS // 100:,} in one import"
                return f"{most}, and {player.name} would pass that. Import the rest separately"
        self._net_cents |= totals
        return ""

    def _store_hands(self, night: Night | None, hands: list[_NewHand]) -> None:
        # It is read again for each batch, since another import may have added to it meanwhile.
        table = _imported.filter(pk=self._table_ids.get(night)).first()
        is_new = table is None
        if table is None:
            name = night.name if night else self._name
            table = new_table(name, hands[0][1].record.rules, self._host)
        seats = ImportedSeats(table, self._host if self._is_private else None)
        games = [_next_game(table, seats, *hand) for hand in hands]
        if night:
            times = [game.started_at for game, _, _ in games]
            times += [] if is_new else filter(None, [table.created_at, table.finished_at])
            table.created_at, table.finished_at = min(times), max(times)
        table.version += 1
        table.save(update_fields=["game_number", "version", "created_at", "finished_at"])
        store_finished_games(games)
        self._table_ids[night], self.tables[table.pk] = table.pk, table
        if is_new and self._on_table:
            self._on_table(table)


def _with_hidden_cards(replay: Replay) -> Replay:
    if not (record := replay.record):
        return replay
    return replace(replay, record=replace(record, rules=replace(record.rules, open_cards=False)))


def _next_game(
    table: Table, seats: ImportedSeats, replay: Replay, stats: GameStats, identity: Identity
) -> tuple[Game, GameStats, Seats]:
    record, now = stats.record, timezone.now()
    table.game_number += 1
    game = game_row(table, record, identity, replay.played_at or now)
    game.number, game.source = table.game_number, replay.text
    game.finished_at = now  # so the admin lists it with the latest games
    dealt_in = {
        each.seat: seats.get(each.seat, each.name, replay.source_ids[each.seat], game.currency)
        for each in record.players
    }
    return game, stats, dealt_in
