"""The real `serve`, and its peers on the same Daphne, each in a process of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Server:
    host: str
    process: psutil.Process

    def __str__(self) -> str:
        return self.host

    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too."""
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def kilobytes(self) -> float:
        return float(self.process.memory_info().rss / 1000)


@contextmanager
def pokersite(**environment: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, pokersite_in(folder, **environment) as server:
        yield server


def pokersite_in(folder: str, **environment: str) -> AbstractContextManager[Server]:
    """All limits are on. It trusts this machine as a proxy, so that each client has its own."""
    port = _free_port()
    serve = "serve", "--no-demo", "--trusted-proxy", "127.0.0.1", "--port", str(port)
    return _listening(port, "pokersite", *serve, POKERSITE_DATA_DIR=folder, **environment)


def peer(application: str, **environment: str) -> AbstractContextManager[Server]:
    """`application` is a name in `peers.py`."""
    port = _free_port()
    endpoint = f"tcp:port={port}:interface=127.0.0.1:backlog=4096"
    options = "-v0", "--endpoint", endpoint, f"benchmarks.peers:{application}"
    return _listening(port, "daphne", *options, **environment)


@contextmanager
def _listening(port: int, module: str, *arguments: str, **environment: str) -> Iterator[Server]:
    command = [sys.executable, "-m", module, *arguments]
    server = subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL)
    try:
        while not _answers(port):
            if server.poll() is not None:
                raise SystemExit(f"{' '.join(command)} failed")
            time.sleep(0.1)
        yield Server(f"127.0.0.1:{port}", psutil.Process(server.pid))
    finally:
        server.terminate()
        server.wait()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return int(trial.getsockname()[1])


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
