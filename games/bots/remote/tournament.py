"""A bot in a tournament: entering, waiting for the start, and going from table to table."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from games.bots.remote.client import Api, Json
from games.bots.remote.errors import RemoteError, UnreachableError

SECONDS_BETWEEN_LOOKS = 1


def enter(api: Api, name: str | None) -> None:
    """A bot that is started again goes back to its entry."""
    you = api.tournament()["you"]
    is_in = you and you["buy_ins"] and not you["place"]
    if not (is_in or (you and you["request"] == "asked")):
        api.enter(name)


def follow(api: Api, play_table: Callable[[], object], notify: Callable[[str], None]) -> Json:
    """Plays at each of the bot's tables in turn, and returns the view once the bot is done."""
    told = ""
    while True:
        with suppress(UnreachableError):
            view = api.tournament()
            you = view["you"]
            if you is None or you["removed"] or you["request"] == "declined":
                raise RemoteError("the host has turned the bot away, or given its seat away")
            if not (you["buy_ins"] or you["request"]):
                raise RemoteError("the bot has no entry: it was withdrawn, or not approved in time")
            if view["status"] == "finished" or (you["place"] and not you["request"]):
                return view
            if you["table"]:
                api.address = replace(api.address, table_id=you["table"])
                play_table()
                continue
            awaited = "the host's approval" if you["request"] else "the start"
            if awaited != told:
                notify(f"Waiting for {awaited}")
                told = awaited
        time.sleep(SECONDS_BETWEEN_LOOKS)
