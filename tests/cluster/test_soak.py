import asyncio

import pytest

from tests.soak import kills
from tests.soak.faults import KILL
from tests.soak.rig import on_cluster

pytestmark = pytest.mark.cluster


def test_kills_and_crashes_of_postgres_and_redis_lose_nothing(tmp_path):
    with on_cluster(tmp_path, n_servers=2) as rig:
        outcome = asyncio.run(kills.soak(rig, kills=2, restarts=2, **kills.SHORT_RUN))
    assert outcome.problems == []
    assert outcome.faults.counts == {KILL: 2, "crash of Postgres": 1, "crash of Redis": 1}
