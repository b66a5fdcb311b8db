"""Puts the parts together. Nothing is made on the server until the bot has loaded."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from games.bots.loading import find_strategy
from games.bots.remote.address import address_of
from games.bots.remote.api import Api
from games.bots.remote.errors import BusyError, RemoteError
from games.bots.remote.faults import Faults
from games.bots.remote.guarded import GuardedBot
from games.bots.remote.line import Line
from games.bots.remote.play import Play
from games.bots.remote.seat import Seat, Wishes
from games.bots.remote.stay import Stay
from games.bots.remote.tokens import KeptToken
from games.engine import ClassicRules, HoldemRules

SECONDS_TO_GET_IN = 60

T = TypeVar("T")


def play_at(
    link: str,
    strategy: str,
    wishes: Wishes,
    *,
    timeout: float,
    fold_on_fault: bool,
    say: Callable[[str], None],
    notify: Callable[[str], None],
) -> None:
    """`say` gets results and `notify` the rest, a line at a time and with the server's text."""
    address = address_of(link)
    recipe = find_strategy(strategy, ClassicRules())  # which every strategy can play
    api = Api(address)
    table = patiently(api.table, notify)
    if table.get("status") == "finished":
        raise RemoteError("this table is over")
    rules = HoldemRules() if table.get("rules") == "holdem" else ClassicRules()
    bot = GuardedBot(recipe, rules, timeout)

    file = recipe.path and Path(recipe.path).expanduser().resolve()
    token = KeptToken(repr((address.page, str(file), recipe.name, wishes.name)))
    patiently(lambda: token.sign_in(api, wishes.name or recipe.name, notify), notify)

    seat = Seat(wishes, recipe.name, notify)
    play = Play(bot, api, Faults(recipe, address, notify, go_on=fold_on_fault), say)
    Stay(Line(api), seat, play, notify).run()
    if seat.table["status"] == "finished":
        token.forget()


def patiently(ask: Callable[[], T], notify: Callable[[str], None]) -> T:
    """Waits for a busy server as it says, unless that would take too long."""
    waited = 0
    while True:
        try:
            return ask()
        except BusyError as busy:
            if waited + busy.seconds > SECONDS_TO_GET_IN:
                raise
            if not waited:
                notify(f"Waiting: {busy}")
            time.sleep(busy.seconds)
            waited += busy.seconds
