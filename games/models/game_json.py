"""A game's cards, stakes, setup and pots as stored. Old rows must keep opening: rename no key."""

from collections.abc import Iterable
from dataclasses import astuple
from itertools import starmap
from typing import Any

from games.engine import (
    ALL_CARDS,
    ActionKind,
    Cards,
    ForcedBet,
    GameRecord,
    Half,
    Positions,
    Pot,
    Setup,
    Share,
    Stakes,
    parse_cards,
)

_OPTIONS = ("boards", "runs_twice", "allows_rabbit")  # stored only where they are on
_CARDS = {str(card): card for card in ALL_CARDS}


def load_cards(stored: str) -> Cards:
    """Several times as fast as `parse_cards`, which is left to say what is wrong with a row."""
    try:
        return tuple([_CARDS[word] for word in stored.split()])
    except KeyError:
        return tuple(parse_cards(stored))


def dump_blinds(game: GameRecord) -> dict[str, Any] | None:
    if not game.rules.has_blinds:
        return None
    setup, at, stakes = game.setup, game.setup.positions, game.rules.stakes
    options = {name: getattr(setup, name) for name in _OPTIONS}
    if setup.paused_blinds:
        options["paused_blinds"] = list(astuple(setup.paused_blinds))
    return {
        **{name: value for name, value in options.items() if value != getattr(Setup, name)},
        "positions": [at.button, at.small_blind, at.big_blind],
        "stakes": [stakes.small_blind, stakes.big_blind, stakes.ante, stakes.is_big_blind_ante],
        "blinds": [[due.seat, due.kind.value, due.amount] for due in setup.blinds],
        "antes": [[due.seat, due.amount] for due in setup.antes],
        "trims_antes": setup.trims_antes,
    }


def load_stakes(stored: dict[str, Any] | None) -> Stakes | None:
    return Stakes(*stored["stakes"]) if stored else None


def load_setup(first_seat: int, stored: dict[str, Any] | None) -> Setup:
    if stored is None:
        return Setup(first_seat)
    return Setup(
        first_seat,
        Positions(*stored["positions"]),
        tuple(ForcedBet(seat, ActionKind(kind), due) for seat, kind, due in stored["blinds"]),
        tuple(ForcedBet(seat, ActionKind.ANTE, due) for seat, due in stored["antes"]),
        stored["trims_antes"],
        Positions(*stored["paused_blinds"]) if "paused_blinds" in stored else None,
        **{name: stored[name] for name in _OPTIONS if name in stored},
    )


def dump_pots(pots: Iterable[Pot]) -> list[dict[str, Any]]:
    return [
        {
            "amount": pot.amount,
            "seats": list(pot.seats),
            "shares": [_dump_share(share) for share in pot.shares],
        }
        for pot in pots
    ]


def load_pots(stored: list[dict[str, Any]]) -> tuple[Pot, ...]:
    return tuple(
        Pot(pot["amount"], tuple(pot["seats"]), tuple(starmap(_load_share, pot["shares"])))
        for pot in stored
    )


def _dump_share(share: Share) -> list[int | str]:
    stored: list[int | str] = [share.seat, share.amount, share.half.value, share.board]
    return stored if share.board or share.half is Half.LOW else stored[:2]


def _load_share(seat: int, amount: int, half: str = "high", board: int = 0) -> Share:
    return Share(seat, amount, Half(half), board)
