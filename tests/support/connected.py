"""`pokersite connect` and other clients, in processes of their own."""

import subprocess
from contextlib import ExitStack
from textwrap import dedent

from tests.support.site import PATIENCE, wait_until


class Client:
    def __init__(self, command, log, **options):
        self._out, self._err = log.with_suffix(".out"), log.with_suffix(".err")
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(command, stdout=out, stderr=err, **options)

    @property
    def stdout(self):
        return self._out.read_text("utf-8")

    @property
    def stderr(self):
        return self._err.read_text("utf-8")

    def until_told(self, words):
        def is_told():
            has_ended = self.process.poll() is not None
            assert words in self.stderr or not has_ended, self.stderr
            return words in self.stderr

        wait_until(is_told, words)
        return self

    def ends_with(self, status):
        assert self.process.wait(PATIENCE) == status, self.stderr
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()


class Classroom(ExitStack):
    """One table of a site, with its host, and a folder of bots."""

    def __init__(self, site, folder, **settings):
        super().__init__()
        self.site, self.folder, self._started = site, folder, 0
        self.host = site.guest()
        settings = {"n_player": 2, "bots": 0, "pace": 0, "money": 200} | settings
        self.id = site.table(self.host, **settings)
        self.link = f"{site.url}/tables/{self.id}/"
        self.environment = site.environment | {
            "HOME": str(folder),  # for the tokens that it keeps
            "XDG_CACHE_HOME": str(folder / "cache"),
            "POKERSITE_DATA_DIR": str(folder / "no data"),
        }

    def write(self, body, file="mine.py"):
        lines = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
        head = "import os, sys, time\nfrom games.bots import Strategy\nclass Mine(Strategy):\n"
        (self.folder / file).write_text(head + lines)
        return f"{file}:Mine"

    def launch(self, *command):
        self._started += 1
        log = self.folder / f"client {self._started} at {self.id}"
        client = Client(command, log, cwd=self.folder, env=self.environment)
        self.callback(client.kill)
        return client

    def connect(self, strategy, *flags, link=None):
        return self.launch(*self.site.program, "connect", link or self.link, strategy, *flags)

    def seat(self, strategy, *flags):
        return self.connect(strategy, *flags).until_told("has seat")

    def order(self, type, **fields):
        with self.site.socket(self.id, self.host) as socket:
            socket.send(type, **fields)
            socket.send("ping")  # which is answered after it
            while (message := socket.next())["type"] != "pong":
                assert message["type"] != "error", message

    def until(self, condition):
        return wait_until(lambda: condition(table := self.table) and table, "the table")

    @property
    def table(self):
        return self.site.http.get(f"/api/tables/{self.id}/", headers=self.host).json()["table"]

    @property
    def games(self):
        return self.site.games(self.id)

    @property
    def notices(self):
        lines = self.site.http.get(f"/api/tables/{self.id}/chat/").json()["lines"]
        return [f"{line['name']} {line['text']}" for line in lines]

    def actions_of(self, name):
        rounds = [round_ for game in self.games for round_ in game["rounds"]]
        return [each for round_ in rounds for each in round_["actions"] if each["player"] == name]
