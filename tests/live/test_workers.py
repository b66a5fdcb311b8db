import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

from games.live.workers import Workers
from tests.support.site import PATIENCE, ROOT, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def is_running(pid):
    """An orphan that has ended may wait a while to be reaped."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.fixture
def run():
    workers = Workers(at_once=1)
    return lambda *job, seconds=PATIENCE: workers.submit(partial(*job), seconds).result()


def test_jobs_share_another_process_even_after_one_has_raised(run):
    worker = run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal") as raised:
        run(int, "seven")
    assert "Traceback" in raised.value.__notes__[0]
    assert run(os.getpid) == worker != os.getpid()


def test_a_worker_that_is_not_reused_ends_with_its_job():
    assert not is_running(Workers(at_once=1, are_reused=False).submit(os.getpid, PATIENCE).result())


def test_a_job_that_hangs_is_killed_and_the_next_one_runs(run):
    worker = run(os.getpid)
    with pytest.raises(TimeoutError):
        run(time.sleep, 600, seconds=0.01)
    assert not is_running(worker)
    assert run(abs, -7) == 7


def test_a_worker_that_died_is_replaced(run):
    with pytest.raises(EOFError):
        run(os._exit, 1)
    os.kill(worker := run(os.getpid), signal.SIGKILL)
    wait_until(lambda: not is_running(worker), "its end")
    assert run(abs, -7) == 7


def test_a_busy_worker_ends_when_the_server_is_killed():
    server = """if True:
        import functools, os, time
        from games.live.workers import study
        worker = study.submit(os.getpid, 30).result()
        study.submit(functools.partial(time.sleep, 600), 600)
        print(worker, flush=True)
        time.sleep(600)"""
    with subprocess.Popen([sys.executable, "-c", server], stdout=PIPE, cwd=ROOT) as process:
        worker = int(process.stdout.readline())
        assert is_running(worker)
        process.kill()
    wait_until(lambda: not is_running(worker), "its end")
