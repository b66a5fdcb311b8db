"""Keeps a checksum in a backup's header, because SQLite cannot detect a corrupted value.

SQLite leaves two header fields to applications. One gets the checksum of the pages, and the other
a checksum of SQLite's change counters. A file that SQLite has changed since the backup no longer
matches the second, and counts as having no checksum.
"""

import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

HEADER_SIZE = 100
_COUNTERS, _USER_VERSION, _APPLICATION_ID = slice(16, 60), slice(60, 64), slice(68, 72)


def add_checksum(path: Path) -> None:
    """Returns once the whole file is on disk."""
    with path.open("r+b") as file:
        header = bytearray(file.read(HEADER_SIZE))
        header[_APPLICATION_ID] = zlib.crc32(header[_COUNTERS]).to_bytes(4)
        header[_USER_VERSION] = _checksum_of_rest(file)
        file.seek(0)
        file.write(header)
        file.flush()
        sync(file.fileno())


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # a network disk cannot do more
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def has_wrong_checksum(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
        has_checksum = header[_APPLICATION_ID] == zlib.crc32(header[_COUNTERS]).to_bytes(4)
        return has_checksum and header[_USER_VERSION] != _checksum_of_rest(file)


def _checksum_of_rest(file: IO[bytes]) -> bytes:
    checksum = 0
    while block := file.read(2**20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
