"""A call to a bot, and how it can go wrong."""

from dataclasses import dataclass
from typing import NamedTuple

from games.bots.arena.match import Match
from games.bots.errors import BotError

NOBODY = -1
LOADING, WATCHING = -1, -2


class Call(NamedTuple):
    """No two calls in a run are alike, so one that lasts can be seen from another process."""

    deal: int
    rotation: int
    bot: int
    """Its place in the match, or NOBODY between two calls."""
    step: int
    """How many turns the game has had, or LOADING or WATCHING."""


@dataclass(frozen=True)
class Fault:
    call: Call
    problem: str
    """Goes on from the bot's name: "raised ValueError"."""
    trace: str = ""

    @property
    def can_be_folded(self) -> bool:
        return self.call.step != LOADING

    def as_error(self, match: Match) -> BotError:
        deal, rotation, bot, step = self.call
        game = f"deal {deal:,}, rotation {rotation}"
        when = {LOADING: f"before {game}", WATCHING: f"after {game}"}.get(step, f"in {game}")
        name, typed = match.names[bot], match.recipes[bot].typed
        who = name if name == typed else f"{name} ({typed})"
        if step == LOADING and deal == 1:  # no game has a part in that
            return BotError(f"{who} {self.problem}", self.trace)
        again = f"To see it again: {match.command('--deal', deal)}\n"
        return BotError(f"{when}, {who} {self.problem}", self.trace + again)
