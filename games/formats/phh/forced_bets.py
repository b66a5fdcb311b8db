"""The stakes, positions and forced bets that a PHH hand's arrays stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import ActionKind, ForcedBet, Positions, Setup, Stakes
from games.formats.reading.hand import TURNS, Step


@dataclass(frozen=True)
class ForcedBets:
    """The lists are in the file's order, and in chips."""

    antes: list[int]
    blinds: list[int]
    dead_blinds: list[int]
    """PHH has no field for dead blinds, so our exports add them to the antes too."""
    small_blind: int | None
    """The table's small blind, which our exports give when nobody posted it."""
    min_bet: int
    trims_antes: bool
    is_bomb_pot: bool


def stakes_and_setup(hand: ForcedBets, steps: list[Step]) -> tuple[Stakes, Setup]:
    """The last player has the button. Heads-up, the arrays start with that player."""
    button = len(hand.antes)
    seats = [2, 1] if button == 2 else list(range(1, button + 1))
    antes = [
        ForcedBet(seat, ActionKind.ANTE, ante)
        for seat, ante in zip(seats, hand.antes, strict=True)
        if ante
    ]
    blinds = _blinds(seats, hand.blinds, is_small_dead=hand.small_blind is not None)
    of_kind = {blind.kind: blind for blind in blinds}
    small, big = of_kind.get(ActionKind.SMALL_BLIND), of_kind.get(ActionKind.BIG_BLIND)
    if _does_big_blind_open(hand, steps):
        blinds.reverse()  # of equal blinds, action opens after the last
    blinds += [
        ForcedBet(seat, ActionKind.DEAD_BLIND, amount)
        for seat, amount in zip(seats, hand.dead_blinds, strict=True)
        if amount
    ]
    small_blind = small.amount if small else _dead_small_blind(hand)
    ante = 0 if hand.is_bomb_pot else max(hand.antes)
    stakes = Stakes(small_blind, hand.min_bet, ante, len(antes) == 1)
    return stakes, Setup(
        first_seat=1,
        positions=Positions(button, small.seat if small else 0, big.seat if big else 0),
        blinds=tuple(blinds),
        antes=tuple(antes),
        trims_antes=hand.trims_antes,
        paused_blinds=Positions() if hand.is_bomb_pot else None,
    )


def _does_big_blind_open(hand: ForcedBets, steps: list[Step]) -> bool:
    """Heads-up with equal blinds, PokerKit starts with the big blind and not the button."""
    first = next((step.seat for step in steps if step.verb in TURNS), None)
    return len(hand.blinds) == 2 and hand.blinds[0] == hand.blinds[1] > 0 and first == 1


def _dead_small_blind(hand: ForcedBets) -> int:
    """The table's small blind, when nobody posts it. Unless the file says, we guess."""
    if hand.small_blind is not None:
        return hand.small_blind
    big_blind = max(0, *hand.blinds[:2])
    return 10 if big_blind == 25 else big_blind // 2


def _blinds(
    seats: Sequence[int], amounts: Sequence[int], *, is_small_dead: bool
) -> list[ForcedBet]:
    """A lone blind is the big one, a third is a straddle, and a negative one is a post."""
    written = list(zip(seats, amounts, strict=True))
    regular = [(seat, amount) for seat, amount in written if amount > 0]
    has_straddle = len(regular) > 2 - is_small_dead
    if has_straddle and amounts[0] > amounts[-1] > 0:  # left of a big blind on the button
        regular.append(regular.pop(0))
    kinds = [ActionKind.SMALL_BLIND] * (len(regular) > 1 and not is_small_dead) + [
        ActionKind.BIG_BLIND
    ]
    kinds += [ActionKind.STRADDLE] * len(regular)
    return [
        *(
            ForcedBet(seat, kind, amount)
            for (seat, amount), kind in zip(regular, kinds, strict=False)
        ),
        *(ForcedBet(seat, ActionKind.POST, -amount) for seat, amount in written if amount < 0),
    ]
