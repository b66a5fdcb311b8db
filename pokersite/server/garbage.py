"""Runs Python's garbage collector in short pauses, since every table waits for it.

Python collects when the number of objects has grown. Steps replace objects and add none, so the
new objects of every table would pile up, and then take tens of milliseconds to look through.
"""

import asyncio
import gc
import sys

SECONDS_BETWEEN_COLLECTIONS = 0.2
COLLECTIONS_BETWEEN_MEASURES = 25
# Looking through all objects is a long pause, so it waits until their memory has doubled.
GROWTH_BEFORE_FULL_COLLECTION, FEW_BLOCKS = 2, 25_000
MOST_MEASURES = 180  # a quarter of an hour, since the count of blocks misses large buffers

_NEVER = 2**31 - 1
_THRESHOLDS = 2000, 5, _NEVER


async def collect_garbage() -> None:
    gc.freeze()  # the modules are no garbage
    gc.set_threshold(*_THRESHOLDS)
    frozen = sys.getallocatedblocks()
    while True:
        await _collect_young_until_memory_grows(frozen)
        gc.collect()


async def _collect_young_until_memory_grows(frozen: int) -> None:
    least = sys.getallocatedblocks() - frozen
    for _ in range(MOST_MEASURES):
        for _ in range(COLLECTIONS_BETWEEN_MEASURES):
            await asyncio.sleep(SECONDS_BETWEEN_COLLECTIONS)
            gc.collect(generation=1)
        in_use = sys.getallocatedblocks() - frozen
        least = min(least, in_use)  # a crowd may have left
        if in_use > GROWTH_BEFORE_FULL_COLLECTION * max(least, FEW_BLOCKS):
            return
