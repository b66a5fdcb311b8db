"""Stores replayed PHH hands at a table of their own, apart from the site's players and money."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from django.db import connection, transaction
from django.utils import timezone

from games.engine import HoldemRules
from games.formats.names import MAX_NAME_LENGTH, name_key, printable
from games.formats.phh.identity import Identity
from games.formats.phh.reader import Replay
from games.models import Game, Player, Seat, Table
from games.services.fast_sql import execute
from games.services.history import game_rows
from games.services.history.archive import GAMES_PER_TRANSACTION, store_finished_games
from games.services.history.duplicates import KnownHands
from games.services.history.tallies import GameStats
from games.services.tables.creation import new_table_row
from games.services.tables.settings import TableSettings

IMPORT_LOCK = 0x706F6B6574


@dataclass(frozen=True)
class Imported:
    replay: Replay
    is_stored: bool
    """False for a hand that was refused, or that the site has already."""

    @property
    def outcome(self) -> str:
        return "stored" if self.is_stored else "refused" if self.replay.error else "known"


class ImportedSeats:
    """Makes the seats and players of an imported table, each when it is first needed.

    A name is a different player in each currency, so that no total mixes two currencies.
    """

    def __init__(self) -> None:
        self._players: dict[tuple[str, str], Player] = {}
        self._seats: dict[tuple[int, Player], Seat] = {}

    def get(self, table: Table, number: int, name: str, currency: str) -> Seat:
        if (name, currency) not in self._players:
            player = Player.objects.create(name=name, kind=Player.Kind.IMPORTED)
            self._players[name, currency] = player
        player, status = self._players[name, currency], Seat.Status.IMPORTED
        if (number, player) not in self._seats:
            self._seats[number, player] = table.seats.create(
                number=number, name=name, player=player, status=status, brought=0, money=0
            )
        return self._seats[number, player]


class Importer:
    """Stores hands at one link-only table, which the lobby lists only to the `host`."""

    def __init__(self, name: str, *, host: Player | None = None) -> None:
        self.table: Table | None = None
        """None until a new hand has been stored."""
        name = printable(name)[:MAX_NAME_LENGTH]
        self._name = name if name_key(name) else "Imported hands"
        self._host, self._seats = host, ImportedSeats()

    def store(self, replays: Iterable[Replay]) -> Iterator[Imported]:
        """Yields the outcome for each hand, in order, once its batch is committed."""
        replays = iter(replays)
        while batch := list(islice(replays, GAMES_PER_TRANSACTION)):
            stats = [GameStats.of(each.record) if each.record else None for each in batch]
            yield from self._store_batch(batch, stats)

    @transaction.atomic
    def _store_batch(self, batch: list[Replay], stats: list[GameStats | None]) -> list[Imported]:
        if connection.vendor == "postgresql":  # or two imports of one file would both find it new
            execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK])
        known, results, games = KnownHands(batch), [], []
        for replay, each in zip(batch, stats, strict=True):
            identity = replay.identity
            if each and identity and not known.has(identity, replay.occurrence):
                known.add(identity)
                games.append(self._next_game(each, identity, replay))
                results.append(Imported(replay, is_stored=True))
            else:
                results.append(Imported(replay, is_stored=False))
        if self.table and games:
            self.table.version += 1
            self.table.save()
            store_finished_games(games)
        return results

    def _next_game(
        self, stats: GameStats, identity: Identity, replay: Replay
    ) -> tuple[Game, GameStats, game_rows.Seats]:
        table = self.table = self.table or self._new_table()
        table.game_number += 1
        record = replace(stats.record, number=table.game_number)
        now = timezone.now()
        game = game_rows.game_row(table, record, (), replay.played_at or now)
        game.finished_at = now  # so the admin lists it with the latest games
        game.fingerprint, game.known_cards = identity.fingerprint, identity.cards
        game.source = replay.text
        seats = {
            each.seat: self._seats.get(table, each.seat, each.name, record.chip.currency)
            for each in record.players
        }
        return game, stats, seats

    def _new_table(self) -> Table:
        settings = TableSettings.of(
            name=self._name, rules=Table.Rules.HOLDEM, n_player=HoldemRules.seats, n_games=None
        )
        table = new_table_row(settings=settings, origin=Table.Origin.IMPORTED)
        table.host, table.is_public, table.open_cards = self._host, False, True
        table.status, table.ending = Table.Status.FINISHED, Table.Ending.ALL_GAMES_PLAYED
        table.finished_at = timezone.now()
        table.save()
        return table
