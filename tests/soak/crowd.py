"""Keeps a tournament and some tables in play, with a new one for each that finishes."""

import asyncio
import time
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import httpx

from tests.soak.clients import RETRY_SECONDS, Player, Watcher
from tests.soak.rig import SoakError
from tests.soak.table import Table
from tests.soak.tournaments import Tournament
from tests.soak.transcript import read_games, read_history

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


class Crowd:
    def __init__(self, servers, http, *, seed, n_games, turn_seconds):
        self.servers, self.http, self.seed = servers, http, seed
        self.settings = {"n_games": n_games, "turn_seconds": turn_seconds, "time_bank": 0}
        self.tables, self.tournaments = [], []
        self.is_closing = False
        self._numbers = count()
        self._routes = Random(seed)

    @property
    def running(self):
        return [each for each in self.tables + self.tournaments if each.status == "running"]

    async def keep_a_table_going(self):
        while not self.is_closing:
            await self._play_table(next(self._numbers))

    async def keep_a_tournament_going(self):
        while not self.is_closing:
            random = Random(f"{self.seed} tournament {len(self.tournaments)}")
            self.tournaments.append(tournament := Tournament(self, random))
            await tournament.play()

    async def read_histories(self):
        for tournament in self.tournaments:
            await tournament.read_histories()
        for table in self.tables:
            public = await read_history(partial(self.request, "GET", {}), table.id)
            for client in table.clients:
                get = partial(self.request, "GET", client.headers)
                games = await read_games(get, table.id) if client.headers else public.games
                client.transcript.history = replace(public, games=games)

    async def _play_table(self, number):
        random, kind = Random(f"{self.seed} {number}"), KINDS[number % len(KINDS)]
        guests = {name: await self.guest(name) for name in NAMES[: random.randint(2, 3)]}
        seats = len(guests) + len(kind["strategies"])
        settings = kind | self.settings | {"n_player": seats, "pace": random.choice(PACES)}
        made = await self.request("POST", guests[NAMES[0]], "/api/tables/", settings)
        table = Table(made["id"])
        for name, headers in guests.items():
            table.clients.append(Player(name, table, Random(random.random()), headers))
        for each in range(random.randint(1, 2)):
            table.clients.append(Watcher(f"Watcher {each + 1}", table, Random(random.random())))
        self.tables.append(table)
        async with asyncio.TaskGroup() as group:
            for client in table.clients:
                group.create_task(client.stay(self.servers))

    async def guest(self, name):
        made = await self.request("POST", {}, "/api/players/", {"name": name})
        return {"Authorization": f"Bearer {made['token']}"}

    async def request(self, method, headers, path, body=None, *, unless=()):
        """`unless` has the refusals that a repeat may get, if the first try did arrive."""
        give_up = time.monotonic() + LONGEST_OUTAGE
        while time.monotonic() < give_up:
            url = f"http://{self._routes.choice(self.servers).address}{path}"
            try:
                answer = await self.http.request(method, url, headers=headers, json=body)
            except httpx.TransportError:
                pass
            else:
                if answer.is_success or (
                    answer.status_code == 409 and answer.json()["code"] in unless
                ):
                    return answer.json()
                if answer.status_code != 503:
                    raise SoakError(f"{method} {path} got {answer.status_code}: {answer.text:.200}")
            await asyncio.sleep(RETRY_SECONDS)
        raise SoakError(f"no server answers {method} {path}")
