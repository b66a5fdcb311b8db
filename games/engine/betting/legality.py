"""Checks an action against the legal actions that were offered, so the two cannot disagree."""

import re
from collections.abc import Callable, Mapping

from games.engine.betting.actions import Action, ActionKind, action_of
from games.engine.errors import IllegalActionError
from games.engine.player import Player

MAX_REASON_LENGTH = 120
_NOT_IN_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def well_formed(
    action: Action, limits: Mapping[str, int], player: Player, in_words: Callable[[int], str]
) -> Action:
    """An action of a legal kind, once its reason and its amount have been checked."""
    if action.reason != "":
        require_one_line(action.reason)
    if limits or action.amount or type(action.amount) is not int:
        return with_legal_amount(action, limits, player, in_words)
    return action


def require_one_line(reason: object) -> None:
    if not isinstance(reason, str):
        raise IllegalActionError(f"a reason is text, not {type(reason).__name__}")
    if len(reason) > MAX_REASON_LENGTH:
        raise IllegalActionError(
            f"a reason has at most {MAX_REASON_LENGTH} characters, not {len(reason)}"
        )
    if not reason.isprintable() and (broken := _NOT_IN_A_LINE.search(reason)):
        raise IllegalActionError(f"a reason is one line of text, and cannot hold {broken[0]!a}")


def with_legal_amount(
    action: Action, limits: Mapping[str, int], player: Player, in_words: Callable[[int], str]
) -> Action:
    """The action as it is or, for a call, with its price filled in."""
    kind, amount = action.kind, action.amount
    if type(amount) is not int:
        raise IllegalActionError(f"an amount is whole dollars, not {amount!r}")
    if "amount" in limits and amount in (0, limits["amount"]):
        return action_of(kind, limits["amount"], action.reason)
    least, most = limits.get("min", 0), limits.get("max", 0)
    if least <= amount <= most:
        return action

    is_raise = kind == ActionKind.RAISE
    if not limits:
        reason = f"a {kind} has no amount"
    elif "amount" in limits:
        reason = f"the call is {in_words(limits['amount'])}"
    elif amount < least:
        reason = f"the minimum {'raise is to' if is_raise else 'is'} {in_words(least)}"
    elif amount - player.bet > player.money:
        reason = f"that is more than the {in_words(player.money)} they have left"
        reason += f" and the {in_words(player.bet)} they have bet" if player.bet else ""
    else:
        reason = f"the maximum is {in_words(most)}"
    verb = "raise to" if is_raise else kind
    raise IllegalActionError(f"{player.name} cannot {verb} {in_words(amount)}: {reason}")
