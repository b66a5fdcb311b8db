"""Runs the real commands and the real server, in processes of their own."""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "cases"
PROGRAM = [sys.executable, str(ROOT / "manage.py")]
SEEDED_PROGRAM = [
    sys.executable,
    "-c",
    f"import sys; sys.path[0] = {str(ROOT)!r}; from tests.support.seeded_site import main; main()",
]
ADMIN_PASSWORD = "only-for-tests"
PATIENCE = 30
PATIENCE_TO_START = 150  # an old database is migrated first, beside other tests


def wait_until(condition, what, seconds=PATIENCE):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


def session_cookie(cookies):
    """As `name=value`, for a Cookie header. Each site gives it a name of its own."""
    (name,) = (each for each in cookies if each.startswith("sessionid_"))
    return f"{name}={cookies[name]}"


def csrf_token(cookies):
    """Each site gives this cookie a name of its own too. Empty if there is none yet."""
    return next((cookies[name] for name in cookies if name.startswith("csrftoken_")), "")


def free_port():
    """A connection just closed on it keeps the system from giving it to another test meanwhile."""
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        listener.accept()[0].close()
        return listener.getsockname()[1]


class Site:
    is_seeded = True
    """Whether its server deals the same cards on every run, so that no test depends on luck."""

    def __init__(self, folder, program=PROGRAM, **variables):
        """`variables` go into the environment, such as DATABASE_URL."""
        self.folder = Path(folder)
        self.program = list(program)
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("POKERSITE_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
        } | {
            "POKERSITE_DATA_DIR": str(folder),
            "POKERSITE_ADMIN_PASSWORD": ADMIN_PASSWORD,
            "POKERSITE_RATE_LIMITS": "off",  # the tests are one client, and quicker than people
            **variables,
        }
        self.process = None
        self.port = None
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE, verify=False)  # plain HTTP
        self._log = self.folder.parent / f"{self.folder.name}.log"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    def run(self, *arguments, stdin=""):
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=self.environment,
            timeout=PATIENCE_TO_START,
        )

    def launch(self, *arguments, **streams):
        is_seeded = self.program == PROGRAM and arguments[0] == "serve" and self.is_seeded
        program = SEEDED_PROGRAM if is_seeded else self.program
        self.process = subprocess.Popen([*program, *arguments], env=self.environment, **streams)
        return self.process

    def serve(self, *flags):
        """A second call uses the same port, as a restart does."""
        self.port = self.port or free_port()
        self.listen("serve", "--port", str(self.port), *flags)

    def listen(self, *arguments, ready_at="/healthz"):
        with self._log.open("w") as log:
            self.launch(*arguments, stdout=log, stderr=log)
        self.url = self.http.base_url = f"http://127.0.0.1:{self.port}"
        wait_until(lambda: self._is_up(ready_at), "the server", PATIENCE_TO_START)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def output(self):
        return self._log.read_text()

    def query(self, sql):
        if url := self.environment.get("DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as database:
                cursor = database.execute(sql)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.folder / "pokersite.sqlite3")) as database, database:
            return database.execute(sql).fetchall()

    def guest(self, name="Host"):
        token = self.http.post("/api/players/", json={"name": name}).json()["token"]
        return {"Authorization": f"Bearer {token}"}

    def table(self, host, **settings):
        response = self.http.post("/api/tables/", json=settings, headers=host)
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def view(self, table_id):
        return self.http.get(f"/api/tables/{table_id}/").json()

    def games(self, table_id):
        return self.http.get(f"/api/tables/{table_id}/games/").json()["games"]

    def stored_tables(self):
        return {table_id for (table_id,) in self.query("select id from games_table")}

    def listed_tables(self):
        """Only the first few of each kind, which change as other tests' tables finish."""
        return set(re.findall(r'href="/tables/(\w+)/"', self.http.get("/").text))

    def socket(self, table_id, headers=None, *, odds=False):
        query = "?odds=on" if odds else ""
        return Socket(self, f"/ws/tables/{table_id}/{query}", headers)

    def tournament_socket(self, tournament_id, headers=None):
        return Socket(self, f"/ws/tournaments/{tournament_id}/", headers)

    def _is_up(self, path="/healthz"):
        assert self.process.poll() is None, self.output
        try:
            return self.http.get(path).status_code == 200
        except httpx.TransportError:
            return False


class Socket:
    def __init__(self, site, path, headers):
        self._site = site
        self._opening = connect(
            f"ws://127.0.0.1:{site.port}{path}",
            additional_headers=headers,
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
        )

    def __enter__(self):
        self.connection = self._opening.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self):
        return json.loads(self.connection.recv(timeout=PATIENCE))

    def next(self):
        """But for news of a hold, which a slow disk can bring at any time."""
        while (message := self.receive())["type"] == "held":
            assert "All tables are on hold" in self._site.output
        return message

    def next_of(self, type):
        while (message := self.receive())["type"] != type:
            pass
        return message

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.next()

    def until(self, condition):
        """Every update up to the first whose table meets the condition."""
        updates = [self.next()]
        while not condition(updates[-1]["table"]):
            updates.append(self.next())
        return updates

    def until_finished(self):
        return self.until(lambda table: table["status"] == "finished")
