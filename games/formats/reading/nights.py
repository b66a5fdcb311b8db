"""Sorts hands into nights by their times, where their files do not."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from games.formats.reading.hand import Night
from games.formats.reading.replay import Replay

# Hands in one period, or in neighbouring ones, are of one night. So a night can pass midnight.
PERIOD_SECONDS = 3 * 60 * 60


def in_nights(replays: Iterable[Replay]) -> Iterator[Replay]:
    """A hand without a date is left as it is."""
    nights: dict[int, Night] = {}
    for replay in replays:
        if replay.night or not (at := replay.played_at):
            yield replay
            continue
        period = int(at.timestamp() // PERIOD_SECONDS)
        if period not in nights:
            near = nights.get(period - 1) or nights.get(period + 1)
            nights[period] = near or Night(f"Hands of {at.day} {at:%b %Y}")
        yield replace(replay, night=nights[period])
