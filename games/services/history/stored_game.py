"""A game's rows, and the two things that are made from them: its record, and the game itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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

    def record_so_far(self) -> engine.GameRecord:
        """A running game from its rows alone, for when its rules are not there to deal it again."""
        stored = self.record()
        players = {
            each.seat: replace(each, money=each.money_before, staked=0) for each in stored.players
        }
        for round_, moves in engine.account_of(stored).rounds:
            for move in moves:
                player, kind = players[move.action.seat], move.action.kind
                players[player.seat] = replace(
                    player,
                    money=move.money_left,
                    staked=player.money_before - move.money_left,
                    bet=move.bet if round_ is stored.rounds[-1] else 0,
                    has_folded=player.has_folded or kind == engine.ActionKind.FOLD,
                    has_shown=player.has_shown or kind == engine.ActionKind.SHOW,
                )
        for seat, player in players.items():
            if player.hand and not player.has_folded:
                hand = engine.HandRecord.on(stored.board, player.hand.cards, stored.rules)
                players[seat] = replace(player, hand=hand)
        return replace(stored, players=tuple(players.values()), is_over=False)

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
