"""Corrects the hands that an earlier release imported."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Model

from games.formats.reading.files import replay_source
from games.formats.reading.replay import Replay
from games.models import Game, Seat, Table
from games.services.history import game_rows
from games.services.history.archive import GAMES_PER_TRANSACTION
from games.services.history.imported_rows import ImportedSeats, game_row
from games.services.history.tallies import reset_tallies

_FROM_FILE = ["started_at", "is_bomb_pot", "currency", "fingerprint", "known_cards", "is_in_cents"]


@transaction.atomic
def reimport(table: Table, after_each_hand: Callable[[], None]) -> None:
    """Reads a table's hands again from their text, after a release that reads them better.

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
        self._new_seats = ImportedSeats(table)

    def correct(self, game: Game, replay: Replay) -> bool:
        """Returns whether the players' stats may have changed."""
        if not (replay.record and replay.identity):
            return False  # `audit` reports a source that is damaged
        record = replay.record._replace(number=game.number)
        new = game_row(self._table, record, replay.identity, replay.played_at or game.started_at)
        game_rows.fill_in_results(new, record, game.started_at)
        new.pk, new.source, new.finished_at = game.pk, game.source, game.finished_at
        _update(game, new, [*_FROM_FILE, *Game.PACKED])
        has_changed = _update(game, new, game_rows.GAME_RESULTS) or game.details != new.details

        hands = {hand.seat.number: hand for hand in game.hands.all()}
        seats = {number: self._seat_in(new.currency, hand.seat) for number, hand in hands.items()}
        new_hands = game_rows.hand_rows(new, record, seats)
        for player, hand in zip(record.players, new_hands, strict=True):
            names = ["seat_id", "cards", "money_before", *game_rows.HAND_RESULTS]
            has_changed |= _update(hands[player.seat], hand, names)
        return has_changed

    def _seat_in(self, currency: str, seat: Seat) -> Seat:
        """A player's hands in a second currency move to a new player of the same name."""
        if self._currencies.setdefault(seat.player_id, currency) == currency:
            return seat
        return self._new_seats.get(seat.number, seat.name, f"phh:{seat.name}", currency)


def _values(row: Model, names: list[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


def _update(stored: Model, new: Model, names: list[str]) -> bool:
    """Writes the named fields of `new` over the stored row. Returns whether any differed."""
    if differs := _values(stored, names) != _values(new, names):
        type(stored)._default_manager.filter(pk=stored.pk).update(**_values(new, names))
    return differs
