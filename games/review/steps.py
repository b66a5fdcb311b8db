"""A replay's steps: each moment of a game, with its odds and the name that a link gives it."""

from dataclasses import dataclass
from itertools import count

from games.engine import GameRecord, Half, Rules
from games.review.equity import Equities, Matchup, equities_in, shares_of
from games.review.moments import Moment, moments_of
from games.review.pot_odds import PotOdds, pot_odds_of


@dataclass(frozen=True)
class Step:
    anchor: str
    moment: Moment
    action_anchors: tuple[str, ...]
    """One for each of the moment's moves, numbered as in the record so that links keep working."""
    equities: Equities
    pot_odds: PotOdds | None
    equity: float | None
    """The acting player's equity as they decided, if the viewer can see their hand."""
    was_estimated: bool


def steps_of(game: GameRecord) -> list[Step]:
    """`game` must be the viewer's copy of the record, since equity gives hidden cards away."""
    steps: list[Step] = []
    action_numbers = count(1)
    for moment in moments_of(game):
        actions = tuple(f"action-{next(action_numbers)}" for _ in moment.moves)
        equities = equities_in(
            Matchup.of(game.rules, moment.players.values(), moment.round.boards, moment.mucked)
        )
        pot_odds, equity, was_estimated = None, None, False
        if decision := moment.decision:
            before = steps[-1]
            pot_odds = pot_odds_of(game, before.moment, moment)
            equity = before.equities.shares.get(decision.action.seat)
            if pot_odds and equity is not None:
                equity = _share_of_pots(game.rules, before.moment, decision.action.seat, pot_odds)
            was_estimated = before.equities.is_estimate
        anchor = _anchor(moment, actions)
        steps.append(Step(anchor, moment, actions, equities, pot_odds, equity, was_estimated))
    return steps


def _share_of_pots(rules: Rules, now: Moment, seat: int, pot_odds: PotOdds) -> float:
    """A hand that is far behind a short all-in can still be ahead for a side pot."""
    return sum(
        pot.amount
        / pot_odds.pot
        * shares_of(rules, pot, now.players.values(), now.round.boards)[seat]
        for pot in pot_odds.pots
    )


def _anchor(moment: Moment, actions: tuple[str, ...]) -> str:
    if moment.is_deal:
        return f"round-{moment.round.number}"
    if moment.is_over:
        return "result"
    if actions:
        return actions[0]
    award = moment.awards[0]
    pot = f"side-pot-{award.pot}" if award.pot else "main-pot"
    return pot + "-second" * award.board + "-low" * (award.half is Half.LOW)
