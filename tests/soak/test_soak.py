import asyncio
import shutil

import pytest

from tests.soak import kills, memory
from tests.soak.doctoring import unnoticed_falsehoods
from tests.soak.faults import KILL, KILL_AT_START
from tests.soak.memory import MARGIN, Sample, growth
from tests.soak.rig import on_sqlite


@pytest.mark.long
def test_kills_lose_nothing_and_a_doctored_history_is_found_out(tmp_path, migrated_folder):
    shutil.copytree(migrated_folder, tmp_path / "server")
    with on_sqlite(tmp_path) as rig:
        outcome = asyncio.run(kills.soak(rig, kills=5, **kills.SHORT_RUN))
    assert outcome.problems == []
    assert outcome.faults.counts == {KILL: 4, KILL_AT_START: 1}
    assert unnoticed_falsehoods(outcome.tables) == []


@pytest.mark.long
def test_sockets_that_come_and_go_leave_nothing_behind(tmp_path, migrated_folder):
    shutil.copytree(migrated_folder, tmp_path / "server")
    rows = []
    with on_sqlite(tmp_path, POKERSITE_RATE_LIMITS="on") as rig:
        run = memory.soak(rig.servers[0], seed=1, games=30, connections=80, show=rows.append)
        assert asyncio.run(run) == []
    assert rows[-1].split()[:2] == ["30", "80"]


@pytest.mark.parametrize("name", Sample._fields)
def test_only_growth_after_the_warm_up_and_beyond_the_margin_fails(name):
    cold, warm = Sample(1, 1, 1), Sample(100, 100, 100)

    def complaints(grown_by):
        return list(growth([cold, warm, warm, warm, warm._replace(**{name: 100 + grown_by}), warm]))

    assert complaints(getattr(MARGIN, name)) == []
    (complaint,) = complaints(getattr(MARGIN, name) + 1)
    assert name in complaint
