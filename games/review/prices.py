"""What a call costs, beside what it can win."""

from dataclasses import dataclass

from games.engine import ActionKind, GameRecord, HoldemSetup
from games.review.moments import Moment


@dataclass(frozen=True)
class Price:
    cost: int
    pot: int
    """What the caller can win, the call included. A short stack cannot win all that is bet."""

    @property
    def share_needed(self) -> float:
        """To break even, if nothing more is bet."""
        return self.cost / self.pot


def price_of(game: GameRecord, before: Moment, after: Moment) -> Price | None:
    """Of the call that was made, or folded to, between these two moments."""
    move = after.decision
    if not (move and isinstance(game.setup, HoldemSetup)):
        return None
    player = before.players[move.action.seat]
    if move.action.kind == ActionKind.CALL:
        cost = move.paid
    elif move.action.kind == ActionKind.FOLD:
        due = [blind.amount for blind in game.setup.blinds if before.round.number == 1]
        highest = max(*due, *(each.bet for each in before.players.values()))
        cost = min(highest - player.bet, player.money)
    else:
        return None
    # Earlier rounds are matched, or the caller would be all-in already.
    out_of_reach = sum(max(0, each.bet - player.bet - cost) for each in before.players.values())
    return Price(cost, before.pot + cost - out_of_reach) if cost else None
