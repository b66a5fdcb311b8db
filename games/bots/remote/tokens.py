"""Remembers a bot's token, so that the same command finds its seat and money again."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from games.bots.remote.client import Api
from games.bots.remote.errors import RemoteError


class SavedToken:
    """Each running process locks its own file, so a second copy of a bot is a new guest."""

    def __init__(self, key: str) -> None:
        self._stem = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
        self._folder = platformdirs.user_cache_path("pokersite", appauthor=False) / "seats"
        self._lock: FileLock | None = None

    def sign_in(self, api: Api, name: str, notify: Callable[[str], None]) -> None:
        with suppress(OSError, ValueError):
            api.token = self._claim_file().read_text("ascii")
        if _is_known(api):
            return
        api.become_new_guest(name)
        try:
            file = self._claim_file()
            file.touch(0o600)
            file.write_text(api.token, "ascii")
        except OSError as error:
            problem = f"Cannot write in {self._folder}: {error.strerror}"
            notify(f"{problem}. If this process dies, its seat is lost")

    def forget(self) -> None:
        if self._lock:
            with suppress(OSError):
                self._claim_file().unlink(missing_ok=True)
                self._lock.release()
                Path(self._lock.lock_file).unlink(missing_ok=True)

    def _claim_file(self) -> Path:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        numbers = count(1)
        while self._lock is None:
            lock = FileLock(self._folder / f"{self._stem}-{next(numbers)}.lock")
            with suppress(Timeout):
                lock.acquire(blocking=False)
                self._lock = lock
        return Path(self._lock.lock_file).with_suffix(".token")


def _is_known(api: Api) -> bool:
    if not re.fullmatch(r"[\w-]+", api.token):
        return False  # the file is missing or damaged
    try:
        api.look()
    except RemoteError as error:
        if error.code != "bad_token":
            raise
        return False
    return True
