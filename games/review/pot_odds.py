"""Pot odds: what a call costs, beside what it can win."""

from dataclasses import dataclass

from games.engine import ActionKind, GameRecord, PlayerRecord, Pot
from games.engine.betting.pots import Contributions, pots_of
from games.review.moments import Moment


@dataclass(frozen=True)
class PotOdds:
    cost: int
    pots: tuple[Pot, ...]
    """The pots that the caller can win, with the call in them, if all who have chips play on."""

    @property
    def pot(self) -> int:
        return sum(pot.amount for pot in self.pots)

    @property
    def equity_needed(self) -> float:
        """The equity at which the call breaks even, if nothing more is bet."""
        return self.cost / self.pot


def pot_odds_of(game: GameRecord, before: Moment, after: Moment) -> PotOdds | None:
    """The pot odds of the call or fold between these two moments, if there was one."""
    move = after.decision
    if not (move and game.rules.has_blinds):
        return None
    caller = before.players[move.action.seat]
    due = [blind.amount for blind in game.setup.blinds if before.round.number == 1]
    highest = max(*due, *(each.bet for each in before.players.values()))
    cost = min(highest - caller.bet, caller.money)
    if not cost or move.action.kind not in (ActionKind.CALL, ActionKind.FOLD):
        return None
    return PotOdds(cost, _pots_within_reach(game, before, caller, cost))


def _pots_within_reach(
    game: GameRecord, now: Moment, caller: PlayerRecord, cost: int
) -> tuple[Pot, ...]:
    players = now.players.values()
    still_in = [each for each in players if not each.has_folded]
    dead = dict.fromkeys(now.players, 0)
    for action in game.rounds[0].actions:
        dead[action.seat] += action.amount if action.kind.is_dead else 0
    reach = caller.staked - dead[caller.seat] + cost
    bets = {each.seat: min(each.staked - dead[each.seat], reach) for each in players}
    bets[caller.seat] = reach
    claims = {each.seat: reach if each.money else bets[each.seat] for each in still_in}
    dead_money = Contributions(dead, dict.fromkeys(claims, max(dead.values())))
    return tuple(pots_of([dead_money, Contributions(bets, claims)]))
