"""Tournaments in the soak: people who follow their seats, and a check of all that they saw."""

import asyncio
from functools import partial
from itertools import pairwise
from random import Random

from tests.soak.agreement import disagreements_on_play
from tests.soak.clients import REPEATS, Player
from tests.soak.rig import SoakError
from tests.soak.table import Table
from tests.soak.transcript import History, read_games

NAMES = ("Ann", "Bob", "Cyd", "Dee", "Eve")
SETTINGS = {"seats": 3, "bots": 3, "money": 100, "buy_in": 2.5, "pace": 0.02}
SETTINGS |= {"payouts": [40, 30, 20, 10], "late_levels": 2, "re_entries": 1}
LEVELS = [
    {"small_blind": 2**n, "big_blind": 2 ** (n + 1), "seconds": 3, "break_seconds": n % 2}
    for n in range(9)
]
SECONDS_BETWEEN_LOOKS = 0.3


class Entrant(Player):
    """One stay at one of a tournament's tables."""

    expected_errors = REPEATS | {"not_seated"}  # the director may have moved them meanwhile

    @property
    def is_done(self):
        entry = self.view and self.view["entry"]
        return bool(entry) and entry["table"] != self.table.id

    def _next_order(self):
        return super()._next_order() if self.view["you"] else None


class Tournament:
    """To the faults it looks like one table, which moves whenever any of its own does."""

    def __init__(self, crowd, random):
        self.crowd, self.random = crowd, random
        self.status, self.moves, self.views = "waiting", [], []
        self.tables, self.stays = {}, []

    @property
    def unfinished_business(self):
        view = self.views[-1]
        business = {
            "a tournament": True,
            "a tournament's break": view["break"],
            "hand for hand": view["hand_for_hand"],
        }
        return [name for name, is_there in business.items() if is_there]

    async def play(self):
        guests = {name: await self.crowd.guest(name) for name in NAMES}
        clocks = {name: self.crowd.settings[name] for name in ("turn_seconds", "time_bank")}
        host, choices = guests[NAMES[0]], SETTINGS | clocks | {"levels": LEVELS}
        self.id = (await self.crowd.request("POST", host, "/api/tournaments/", choices))["id"]
        for headers in guests.values():
            await self._post(headers, "entries", unless=["already_entered"])
        await self._post(host, "start", unless=["wrong_status"])
        async with asyncio.TaskGroup() as group:
            for name, headers in guests.items():
                group.create_task(self._take_part(name, headers))
            while self.status != "finished":
                self.views.append(view := await self._look({}))
                if view["failed"]:
                    raise SoakError(f"tournament {self.id} failed, and was paused")
                self.status = view["status"]
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    async def read_histories(self):
        for stay in self.stays:
            games = await read_games(
                partial(self.crowd.request, "GET", stay.headers), stay.table.id
            )
            stay.transcript.history = History({}, games, [], [])

    def disagreements(self):
        for stay in self.stays:
            yield from disagreements_on_play(stay.transcript)
        for view in self.views:
            if sum(each["money"] for each in view["players"]) != view["entries"] * view["money"]:
                yield f"version {view['version']}: the chips do not add up"
        for earlier, later in pairwise(self.views):
            if any(later[key] < earlier[key] for key in ("version", "level", "entries")):
                yield f"version {later['version']} has gone back from {earlier['version']}"
        final = {each["name"]: each for each in self.views[-1]["players"]}
        for view in (each for each in self.views if not each["entry_open"]):
            for player in view["players"]:
                if player["place"] and player != final[player["name"]]:
                    yield f"version {view['version']}: {player['name']}'s result did not last"

    async def _take_part(self, name, headers):
        """Only the first seat of an entry is looked up. Each table leads to the next."""
        while (you := (await self._look(headers))["you"])["table"] or you["can_enter"]:
            table_id = you["table"]
            if not table_id:
                too_late = ["already_entered", "entry_closed", "no_re_entry"]
                await self._post(headers, "entries", unless=too_late)
            while table_id:
                stay = Entrant(name, self._table(table_id), Random(self.random.random()), headers)
                self.stays.append(stay)
                await stay.stay(self.crowd.servers)
                table_id = stay.view["entry"]["table"]

    def _table(self, table_id):
        table = self.tables.setdefault(table_id, Table(table_id))
        table.moves = self.moves
        return table

    async def _look(self, headers):
        return await self.crowd.request("GET", headers, f"/api/tournaments/{self.id}/")

    async def _post(self, headers, route, *, unless):
        path = f"/api/tournaments/{self.id}/{route}/"
        await self.crowd.request("POST", headers, path, {}, unless=unless)
