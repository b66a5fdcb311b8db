"""Upgrades a large database of the last release, and reports the time, memory and progress.

    python -m tests.soak.upgrade [--games 100000] [--postgres]

The database is the site in tests/cases/sites/released, with its finished tables copied many times.
"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.released.answers import write_backup
from tests.support.daemons import Postgres
from tests.support.released import check_out, output_of
from tests.support.site import Site

IDS_PER_COPY = 1000  # more than the site has rows of any kind
_TABLES = "SELECT id FROM games_table WHERE status = 'finished' AND origin != 'arena'"
_SEATS = f"SELECT id FROM games_seat WHERE table_id IN ({_TABLES})"
_GAMES = f"SELECT id FROM games_game WHERE table_id IN ({_TABLES})"
_ROUNDS = f"SELECT id FROM games_round WHERE game_id IN ({_GAMES})"
COPIED = {
    "action": f"round_id IN ({_ROUNDS})",
    "round": f"id IN ({_ROUNDS})",
    "hand": f"game_id IN ({_GAMES})",
    "game": f"id IN ({_GAMES})",
    "ledgerentry": f"seat_id IN ({_SEATS})",
    "tally": f"seat_id IN ({_SEATS})",
    "seat": f"id IN ({_SEATS})",
    "chatline": f"table_id IN ({_TABLES})",
    "player": "true",
    "table": f"id IN ({_TABLES})",
}


def value_in_copy(model, column):
    if column == "table_id" or (model, column) == ("table", "id"):
        return f"substr({column}, 7) || printf('%06d', copy)"
    if column == "id" or column.endswith("_id"):
        return f"{column} + copy * {IDS_PER_COPY}"
    unique = {"token_hash": "''", "fingerprint": "substr(fingerprint, 7) || printf('%06d', copy)"}
    return unique.get(column, f'"{column}"')


def grow(path, n_games):
    """Returns how many games it has, which is up to one copy more than was asked for."""
    with closing(sqlite3.connect(path)) as database, database:
        [(stored, per_copy)] = database.execute(
            f"SELECT count(*), sum(id IN ({_GAMES})) FROM games_game"
        )
        copies = max(0, -((stored - n_games) // per_copy))
        database.execute("CREATE TEMP TABLE copies (copy)")
        database.executemany("INSERT INTO copies VALUES (?)", zip(range(1, copies + 1)))
        for model, chosen in COPIED.items():  # the tables come last, since they choose the rest
            columns = [each[1] for each in database.execute(f"PRAGMA table_info(games_{model})")]
            values = ", ".join(value_in_copy(model, column) for column in columns)
            rows = f"(SELECT * FROM games_{model} WHERE {chosen})"
            database.execute(f"INSERT INTO games_{model} SELECT {values} FROM copies, {rows}")
    return stored + copies * per_copy


def upgrade(site):
    """Through a command that does little else, and starts as every command does."""
    [(table_id,)] = site.query("select max(id) from games_table where name = 'Cash'")
    started = heard = time.monotonic()
    process = site.launch("audit", table_id, stderr=subprocess.PIPE, text=True)
    silence = 0
    for line in process.stderr:
        silence, heard = max(silence, time.monotonic() - heard), time.monotonic()
        print(f"{heard - started:6.1f} s  {line}", end="", flush=True)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "the upgrade failed"
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds, cpu = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    print(f"It took {seconds:.1f} s, {cpu:.1f} s of CPU and {megabytes:.0f} MB at most.")
    print(f"The longest wait for a line of progress was {silence:.1f} s.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database, variables = write_backup(folder / "data" / "pokersite.sqlite3"), {}
        n_games = grow(database, options.games)
        print(f"{n_games:,} games, in {database.stat().st_size / 2**20:.0f} MB", flush=True)
        if options.postgres:
            variables["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
            with Site(folder / "old", check_out(folder / "release"), **variables) as old:
                assert old.launch("restore", database).wait() == 0
        site = stack.enter_context(Site(folder / "data", **variables))
        upgrade(site)
        assert site.query("select count(*) from games_game") == [(n_games,)]
        for (table_id,) in site.query("select max(id) from games_table group by name"):
            output_of(site, "audit", table_id)
        print("Every game is there, and a table of each kind passes its audit.")


if __name__ == "__main__":
    main()
