"""Runs slow work in child processes, since on a thread it would share the dealer's interpreter.

A job and its result are pickled, and Django is not set up in the child.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Semaphore, Thread
from typing import Any, TypeVar

T = TypeVar("T")

_PROCESSES = multiprocessing.get_context("spawn")  # forking is unsafe beside threads
NICENESS = 5  # on a single core, the dealer goes first


class Workers:
    """Processes that start when they are needed, and stay for the next job.

    Unlike `ProcessPoolExecutor`, this can kill a job that hangs and leave the others running.
    """

    def __init__(self, at_once: int, *, are_reused: bool = True) -> None:
        self._places, self._are_reused = Semaphore(at_once), are_reused
        self._idle: list[_Worker] = []

    def submit(self, job: Callable[[], T], seconds: float) -> Future[T]:
        """The future raises what the job raised, or `TimeoutError` if it ran for too long."""
        future: Future[T] = Future()
        Thread(target=self._run, args=(job, seconds, future), name="worker", daemon=True).start()
        return future

    def _run(self, job: Callable[[], T], seconds: float, future: Future[T]) -> None:
        with self._places:
            if not future.set_running_or_notify_cancel():
                return
            try:
                worker = self._take()
                result, error = worker.run(job, seconds)
                if self._are_reused:
                    self._idle.append(worker)
                else:
                    worker.kill()
            except Exception as failure:
                result, error = None, failure
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)

    def _take(self) -> "_Worker":
        with suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive():
                pass
            return worker
        return _Worker()


class _Worker:
    def __init__(self) -> None:
        self._jobs, other_end = _PROCESSES.Pipe()
        self._process = _PROCESSES.Process(target=_serve, args=(other_end,), daemon=True)
        with other_end:
            self._process.start()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run(self, job: Callable[[], Any], seconds: float) -> tuple[Any, Exception | None]:
        try:
            self._jobs.send(job)
            if not self._jobs.poll(seconds):
                raise TimeoutError(f"A worker gave no answer within {seconds:g} seconds")
            result, error = self._jobs.recv()
        except Exception:
            self.kill()
            raise
        return result, error

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(jobs: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops us
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if sys.platform != "win32":
        os.nice(NICENESS)
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                jobs.send((jobs.recv()(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback cannot be pickled
                jobs.send((None, error))


def _exit_with_parent() -> None:
    """Or a job that hangs would outlive a server that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


study = Workers(at_once=2)
"""For what a page waits for, such as a review. Bots have their own, so that no table waits too."""
