"""Real PostgreSQL and Redis servers on free loopback ports, which a test can stop and start."""

import os
import shutil
import signal
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import redis

from tests.support.site import free_port, wait_until


def find_program(name):
    """Debian keeps PostgreSQL's programs, and nginx, off a user's path."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, versions)]
    program = shutil.which(name, path=os.pathsep.join(folders))
    assert program, f"{name} is not installed. On Debian: apt install postgresql redis-server nginx"
    return program


class Daemon:
    user = None

    def __enter__(self):
        # Not under pytest's folder, which no other user can enter.
        self.folder = Path(tempfile.mkdtemp(prefix="pokersite-daemon-"))
        self.port = free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
            )
        wait_until(self._is_up, type(self).__name__)

    def stop(self):
        self._end(self.stop_signal)

    def crash(self):
        self._end(self.crash_signal)

    def _end(self, signal_number):
        self.process.send_signal(signal_number)
        self.process.wait()

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            return self.answers()
        except (psycopg.OperationalError, redis.ConnectionError):
            return False


class Postgres(Daemon):
    stop_signal, crash_signal = signal.SIGINT, signal.SIGQUIT
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    _numbers = count(1)

    def __init__(self, *flags):
        self._flags = flags

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=poker", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [find_program("initdb"), "--no-sync", *options, "data"],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [find_program("postgres"), "-D", "data", *address, *self._flags]

    def answers(self):
        return self.query("SELECT 1")

    def url(self, database="postgres"):
        return f"postgresql://poker@127.0.0.1:{self.port}/{database}"

    def new_database(self, *, like=None):
        """The URL of an empty database, or of a copy of the one at `like`."""
        name = f"site_{next(self._numbers)}"
        template = like.rpartition("/")[2] if like else "template1"
        self.query(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def query(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []


class Redis(Daemon):
    stop_signal, crash_signal = signal.SIGTERM, signal.SIGKILL

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [find_program("redis-server"), *address, "--save", ""]

    def answers(self):
        with redis.Redis.from_url(self.url()) as client:
            return client.ping()

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"
