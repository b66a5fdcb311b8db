"""Keeps a number of tables in play, with a new one for each that finishes."""

import asyncio
import time
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import httpx

from tests.soak.clients import RETRY_SECONDS, Player, Watcher
from tests.soak.rig import SoakError
from tests.soak.transcript import actions_of, read_games, read_history

HOME_GAME = {"rebuys": True, "approve_buy_ins": True, "run_twice": "ask", "strategies": ["caller"]}
HOME_GAME |= {"straddle": True, "rabbit": True, "bomb_pot_every": 3}
IN_CENTS = {"small_blind": 0.25, "big_blind": 0.5, "money": 6.35, "double_board": True}
KINDS = (
    HOME_GAME | IN_CENTS | {"rules": "omaha_hi_lo", "rotation": ["omaha_hi_lo", "short_deck"]},
    {"rules": "holdem", "money": 40, "rebuys": True, "strategies": ["random", "caller"]},
    {"rules": "classic", "fixed_bet": None, "rebuys": True, "strategies": ["standard"]},
    {"rules": "holdem", "format": "sit_and_go", "money": 60, "strategies": ["shark"]},
    HOME_GAME | {"rules": "holdem", "rotation": ["holdem", "omaha5", "omaha"], "money": 20},
    {"rules": "classic", "strategies": ["standard", "random"]},
)
NAMES = ("Ann", "Bob", "Cyd")
PACES = (0, 0.02, 0.05)
LONGEST_OUTAGE = 600


class Table:
    def __init__(self, table_id):
        self.id = table_id
        self.clients = []
        self.status = "waiting"
        self.moves = []
        """When each step of play was taken, by the server's account, and when it was first seen."""
        self._position = ()

    @property
    def transcripts(self):
        return [client.transcript for client in self.clients]

    @property
    def unfinished_business(self):
        """What a kill would interrupt now, as the host last saw the table."""
        table = self.clients[0].view["table"]
        business = {
            "a change that waits": table["pending"],
            "a request": table["requests"],
            "a run-it-twice question": table["run_twice_asked"],
            "a hand with two boards": len(table["boards"]) > 1 and not table["game_over"],
        }
        return [name for name, is_there in business.items() if is_there]

    def notice(self, update):
        """Chat and fresh clocks raise the version too, but are not play."""
        table = update["table"]
        if table["failed"]:
            raise SoakError(f"table {self.id} failed, and was paused")
        is_finished = table["status"] == "finished"
        play = len(actions_of(table)), len(table["rounds"]), table["game_over"]
        if table["game"] and (position := (table["game"], *play, is_finished)) > self._position:
            self._position, self.status = position, table["status"]
            if update["events"]:  # without any, it may be old news from before a fault
                self.moves.append((update["now"], time.time()))


class Crowd:
    def __init__(self, servers, http, *, seed, n_games, turn_seconds):
        self.servers, self.http, self.seed = servers, http, seed
        self.settings = {"n_games": n_games, "turn_seconds": turn_seconds, "time_bank": 0}
        self.tables = []
        self.is_closing = False
        self._numbers = count()
        self._routes = Random(seed)

    @property
    def running(self):
        return [table for table in self.tables if table.status == "running"]

    async def keep_a_table_going(self):
        while not self.is_closing:
            await self._play_table(next(self._numbers))

    async def read_histories(self):
        for table in self.tables:
            public = await read_history(partial(self._request, "GET", {}), table.id)
            for client in table.clients:
                get = partial(self._request, "GET", client.headers)
                games = await read_games(get, table.id) if client.headers else public.games
                client.transcript.history = replace(public, games=games)

    async def _play_table(self, number):
        random, kind = Random(f"{self.seed} {number}"), KINDS[number % len(KINDS)]
        guests = {name: await self._guest(name) for name in NAMES[: random.randint(2, 3)]}
        seats = len(guests) + len(kind["strategies"])
        settings = kind | self.settings | {"n_player": seats, "pace": random.choice(PACES)}
        made = await self._request("POST", guests[NAMES[0]], "/api/tables/", settings)
        table = Table(made["id"])
        for name, headers in guests.items():
            table.clients.append(Player(name, table, Random(random.random()), headers))
        for each in range(random.randint(1, 2)):
            table.clients.append(Watcher(f"Watcher {each + 1}", table, Random(random.random())))
        self.tables.append(table)
        async with asyncio.TaskGroup() as group:
            for client in table.clients:
                group.create_task(client.stay(self.servers))

    async def _guest(self, name):
        made = await self._request("POST", {}, "/api/players/", {"name": name})
        return {"Authorization": f"Bearer {made['token']}"}

    async def _request(self, method, headers, path, body=None):
        give_up = time.monotonic() + LONGEST_OUTAGE
        while time.monotonic() < give_up:
            url = f"http://{self._routes.choice(self.servers).address}{path}"
            try:
                answer = await self.http.request(method, url, headers=headers, json=body)
            except httpx.TransportError:
                pass
            else:
                if answer.is_success:
                    return answer.json()
                if answer.status_code != 503:
                    raise SoakError(f"{method} {path} got {answer.status_code}: {answer.text:.200}")
            await asyncio.sleep(RETRY_SECONDS)
        raise SoakError(f"no server answers {method} {path}")
