"""A game's rows, and the two things that are made from them: its record, and the game itself."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from games import engine
from games.models import Game, Hand, Round, Seat
from games.models.play.game_json import load_letters
from games.services.fast_sql import fetch_related, placeholders, select


@dataclass(frozen=True)
class StoredGame:
    row: Game
    hands: Sequence[Hand]
    rounds: Sequence[Round]

    @classmethod
    def read(cls, row: Game) -> Self:
        return cls.read_many([row])[0]

    @classmethod
    def read_many(cls, rows: Sequence[Game]) -> list[Self]:
        """The tuned way to prefetch `Game.RECORD_RELATIONS`, for up to some hundreds of games."""
        ids = [row.pk for row in rows]
        of_games = f"WHERE game_id IN ({placeholders(ids)})"
        hands, rounds = defaultdict(list), defaultdict(list)
        dealt = select(Hand, of_games, *ids)
        fetch_related(dealt, "seat", Seat)
        for hand in dealt:
            hands[hand.game_id].append(hand)
        for round_ in select(Round, f"{of_games} ORDER BY game_id, number", *ids):
            rounds[round_.game_id].append(round_)
        return [cls(row, hands[row.pk], rounds[row.pk]) for row in rows]

    def record(self) -> engine.GameRecord:
        return self.row.record_of(self.hands, self.rounds)

    def record_so_far(self) -> engine.GameRecord:
        """A running game from its rows alone, for when its rules are not there to deal it again."""
        stored = self.record()
        players = {
            each.seat: each._replace(money=each.money_before, staked=0) for each in stored.players
        }
        for round_, moves in engine.account_of(stored).rounds:
            for move in moves:
                player, kind = players[move.action.seat], move.action.kind
                players[player.seat] = player._replace(
                    money=move.money_left,
                    staked=player.money_before - move.money_left,
                    bet=move.bet if round_ is stored.rounds[-1] else 0,
                    has_folded=player.has_folded or kind == engine.ActionKind.FOLD,
                    has_shown=player.has_shown or kind == engine.ActionKind.SHOW,
                )
        for seat, player in players.items():
            if player.hand and not player.has_folded:
                hand = engine.HandRecord.on(stored.board, player.hand.cards, stored.rules)
                players[seat] = player._replace(hand=hand)
        return stored._replace(players=tuple(players.values()), is_over=False)

    def rebuild(self) -> engine.Game:
        """Deals the stored deck again and takes the stored actions. Its results play no part."""
        row = self.row
        game = row.engine_rules().new_game(
            [engine.Player(h.seat.number, h.seat.name, h.money_before) for h in self.hands],
            engine.Deck(load_letters(row.deck)),
            number=row.number,
            setup=row.setup,
        )
        for round_ in self.rounds:
            while len(game.rounds) < round_.number:  # a game that was stored whole counts no steps
                game.advance()
            for action in round_.record(row.details).actions:
                if action.kind.is_decision:
                    game.act(engine.Action(action.kind, action.amount, action.reason))
            for _ in range(round_.dealer_steps):
                game.advance()
        while row.finished_at and not game.is_over:
            game.advance()
        return game


def rebuild_game(row: Game) -> engine.Game:
    """From the rows that the ORM has prefetched, or reads now."""
    return StoredGame(row, list(row.hands.all()), list(row.rounds.all())).rebuild()
