import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from pokersite.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def memory(monkeypatch):
    """The test says how much memory is in use, and nothing else collects garbage meanwhile."""
    memory, thresholds = SimpleNamespace(blocks=500_000), gc.get_threshold()
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: memory.blocks))
    monkeypatch.setattr(garbage, "SECONDS_BETWEEN_COLLECTIONS", 0)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    gc.disable()
    yield memory
    gc.enable()
    gc.set_threshold(*thresholds)


async def some_collections():
    for _ in range(2 * garbage.COLLECTIONS_BETWEEN_MEASURES):
        await asyncio.sleep(0)


def test_new_garbage_goes_soon_and_old_garbage_once_memory_has_doubled(memory):
    async def watch():
        collector = asyncio.create_task(garbage.collect_garbage())
        kept = Cycle()
        new, old = weakref.ref(Cycle()), weakref.ref(kept)
        await some_collections()
        assert new() is None
        memory.blocks = 600_000
        await some_collections()
        del kept
        for blocks, is_gone in (690_000, False), (560_000, False), (630_000, True):
            memory.blocks = blocks
            await some_collections()
            assert (old() is None) == is_gone
        collector.cancel()

    asyncio.run(watch())


def test_old_garbage_goes_in_the_end_though_memory_seems_not_to_grow(memory, monkeypatch):
    monkeypatch.setattr(garbage, "MOST_MEASURES", 3)

    async def watch():
        collector = asyncio.create_task(garbage.collect_garbage())
        old = weakref.ref(kept := Cycle())
        await some_collections()
        del kept
        await some_collections()
        assert old() is None
        collector.cancel()

    asyncio.run(watch())
