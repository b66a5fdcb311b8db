"""The real `serve`, and a bare socket echo on the same Daphne, each in a process of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

Message = dict[str, Any]


async def echo(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
) -> None:
    while (message := await receive())["type"] != "websocket.disconnect":
        if message["type"] == "websocket.connect":
            await send({"type": "websocket.accept"})
        else:
            await send({"type": "websocket.send", "text": message["text"]})


@contextmanager
def pokersite() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, pokersite_in(folder) as host:
        yield host


def pokersite_in(folder: str) -> AbstractContextManager[str]:
    return _listening(
        "pokersite", "serve", "--no-demo", POKERSITE_DATA_DIR=folder, POKERSITE_RATE_LIMITS="off"
    )


@contextmanager
def bare_echo() -> Iterator[str]:
    with _listening("daphne", "-v0", f"{__name__}:echo") as host:
        yield host


@contextmanager
def _listening(module: str, *arguments: str, **environment: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    command = [sys.executable, "-m", module, *arguments, "--port", str(port)]
    server = subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL)
    try:
        while not _answers(port):
            if server.poll() is not None:
                raise SystemExit(f"{' '.join(command)} failed")
            time.sleep(0.1)
        yield f"127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
