"""What an action is worth in the classic game.

Nobody has to match a bet, and a winner only gets their own back. So a bet above the least wins
nothing more, unless it scares somebody into folding.
"""

import numpy as np

from games.engine import Action, ActionKind, PublicPlayer
from games.odds.ranges import Floats
from games.review.mistakes.readings import Reading, strongest
from games.review.mistakes.showdowns import Rival
from games.review.mistakes.spot import FOLD, Spot, Worth, roughly

STAYING = 0.75
"""The share of their hands with which a player who has a turn to come stays to the end."""
SCARED = 1 / 3
"""The most of those that a large bet is taken to drive out."""


class ClassicSpot(Spot):
    @property
    def least_cost(self) -> float:
        return 0.75 * self._usual_bet

    def alternatives_to(self, taken: Action) -> list[Action]:
        return [each for each in (FOLD, self._least) if each != taken and self.rivals]

    def worth_of_playing(self, action: Action, reading: Reading) -> Worth:
        staying = STAYING * reading.stickiness
        rivals = [self._answer(each, reading, staying) for each in self.rivals]
        most = likely = self._winnings(action.amount, rivals)
        if action != self._least:
            scared = [self._answer(each, reading, staying * (1 - SCARED)) for each in self.rivals]
            most = np.maximum(likely, self._winnings(action.amount, scared))
        return Worth(likely, likely, most, self.average(self.showdowns.share(rivals)))

    def advice(self, taken: Action, better: Action) -> str:
        text = self.view.rules.chip.text
        chance = roughly(self.worth(better if taken == FOLD else taken).equity)
        did = "folded" if taken == FOLD else f"bet {text(taken.amount)}"
        instead = "folding" if better == FOLD else f"staying in for {text(better.amount)}"
        why = "" if taken in (FOLD, self._least) else ", and nobody has to match a bet"
        return f"You {did} with {chance} to win{why}, so {instead} was better."

    @property
    def _usual_bet(self) -> int:
        return self.view.rules.fixed_bet or 1

    @property
    def _least(self) -> Action:
        return Action(ActionKind.BET, self.view.legal["bet"]["min"])

    @property
    def _rounds_to_come(self) -> int:
        return len(self.view.rules.streets) - self.view.round

    def _still_to_pay(self, rival: PublicPlayer) -> int:
        turns = self._rounds_to_come + (not self.has_acted(rival))
        return min(rival.money, turns * self._usual_bet)

    def _answer(self, rival: PublicPlayer, reading: Reading, staying: float) -> Rival:
        weights = self.ranges[reading.width][rival.seat]
        part = strongest(weights, self.showdowns, staying if self._still_to_pay(rival) else 1)
        return self.showdowns.rival(weights, part)

    def _winnings(self, bet: int, rivals: list[Rival]) -> Floats:
        view, share = self.view, self.showdowns.share
        later = min(view.money - bet, self._rounds_to_come * self._usual_bet)
        never_beaten = np.prod(
            [each.folds + each.loses[0] + each.ties[0] for each in rivals], axis=0
        )
        won = never_beaten * (view.staked + bet + later)
        won += share(rivals) * sum(each.staked for each in view.players if each.has_folded)
        for place, (player, rival) in enumerate(zip(self.rivals, rivals, strict=True)):
            others, beaten = rivals[:place] + rivals[place + 1 :], rival.without_ties()
            won += player.staked * share([*others, beaten])
            won += self._still_to_pay(player) * share([*others, beaten.staying()])
        # With the whole board in view, the player can still fold.
        winnings: Floats = np.maximum(won - later, 0) - bet
        return winnings
