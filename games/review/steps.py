"""A replay's steps: each moment of a game, with its odds and the name that a link gives it."""

from dataclasses import dataclass
from itertools import count

from games.engine import GameRecord, Rules
from games.review.chances import Chances, Matchup, chances_in, shares_of
from games.review.moments import Moment, moments_of
from games.review.prices import Price, price_of


@dataclass(frozen=True)
class Step:
    anchor: str
    moment: Moment
    action_anchors: tuple[str, ...]
    """One for each of the moment's moves. They count the record's actions, so they never change."""
    chances: Chances
    price: Price | None
    chance_taken: float | None
    """The share that the player held as they decided, if their hand is in view."""
    was_estimated: bool


def steps_of(game: GameRecord) -> list[Step]:
    """Give it the viewer's copy of the record."""
    steps: list[Step] = []
    action_numbers = count(1)
    for moment in moments_of(game):
        actions = tuple(f"action-{next(action_numbers)}" for _ in moment.moves)
        chances = chances_in(
            Matchup.of(game.rules, moment.players.values(), moment.round.board, moment.mucked)
        )
        price, chance_taken, was_estimated = None, None, False
        if decision := moment.decision:
            before = steps[-1]
            price = price_of(game, before.moment, moment)
            chance_taken = before.chances.shares.get(decision.action.seat)
            if price and chance_taken is not None:
                chance_taken = _share_of_pots(
                    game.rules, before.moment, decision.action.seat, price
                )
            was_estimated = before.chances.is_estimate
        anchor = _anchor(moment, actions)
        steps.append(Step(anchor, moment, actions, chances, price, chance_taken, was_estimated))
    return steps


def _share_of_pots(rules: Rules, now: Moment, seat: int, price: Price) -> float:
    """A hand that is far behind a short all-in can still be ahead for a side pot."""
    return sum(
        pot.amount / price.pot * shares_of(rules, pot, now.players.values(), now.round.board)[seat]
        for pot in price.pots
    )


def _anchor(moment: Moment, actions: tuple[str, ...]) -> str:
    if moment.is_deal:
        return f"round-{moment.round.number}"
    if moment.is_over:
        return "result"
    return actions[0] if actions else f"side-pot-{moment.awards[0].pot}"
