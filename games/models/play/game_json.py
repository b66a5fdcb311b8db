"""The parts of a game as stored. Old rows must keep opening, so rename and reorder nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import lru_cache
from itertools import starmap
from operator import attrgetter
from string import ascii_letters
from typing import Any

from games.engine import (
    ALL_CARDS,
    ActionKind,
    ActionRecord,
    CardError,
    Cards,
    ForcedBet,
    GameRecord,
    Half,
    HandRecord,
    Positions,
    Pot,
    Setup,
    Share,
    Stakes,
    action_record,
    best_low,
    parse_cards,
)

Actions = list[list[Any]]

_ACTION = attrgetter("seat", "kind", "amount", "rank", "reason")
_OPTIONS = ("boards", "runs_twice", "allows_rabbit")  # stored only where they are on
_CARDS = {str(card): card for card in ALL_CARDS}
_CARDS_BY_LETTER = dict(zip(ascii_letters, ALL_CARDS, strict=True))


def load_cards(stored: str) -> Cards:
    """Several times as fast as `parse_cards`, which is left to say what is wrong with a row."""
    try:
        return tuple([_CARDS[word] for word in stored.split()])
    except KeyError:
        return tuple(parse_cards(stored))


def dump_letters(cards: Cards) -> str:
    """A letter for each card, which takes a third of the room."""
    return "".join([ascii_letters[card.index] for card in cards])


def load_letters(stored: str) -> Cards:
    try:
        return tuple([_CARDS_BY_LETTER[letter] for letter in stored])
    except KeyError:
        raise CardError("a stored card is damaged") from None


def dump_hands(game: GameRecord) -> dict[str, list[str]]:
    return {str(player.seat): _dump_hand(player.hand) for player in game.players}


def _dump_hand(hand: HandRecord | None) -> list[str]:
    if hand is None:
        return ["", "", ""]
    low = hand.low.best_five if hand.low else ()
    return [hand.description, dump_letters(hand.best_five), dump_letters(low)]


@lru_cache(maxsize=4096)  # most hands are folded before the flop, and there are 2,652 of those
def load_hand(cards: str, rank: int, description: str, best_five: str, low: str) -> HandRecord:
    made_low = best_low(load_letters(low)) if low else None
    return HandRecord(load_cards(cards), rank, description, load_letters(best_five), made_low)


def dump_actions(game: GameRecord, stored: Sequence[Actions] = ()) -> list[Actions]:
    """A list for each round. The actions that are stored already stay as they were written."""
    rounds = [*stored, *([] for _ in game.rounds[len(stored) :])]
    return [
        old + [[*_ACTION(action)] for action in round_.actions[len(old) :]]
        for old, round_ in zip(rounds, game.rounds, strict=True)
    ]


def load_actions(stored: Actions) -> tuple[ActionRecord, ...]:
    return tuple(starmap(action_record, stored))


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
