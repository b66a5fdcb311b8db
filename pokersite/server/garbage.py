"""Runs Python's garbage collector in short pauses, since every table waits for it.

Python collects when the number of objects has grown. Steps replace objects and add none, so the
new objects of every table would pile up, and then take tens of milliseconds to look through.
"""

import asyncio
import gc
import sys

SECONDS_BETWEEN_COLLECTIONS = 0.2
COLLECTIONS_BETWEEN_MEASURES = 25
# Looking through all objects is a long pause, so it waits until memory has grown by this factor.
GROWTH_BEFORE_FULL_COLLECTION = 2

_NEVER = 2**31 - 1
_THRESHOLDS = 2000, 5, _NEVER


async def collect_garbage() -> None:
    gc.freeze()  # the modules are no garbage
    gc.set_threshold(*_THRESHOLDS)
    in_use = sys.getallocatedblocks()
    while True:
        for _ in range(COLLECTIONS_BETWEEN_MEASURES):
            await asyncio.sleep(SECONDS_BETWEEN_COLLECTIONS)
            gc.collect(generation=1)
        if (now := sys.getallocatedblocks()) > GROWTH_BEFORE_FULL_COLLECTION * in_use:
            gc.collect()
            in_use = sys.getallocatedblocks()
        else:
            in_use = min(in_use, now)  # a crowd may have left
