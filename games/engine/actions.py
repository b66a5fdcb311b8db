"""What a player can do with a turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.engine.errors import IllegalActionError

Legal = Mapping[str, Mapping[str, int]]
"""The actions on offer, with their limits: `{"fold": {}, "bet": {"min": 1, "max": 10}}`."""


class ActionKind(StrEnum):
    FOLD = "fold"
    BET = "bet"


@dataclass(frozen=True, slots=True)
class Action:
    kind: ActionKind
    amount: int = 0

    def require_legal(self, legal: Legal, player_name: str, money: int) -> None:
        """Checks against the very list that is offered, so the two cannot disagree."""
        if self.kind not in legal:
            raise IllegalActionError(f"{player_name} cannot {self.kind}, only {' or '.join(legal)}")
        if type(self.amount) is not int:
            raise IllegalActionError(f"an amount is whole dollars, not {self.amount!r}")

        limits = legal[self.kind]
        least, most = limits.get("min", 0), limits.get("max", 0)
        if least <= self.amount <= most:
            return
        if not limits:
            reason = f"a {self.kind} has no amount"
        elif self.amount < least:
            reason = f"the least is ${least}"
        elif self.amount > money:
            reason = f"that is more than the ${money} they have left"
        else:
            reason = f"the most is ${most}"
        raise IllegalActionError(f"{player_name} cannot {self.kind} ${self.amount}: {reason}")
