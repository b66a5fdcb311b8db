"""Imports the files that somebody has uploaded, and reports on it as it goes."""

import io
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO

from django.db.models import QuerySet

from games.formats.reading.files import replay_file, unpacked_size
from games.formats.reading.nights import in_nights
from games.formats.reading.replay import Replay
from games.models import Player, Table
from games.services.errors import InvalidError
from games.services.history.archive import GAMES_PER_TRANSACTION
from games.services.history.importing import Imported, Importer

MAX_UPLOAD_MEGABYTES = 15  # about 20,000 hands
MOST_LISTED = 200

Files = Sequence[tuple[str, IO[bytes]]]
"""Each with its name."""


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    """Of the hands that were stored, known, refused and warned about."""
    refused: list[Replay] = field(default_factory=list)
    warned: list[Replay] = field(default_factory=list)
    """Here and in `refused`, only the first few."""
    tables: list[Table] = field(default_factory=list)
    progress: float = 0
    """How much of the files is read, from 0 to 1."""

    def add(self, hand: Imported) -> None:
        self.counts[hand.outcome] += 1
        self.counts["warned"] += bool(hand.replay.warnings)
        listed = self.refused if hand.replay.error else self.warned
        if (hand.replay.error or hand.replay.warnings) and len(listed) < MOST_LISTED:
            listed.append(hand.replay)


def import_files(
    files: Files,
    *,
    owner: Player,
    is_private: bool = True,
    among: QuerySet[Table] | None = None,
    on_table: Callable[[Table], object] | None = None,
    megabytes: int = MAX_UPLOAD_MEGABYTES,
    by_night: bool = False,
    batch_size: int = GAMES_PER_TRANSACTION,
) -> Iterator[Report]:
    """Refuses too large an upload at once. Otherwise each step of the result stores one batch.

    The last report has a `progress` of 1. `by_night` gives every night a table, as a Poker Now log
    always has. `Importer` explains the other arguments.
    """
    if not files:
        raise InvalidError("Choose a file to import.")
    if sum(unpacked_size(file) for _, file in files) > megabytes * 2**20:
        raise InvalidError(f"An upload has at most {megabytes} MB, once any zip is unpacked.")
    name = files[0][0] + (f" and {len(files) - 1} more" if len(files) > 1 else "")
    importer = Importer(name, host=owner, is_private=is_private, among=among, on_table=on_table)
    return _reports(importer, files, by_night, batch_size)


def _reports(importer: Importer, files: Files, by_night: bool, batch_size: int) -> Iterator[Report]:
    sizes = [file.seek(0, io.SEEK_END) for _, file in files]
    report, read_so_far = Report(), deque[float]()  # the importer reads ahead of what it stores

    def replays() -> Iterator[Replay]:
        done, total = 0, sum(sizes) + 1
        for (name, file), size in zip(files, sizes, strict=True):
            for replay in replay_file(file, name):
                read_so_far.append((done + (size if file.closed else file.tell())) / total)
                yield replay
            done += size

    hands = importer.store(in_nights(replays()) if by_night else replays(), batch_size)
    for count, hand in enumerate(hands, start=1):
        report.add(hand)
        report.progress = max(report.progress, read_so_far.popleft())
        if count % batch_size == 0:
            report.tables = list(importer.tables.values())
            yield report
    report.tables, report.progress = list(importer.tables.values()), 1
    yield report
