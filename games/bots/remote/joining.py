"""Puts the parts together. Nothing is made on the server until the bot has loaded."""

from collections.abc import Callable
from pathlib import Path

from games.bots.loading import find_strategy
from games.bots.remote.address import address_of
from games.bots.remote.api import Api
from games.bots.remote.errors import RemoteError
from games.bots.remote.faults import Faults
from games.bots.remote.guarded import GuardedBot
from games.bots.remote.line import Line
from games.bots.remote.play import Play
from games.bots.remote.seat import Seat, Wishes
from games.bots.remote.stay import Stay
from games.bots.remote.tokens import KeptToken
from games.engine import ClassicRules, HoldemRules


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
    table = api.table()
    if table.get("status") == "finished":
        raise RemoteError("this table is over")
    rules = HoldemRules() if table.get("rules") == "holdem" else ClassicRules()
    bot = GuardedBot(recipe, rules, timeout)

    file = recipe.path and Path(recipe.path).expanduser().resolve()
    token = KeptToken(repr((address.page, str(file), recipe.name, wishes.name)))
    token.sign_in(api, wishes.name or recipe.name, notify)

    seat = Seat(wishes, recipe.name, notify)
    play = Play(bot, api, Faults(recipe, address, notify, go_on=fold_on_fault), say)
    Stay(Line(api), seat, play, notify).run()
    if seat.table["status"] == "finished":
        token.forget()
