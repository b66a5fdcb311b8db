"""A table in memory. It is a cache: all of it can be loaded again from the database."""

from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from games import engine
from games.models import Game, Round, Seat, Table
from games.services.errors import StaleTableError, UnknownTableError

_CHANGED_BY_STEPS = (
    *("status", "ending", "failure", "speed", "game_number"),
    *("due_at", "successor_id", "finished_at"),
)


@dataclass
class RunningGame:
    game: engine.Game
    row: Game
    round_row: Round


@dataclass
class TableState:
    row: Table
    seats: dict[int, Seat]
    record: engine.GameRecord | None = None
    """The latest game, running or over."""
    running: RunningGame | None = None

    def save(self) -> None:
        """Writes the table's row as its next version, unless somebody else already has."""
        changes = {field: getattr(self.row, field) for field in _CHANGED_BY_STEPS}
        as_loaded = Table.objects.filter(pk=self.row.pk, version=self.row.version)
        if not as_loaded.update(version=self.row.version + 1, **changes):
            raise StaleTableError(self.row.pk)
        self.row.version += 1


def find_table(table_id: str) -> Table:
    row = Table.objects.filter(pk=table_id).first()
    if row is None:
        raise UnknownTableError
    return row


def load_table(table_id: str) -> TableState:
    """Call it within a transaction, so that its queries all see the same moment."""
    row = find_table(table_id)
    state = TableState(row, {seat.number: seat for seat in row.seats.all()})
    if row.game_number:
        latest = row.games.get(number=row.game_number)
        prefetch_related_objects([latest], *Game.RECORD_RELATIONS)
        if latest.finished_at:
            state.record = latest.record()
        else:
            game = rebuild_game(latest)
            state.running = RunningGame(game, latest, list(latest.rounds.all())[-1])
            state.record = game.record()
    return state


def rebuild_game(row: Game) -> engine.Game:
    """Deals the stored deck again and takes the stored actions. Stored results play no part."""
    game = row.table.engine_rules().new_game(
        [
            engine.Player(hand.seat.number, hand.seat.name, hand.money_before)
            for hand in row.hands.all()
        ],
        engine.Deck(engine.parse_cards(row.deck)),
        number=row.number,
        first_seat=row.first_seat,
    )
    for round_ in row.rounds.all():
        game.advance()
        for action in round_.actions.all():
            game.act(engine.Action(engine.ActionKind(action.kind), action.amount))
    if row.finished_at:
        game.advance()
    return game
