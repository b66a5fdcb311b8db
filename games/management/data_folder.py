"""Makes the data folder, and keeps it private: it holds hidden cards and sessions."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

BACKUPS = "backups"
_OUR_FILES = ("pokersite.sqlite3*", "secret_key*", "server.lock", "setup.lock", BACKUPS)
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def make_data_folder() -> Path:
    folder = Path(settings.DATA_DIR)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "setup.lock").touch(mode=0o600)
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise _cannot_write(folder, reason) from None
    if not os.access(folder, os.W_OK):
        raise _cannot_write(folder, "Permission denied")
    if not settings.DATABASE_URL:
        # SQLite would make the file readable by all. The -wal and -shm files copy its mode.
        with suppress(FileExistsError):
            (folder / "pokersite.sqlite3").touch(mode=0o600, exist_ok=False)
    if os.name == "posix":
        _make_all_private(folder)
    return folder


def _make_all_private(folder: Path) -> None:
    with suppress(OSError):
        if folder.stat().st_mode & _OTHERS and not _is_shared(folder.resolve()):
            _make_private(folder)
    for pattern in _OUR_FILES:
        for path in folder.glob(pattern):
            with suppress(OSError):  # a -wal comes and goes, and some disks keep no permissions
                _make_private(path)


def _make_private(path: Path) -> None:
    status = path.stat()
    if status.st_uid == os.geteuid() and status.st_mode & _OTHERS:
        path.chmod(stat.S_IMODE(status.st_mode) & ~_OTHERS)


def _is_shared(folder: Path) -> bool:
    """Whether others may need the folder: /tmp, /srv, a home, or one that holds other things."""
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 (`Path.home` can raise)
    if folder.stat().st_mode & stat.S_ISVTX or len(folder.parts) < 3 or home.is_relative_to(folder):
        return True
    return any(
        each.is_dir() or each.lstat().st_uid != os.geteuid()
        for each in folder.iterdir()
        if each.name not in (BACKUPS, "lost+found")
    )


def _cannot_write(folder: Path, reason: str | None) -> CommandError:
    return CommandError(
        f"cannot write to the data folder {folder}: {reason}. "
        "Set POKERSITE_DATA_DIR to a folder that you can write to."
    )
