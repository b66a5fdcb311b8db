"""A checksum in a backup's header, since SQLite itself cannot tell that a value has rotted.

It takes the two fields that SQLite leaves to applications. One has the checksum of the pages. The
other has that of SQLite's own counters, so a file that SQLite has changed since is simply unsealed.
"""

import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

HEADER_SIZE = 100
_COUNTERS, _USER_VERSION, _APPLICATION_ID = slice(16, 60), slice(60, 64), slice(68, 72)


def seal(path: Path) -> None:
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
    if sys.platform == "darwin":  # where that goes only as far as the drive's own cache
        import fcntl

        with suppress(OSError):  # a network disk cannot do more
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def is_seal_broken(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
        is_sealed = header[_APPLICATION_ID] == zlib.crc32(header[_COUNTERS]).to_bytes(4)
        return is_sealed and header[_USER_VERSION] != _checksum_of_rest(file)


def _checksum_of_rest(file: IO[bytes]) -> bytes:
    checksum = 0
    while block := file.read(2**20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
