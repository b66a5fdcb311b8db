"""Makes an imported table, its players and its seats, apart from the site's own and their money."""

from datetime import datetime

from django.utils import timezone

from games.engine import GameRecord, HoldemRules, Rules
from games.formats.reading.identity import Identity
from games.models import Game, Player, Seat, Table
from games.services import fast_sql
from games.services.history import game_rows
from games.services.tables.settings import draft_table

# The `||` keeps SQLite from reading every seat of the table, in place of the player's few.
_SEATS_OF_PLAYER = """
    WHERE player_id IN (SELECT id FROM games_player WHERE source_id = %s AND currency = %s)
    AND table_id || '' = %s
"""


class ImportedSeats:
    """Finds or makes a table's seats and players, and remembers them.

    Somebody is a different player in each currency, so that no total mixes two currencies.
    """

    def __init__(self, table: Table, imported_by: Player | None = None) -> None:
        self._table_id, self._importer_id = table.pk, imported_by.pk if imported_by else None
        self._seats: dict[tuple[str, str], list[Seat]] = {}

    def get(self, number: int, name: str, source_id: str, currency: str) -> Seat:
        if (key := (source_id, currency)) not in self._seats:
            self._seats[key] = fast_sql.select(Seat, _SEATS_OF_PLAYER, *key, self._table_id)
        seats = self._seats[key]
        for seat in seats:
            if (seat.number, seat.name, seat.imported_by_id) == (number, name, self._importer_id):
                return seat
        seat = fast_sql.new_row(
            Seat,
            table_id=self._table_id,
            number=number,
            name=name,
            player_id=seats[0].player_id if seats else _new_player(name, *key).pk,
            imported_by_id=self._importer_id,
            status=Seat.Status.IMPORTED.value,
            brought=0,
            money=0,
        )
        fast_sql.insert([seat])
        seats.append(seat)
        return seat


def _new_player(name: str, source_id: str, currency: str) -> Player:
    player = fast_sql.new_row(
        Player,
        name=name,
        kind=Player.Kind.IMPORTED.value,
        source_id=source_id,
        currency=currency,
        created_at=timezone.now(),
    )
    fast_sql.insert([player])
    return player


def new_table(name: str, rules: Rules, host: Player | None) -> Table:
    """The table takes the variant of its first hand. Each game keeps its own."""
    table = draft_table(
        origin=Table.Origin.IMPORTED,
        name=name,
        rules=HoldemRules.name,  # no variant has more seats
        n_player=HoldemRules.seats,
        n_games=None,
    ).table
    table.rules, table.betting = rules.name, rules.betting.name if rules.betting else ""
    table.host, table.is_public, table.open_cards = host, False, rules.open_cards
    table.status, table.ending = Table.Status.FINISHED, Table.Ending.ALL_GAMES_PLAYED
    table.finished_at = timezone.now()
    table.save()
    return table


def game_row(table: Table, record: GameRecord, identity: Identity, started_at: datetime) -> Game:
    game = game_rows.game_row(table, record, (), started_at)
    game.started_at = started_at  # not to the second, so that reading it again changes no time
    game.fingerprint, game.known_cards = identity.fingerprint, identity.cards
    return game
