"""Stores replayed PHH hands at a table of their own, apart from the site's players and money."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from games.engine import GameRecord, HoldemRules, Rules
from games.formats.names import MAX_NAME_LENGTH, name_key, printable
from games.formats.phh.identity import Identity
from games.formats.phh.reader import Replay, replay_source
from games.models import Action, Game, Player, Seat, Table
from games.services.fast_sql import execute
from games.services.history import game_rows
from games.services.history.archive import GAMES_PER_TRANSACTION, store_finished_games
from games.services.history.duplicates import KnownHands
from games.services.history.tallies import GameStats, reset_tallies
from games.services.tables.settings import draft_table

IMPORT_LOCK = 0x706F6B6574
MAX_NET_CENTS = 9 * 10**18  # a tally's column has 64 bits

_FROM_FILE = ["started_at", "blinds", "currency", "fingerprint", "known_cards", "is_in_cents"]
_ACTION = ["number", "seat_id", "kind", "amount", "rank", "checksum"]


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
        self._net_cents: dict[tuple[str, str], int] = {}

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
            if not (each and identity) or known.has(identity, replay.occurrence):
                results.append(Imported(replay, is_stored=False))
            elif error := self._add_to_nets(each):
                results.append(Imported(Replay(replay.source, error), is_stored=False))
            else:
                known.add(identity)
                games.append(self._next_game(each, identity, replay))
                results.append(Imported(replay, is_stored=True))
        if self.table and games:
            self.table.version += 1
            self.table.save()
            store_finished_games(games)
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

    def _next_game(
        self, stats: GameStats, identity: Identity, replay: Replay
    ) -> tuple[Game, GameStats, game_rows.Seats]:
        table = self.table = self.table or self._new_table(stats.record.rules)
        table.game_number += 1
        record = replace(stats.record, number=table.game_number)
        game = _game_row(table, record, identity, replay.played_at or timezone.now())
        game.source = replay.text
        game.finished_at = timezone.now()  # so the admin lists it with the latest games
        seats = {
            each.seat: self._seats.get(table, each.seat, each.name, record.chip.currency)
            for each in record.players
        }
        return game, stats, seats

    def _new_table(self, rules: Rules) -> Table:
        """The table takes the variant of its first hand. Each game keeps its own."""
        table = draft_table(
            origin=Table.Origin.IMPORTED,
            name=self._name,
            rules=HoldemRules.name,  # no variant has more seats
            n_player=HoldemRules.seats,
            n_games=None,
        ).table
        table.rules, table.betting = rules.name, rules.betting.name if rules.betting else ""
        table.host, table.is_public, table.open_cards = self._host, False, True
        table.status, table.ending = Table.Status.FINISHED, Table.Ending.ALL_GAMES_PLAYED
        table.finished_at = timezone.now()
        table.save()
        return table


@transaction.atomic
def reimport(table: Table, after_each_hand: Callable[[], None]) -> None:
    """Reads a table's hands again from their PHH text, after a release that reads them better.

    The migration only marks the table. If it called the reader, it would break when that changes.
    """
    corrector, has_changed = _Corrector(table), False
    games = table.games.order_by("number").prefetch_related(*Game.RECORD_RELATIONS)
    for after in range(0, table.game_number, GAMES_PER_TRANSACTION):
        for game in games.filter(number__gt=after, number__lte=after + GAMES_PER_TRANSACTION):
            has_changed |= corrector.correct(game, replay_source(game.source))
            after_each_hand()
    if has_changed:
        reset_tallies(table.pk)
    Table.objects.filter(pk=table.pk).update(needs_reading_again=False)


class _Corrector:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._currencies: dict[int, str] = {}  # the currency of each player's first game
        self._new_seats = ImportedSeats()

    def correct(self, game: Game, replay: Replay) -> bool:
        """Returns whether the players' stats may have changed."""
        if not (replay.record and replay.identity):
            return False  # `audit` reports a source that is damaged
        record = replace(replay.record, number=game.number)
        new = _game_row(self._table, record, replay.identity, replay.played_at or game.started_at)
        game_rows.fill_in_results(new, record, game.finished_at or game.started_at)
        new.pk, new.source = game.pk, game.source
        _update(game, new, _FROM_FILE)
        has_changed = _update(game, new, game_rows.GAME_RESULTS)

        hands = {hand.seat.number: hand for hand in game.hands.all()}
        seats = {number: self._seat_in(new.currency, hand.seat) for number, hand in hands.items()}
        new_hands = game_rows.hand_rows(new, record, seats)
        for player, hand in zip(record.players, new_hands, strict=True):
            names = ["seat_id", "cards", "money_before", *game_rows.HAND_RESULTS]
            has_changed |= _update(hands[player.seat], hand, names)

        for row, round_ in zip(game.rounds.all(), record.rounds, strict=False):
            numbers = range(1, len(round_.actions) + 1)
            actions = [game_rows.action_row(new, row, round_, number, seats) for number in numbers]
            stored = [_values(action, _ACTION) for action in row.actions.all()]
            if stored != [_values(action, _ACTION) for action in actions]:
                row.actions.all().delete()
                Action.objects.bulk_create(actions)
                has_changed = True
        return has_changed

    def _seat_in(self, currency: str, seat: Seat) -> Seat:
        """A player's hands in a second currency move to a new player of the same name."""
        if self._currencies.setdefault(seat.player_id, currency) == currency:
            return seat
        return self._new_seats.get(self._table, seat.number, seat.name, currency)


def _game_row(table: Table, record: GameRecord, identity: Identity, started_at: datetime) -> Game:
    game = game_rows.game_row(table, record, (), started_at)
    game.fingerprint, game.known_cards = identity.fingerprint, identity.cards
    return game


def _values(row: Model, names: list[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


def _update(stored: Model, new: Model, names: list[str]) -> bool:
    """Writes the named fields of `new` over the stored row. Returns whether any differed."""
    if differs := _values(stored, names) != _values(new, names):
        type(stored)._default_manager.filter(pk=stored.pk).update(**_values(new, names))
    return differs
