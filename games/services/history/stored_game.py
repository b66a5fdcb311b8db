"""A game's rows, and the two things that are made from them: its record, and the game itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from games import engine
from games.models import Action, Game, Hand, Round, Seat
from games.services.fast_sql import select


@dataclass(frozen=True)
class StoredGame:
    row: Game
    hands: Sequence[Hand]
    rounds: Sequence[tuple[Round, Iterable[Action]]]

    @classmethod
    def read(cls, row: Game) -> Self:
        """The tuned way to prefetch `Game.RECORD_RELATIONS`, for one game."""
        dealt_in = "WHERE id IN (SELECT seat_id FROM games_hand WHERE game_id = %s)"
        seats = {seat.pk: seat for seat in select(Seat, dealt_in, row.pk)}
        hands = select(Hand, "WHERE game_id = %s", row.pk)
        for hand in hands:
            hand.seat = seats[hand.seat_id]
        rounds = [
            (round_, select(Action, "WHERE round_id = %s ORDER BY number", round_.pk))
            for round_ in select(Round, "WHERE game_id = %s ORDER BY number", row.pk)
        ]
        return cls(row, hands, rounds)

    def record(self) -> engine.GameRecord:
        return self.row.record_of(self.hands, self.rounds)

    def rebuild(self) -> engine.Game:
        """Deals the stored deck again and takes the stored actions. Its results play no part."""
        row = self.row
        game = row.engine_rules().new_game(
            [engine.Player(h.seat.number, h.seat.name, h.money_before) for h in self.hands],
            engine.Deck(engine.parse_cards(row.deck)),
            number=row.number,
            setup=row.setup,
        )
        for round_, actions in self.rounds:
            while len(game.rounds) < round_.number:  # a game that was stored whole counts no steps
                game.advance()
            for action in actions:
                if (kind := engine.ActionKind(action.kind)).is_decision:
                    game.act(engine.Action(kind, action.amount, action.reason))
            for _ in range(round_.dealer_steps):
                game.advance()
        while row.finished_at and not game.is_over:
            game.advance()
        return game


def rebuild_game(row: Game) -> engine.Game:
    """From the rows that the ORM has prefetched, or reads now."""
    return StoredGame(row, list(row.hands.all()), row.rounds_with_actions()).rebuild()
