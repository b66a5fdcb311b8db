"""The one account of a game: what happened, in order, and what each event did to the chips.

The live page, the replay, the log, the stats and the exports all read it, so none of them does
chip arithmetic of its own. It is made from a record, whether that is live, stored or imported.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engine.betting.actions import ActionKind
from games.engine.betting.pots import Half
from games.engine.records.game import ActionRecord, GameRecord, PlayerRecord, RoundRecord


class Move(NamedTuple):
    """An action, and where it left its player."""

    action: ActionRecord
    player: PlayerRecord
    paid: int
    """Negative for chips that came back."""
    money_left: int
    bet: int
    """Their total in this round, without antes and dead blinds."""

    @property
    def is_all_in(self) -> bool:
        return self.paid > 0 and not self.money_left


class Award(NamedTuple):
    """One winner's share of one pot."""

    pot: int
    """The main pot is 0."""
    board: int
    half: Half
    player: PlayerRecord
    amount: int
    money_left: int


class Account(NamedTuple):
    rounds: list[tuple[RoundRecord, list[Move]]]
    """Each deal of the board, with the moves that followed it."""
    awards: list[Award]
    """In the order of payment: the last side pot first, then by board, and high before low."""

    @property
    def moves(self) -> list[Move]:
        return [move for _, moves in self.rounds for move in moves]


def account_of(game: GameRecord) -> Account:
    account, players = Account([], []), game.players_by_seat
    money = {player.seat: player.money_before for player in game.players}
    for round_ in game.rounds:
        bets = dict.fromkeys(players, 0)
        account.rounds.append((round_, moves_of(round_.actions, players, money, bets)))
    for number in reversed(range(len(game.pots))):
        for share in game.pots[number].shares:
            money[share.seat] += share.amount
            winner, stack = players[share.seat], money[share.seat]
            account.awards.append(
                Award(number, share.board, share.half, winner, share.amount, stack)
            )
    return account


def moves_of(
    actions: Iterable[ActionRecord],
    players: Mapping[int, PlayerRecord],
    money: dict[int, int],
    bets: dict[int, int],
) -> list[Move]:
    """The next moves of a round. It brings `money` and `bets`, which are by seat, up to date."""
    moves = []
    for action in actions:
        seat, kind, paid = action.seat, action.kind, action.amount
        if paid:
            if kind == ActionKind.RAISE:
                paid -= bets[seat]
            elif kind == ActionKind.UNCALLED:
                paid = -paid
            if not kind.is_dead:
                bets[seat] = max(0, bets[seat] + paid)  # an ante can come back too
            money[seat] -= paid
        moves.append(Move(action, players[seat], paid, money[seat], bets[seat]))
    return moves
