"""A Hold'em game's setup and pots as they are stored. Old rows must keep opening: rename no key."""

from collections.abc import Iterable
from typing import Any

from games.engine import ActionKind, ForcedBet, HoldemSetup, Positions, Pot, Setup, Share, Stakes


def dump_setup(setup: Setup) -> dict[str, Any] | None:
    if not isinstance(setup, HoldemSetup):
        return None
    at, stakes = setup.positions, setup.stakes
    return {
        "positions": [at.button, at.small_blind, at.big_blind],
        "stakes": [stakes.small_blind, stakes.big_blind, stakes.ante, stakes.is_big_blind_ante],
        "blinds": [[due.seat, due.kind.value, due.amount] for due in setup.blinds],
        "antes": [[due.seat, due.amount] for due in setup.antes],
        "trims_antes": setup.trims_antes,
    }


def load_setup(first_seat: int, stored: dict[str, Any] | None) -> Setup:
    if stored is None:
        return Setup(first_seat)
    return HoldemSetup(
        first_seat,
        Positions(*stored["positions"]),
        Stakes(*stored["stakes"]),
        tuple(ForcedBet(seat, ActionKind(kind), due) for seat, kind, due in stored["blinds"]),
        tuple(ForcedBet(seat, ActionKind.ANTE, due) for seat, due in stored["antes"]),
        stored["trims_antes"],
    )


def dump_pots(pots: Iterable[Pot]) -> list[dict[str, Any]]:
    return [
        {
            "amount": pot.amount,
            "seats": list(pot.seats),
            "shares": [[share.seat, share.amount] for share in pot.shares],
        }
        for pot in pots
    ]


def load_pots(stored: list[dict[str, Any]]) -> tuple[Pot, ...]:
    return tuple(
        Pot(pot["amount"], tuple(pot["seats"]), tuple(Share(*share) for share in pot["shares"]))
        for pot in stored
    )
