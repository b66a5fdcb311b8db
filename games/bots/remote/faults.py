"""What is said and done when a bot goes wrong."""

import shlex
from collections.abc import Callable, Iterator

from games.bots.errors import BotError
from games.bots.finished import FinishedGame
from games.bots.loading import Recipe
from games.bots.remote.address import Address
from games.bots.remote.api import Json
from games.bots.view import View
from games.engine import Cards, format_cards


class Faults:
    def __init__(
        self, recipe: Recipe, address: Address, notify: Callable[[str], None], *, go_on: bool
    ) -> None:
        self.count = 0
        self._recipe = recipe
        self._address = address
        self._notify = notify
        self._go_on = go_on

    def report(self, fault: BotError, table: Json, game: int, given: View | FinishedGame) -> None:
        """Raises unless it is to go on. Only the first fault is told in full."""
        self.count += 1
        when = "in" if isinstance(given, View) else "while watching"
        self._notify(f"{self._recipe.typed}, {when} game {game}: {fault}")
        if self.count == 1:
            for line in self._details(fault, table, game, given):
                self._notify(line)
        if not self._go_on:
            advice = "With --fold-on-fault it would fold and play on"
            raise BotError(f"{self._recipe.typed} stopped at a fault in game {game}. {advice}")

    def _details(
        self, fault: BotError, table: Json, game: int, given: View | FinishedGame
    ) -> Iterator[str]:
        yield from fault.trace.splitlines()
        yield f"The game, once it is over: {self._address.page}games/{game}/"
        method = "act" if isinstance(given, View) else "watch"
        if self._recipe.path:
            yield f"To make the same call again, add this to {self._recipe.path} and run that:"
            yield "from games.bots import FinishedGame, View"
            yield "from games.engine import ActionKind, Decision, parse_cards"
            yield f"print({self._recipe.name}().{method}({as_python(given)}))"
        arena = ["pokersite", "arena", self._recipe.typed, "random", "--rules", table["rules"]]
        yield f"To look for it without a table: {shlex.join(arena)}"


def as_python(given: View | FinishedGame) -> str:
    """An expression that is equal to it."""

    def cards(these: Cards) -> str:
        return f"tuple(parse_cards({format_cards(these)!r}))"

    values = given._asdict() if isinstance(given, View) else vars(given)
    texts = {name: repr(value) for name, value in values.items()}
    turns = [
        f"Decision({each.round}, {each.seat}, ActionKind.{each.kind.name}, {each.amount}),"
        for each in given.history
    ]
    texts |= {"cards": cards(given.cards), "board": cards(given.board)}
    texts |= {"history": f"({' '.join(turns)})"}
    if isinstance(given, FinishedGame):
        hands = (f"{seat}: {cards(hand)}" for seat, hand in given.shown.items())
        texts["shown"] = f"{{{', '.join(hands)}}}"
    fields = ", ".join(f"{name}={text}" for name, text in texts.items())
    return f"{type(given).__name__}({fields})"
