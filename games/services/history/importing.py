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
from games.services.fast_sql import execute, select, update
from games.services.history.archive import GAMES_PER_TRANSACTION, store_finished_games
from games.services.history.duplicates import ExportedHands, ImportedHands
from games.services.history.game_rows import Seats
from games.services.history.imported_rows import ImportedSeats, game_row, new_table
from games.services.history.tallies import GameStats

IMPORT_LOCK = 0x706F6B6574
# A night's stored hands are found if they begin this soon, which is a dozen hours of play.
HANDS_READ_AHEAD = 1000
MAX_NET_CENTS = 9 * 10**18  # a tally's column has 64 bits

_NewHand = tuple[Replay, GameStats, Identity]
_Sitting = tuple[Night | None, str]
"""The hands that share a table: those of one night, or of none, in one format."""
_tables = Table.objects.filter(is_being_deleted=False)
_imported = _tables.filter(origin=Table.Origin.IMPORTED)


@dataclass(frozen=True)
class Imported:
    replay: Replay
    is_stored: bool
    """False for a hand that was refused, or that the site has already."""

    @property
    def outcome(self) -> str:
        return "stored" if self.is_stored else "refused" if self.replay.error else "known"


class Importer:
    """Each night gets a table, and so do a format's other hands. The lobby lists them to `host`.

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
        self._table_ids: dict[_Sitting, str] = {}
        self._net_cents: dict[tuple[str, str], int] = {}

    @property
    def table(self) -> Table | None:
        """The first of its tables."""
        return next(iter(self.tables.values()), None)

    def store(
        self, replays: Iterable[Replay], batch_size: int = GAMES_PER_TRANSACTION
    ) -> Iterator[Imported]:
        """Yields the outcome for each hand, in order, once its batch is committed.

        Whatever can be done before a transaction is, since on SQLite every table waits for it.
        """
        replays = map(_with_hidden_cards, replays) if self._is_private else iter(replays)
        while ahead := list(islice(replays, HANDS_READ_AHEAD)):
            # Somebody's upload is not refused for an original that they may be unable to open.
            exported = ExportedHands(ahead, self._among if self._is_private else _tables)
            dated = [each for each in ahead if each.night]
            self._carry_on(dated, ImportedHands(dated, self._among))
            for start in range(0, len(ahead), batch_size):
                batch = ahead[start : start + batch_size]
                yield from self._store_batch(batch, [_stats_if_new(n, exported) for n in batch])

    def _carry_on(self, replays: list[Replay], known: ImportedHands) -> None:
        """Another copy of a stored night adds its hands to that night's table."""
        for replay in replays:
            if replay.night and replay.identity and (stored := known.table_of(replay.identity)):
                self._table_ids.setdefault(_sitting_of(replay), stored)

    @transaction.atomic
    def _store_batch(self, batch: list[Replay], stats: list[GameStats | None]) -> list[Imported]:
        if connection.vendor == "postgresql":  # or two imports of one file would both find it new
            execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK])
        self._carry_on(batch, known := ImportedHands(batch, self._among))
        results, new = [], dict[_Sitting, list[_NewHand]]()
        for replay, each in zip(batch, stats, strict=True):
            identity = replay.identity
            if not (each and identity) or known.has(identity, replay.occurrence):
                results.append(Imported(replay, is_stored=False))
            elif error := self._add_to_nets(each):
                results.append(Imported(Replay(replay.source, error), is_stored=False))
            else:
                known.add(identity)
                new.setdefault(_sitting_of(replay), []).append((replay, each, identity))
                results.append(Imported(replay, is_stored=True))
        for sitting, hands in new.items():
            self._store_hands(sitting, hands)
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

    def _store_hands(self, sitting: _Sitting, hands: list[_NewHand]) -> None:
        # It is read again for each batch, since another import may have added to it meanwhile.
        stored = select(
            Table, "WHERE id = %s AND NOT is_being_deleted", self._table_ids.get(sitting)
        )
        night, is_new = sitting[0], not stored
        if stored:
            table = stored[0]
        else:
            name = night.name if night else self._name
            table = new_table(name, hands[0][1].record.rules, self._host)
        seats = ImportedSeats(table, self._host if self._is_private else None)
        games = [_next_game(table, seats, *hand) for hand in hands]
        if night:
            times = [game.started_at for game, _, _ in games]
            times += [] if is_new else filter(None, [table.created_at, table.finished_at])
            table.created_at, table.finished_at = min(times), max(times)
        table.version += 1
        update(table, ["game_number", "version", "created_at", "finished_at"])
        store_finished_games(games)
        self._table_ids[sitting], self.tables[table.pk] = table.pk, table
        if is_new and self._on_table:
            self._on_table(table)


def _sitting_of(replay: Replay) -> _Sitting:
    """Formats tell players apart in their own ways, so at one table Ann would be listed twice."""
    return replay.night, next(iter(replay.source_ids.values())).partition(":")[0]


def _stats_if_new(replay: Replay, exported: ExportedHands) -> GameStats | None:
    if replay.record and replay.identity and not exported.has(replay.identity):
        return GameStats.of(replay.record)
    return None


def _with_hidden_cards(replay: Replay) -> Replay:
    if not (record := replay.record):
        return replay
    return replace(replay, record=record._replace(rules=replace(record.rules, open_cards=False)))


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
