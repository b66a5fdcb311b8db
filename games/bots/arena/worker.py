"""A process that plays blocks, so that a bot that hangs or crashes cannot stop the command."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager, suppress
from ctypes import Array, c_longlong
from itertools import count
from multiprocessing.connection import Connection
from typing import cast

from games.bots.arena.block import Outcome, play_block
from games.bots.arena.match import Match
from games.bots.arena.own_modules import OWN_MODULES
from games.bots.arena.referee import NOBODY, Call, Fault, StoppedByFaultError
from games.bots.errors import BotError, trace_of_stack

SECONDS_TO_ANSWER = 1

# Not forked: that is unsafe beside threads, and would keep this process's hash seed.
_PROCESSES = multiprocessing.get_context("spawn")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # or the order of a bot's sets would differ from worker to worker
    "OMP_NUM_THREADS": "1",  # every core has a worker already
    "PYTHONSAFEPATH": "1",  # or a bot called signal.py, in this folder, would stop Python starting
}


class Worker:
    def __init__(self, match: Match) -> None:
        self.deals: range | None = None
        """The block that it is playing."""
        self._match = match
        self._fatal: dict[Call, Fault] = {}
        self._start()

    def _start(self) -> None:
        self._call, self._seconds_in_call = Call(0, 0, NOBODY, 0), 0.0
        self._pulse = _PROCESSES.RawArray(c_longlong, self._call)
        self.connection, for_blocks = _PROCESSES.Pipe()
        self._questions, for_questions = _PROCESSES.Pipe()
        self._process = _PROCESSES.Process(
            target=_work, args=(self._match, self._pulse, for_blocks, for_questions)
        )
        with _child_environment(), for_blocks, for_questions:
            self._process.start()

    def play(self, deals: range) -> None:
        if deals != self.deals:
            self.deals, self._fatal = deals, {}
        with suppress(OSError):  # if it has died, `outcome` says so
            self.connection.send((deals, self._fatal))

    def outcome(self, seconds_passed: float, timeout: float) -> Outcome | None:
        """None while it is still playing."""
        if self.connection.poll():
            try:
                return cast(Outcome, self.connection.recv())
            except (EOFError, OSError):
                return self._crash()
        call = Call(*self._pulse)
        self._seconds_in_call = self._seconds_in_call + seconds_passed if call == self._call else 0
        self._call = call
        if call.bot == NOBODY or self._seconds_in_call < timeout:
            return None
        problem = f"did not answer within {timeout:g} s, which --timeout sets"
        return self._fold_or_stop(Fault(call, problem, self._current_traceback()))

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()
        self._questions.close()

    def _crash(self) -> Outcome | None:
        self._process.join(SECONDS_TO_ANSWER)
        call, status = Call(*self._pulse), self._process.exitcode
        if call.bot == NOBODY:
            raise BotError(f"a worker ended with status {status}, outside any bot's turn")
        return self._fold_or_stop(Fault(call, f"ended its process, with status {status}"))

    def _current_traceback(self) -> str:
        with suppress(EOFError, OSError):
            self._questions.send(None)
            if self._questions.poll(SECONDS_TO_ANSWER):
                return str(self._questions.recv())
        return "There is no traceback: it is in one long operation that Python cannot break into.\n"

    def _fold_or_stop(self, fault: Fault) -> Outcome | None:
        """Plays the block again in a new process, where the bot folds at the call that failed.

        A league never does, since one bot that always hangs would keep the whole class waiting.
        """
        may_fold = self._match.folds_on_fault and not self._match.is_league
        if not (may_fold and fault.can_be_folded and self.deals):
            self._process.kill()
            return StoppedByFaultError(fault)
        self.stop()
        self._start()
        self._fatal[fault.call] = fault
        self.play(self.deals)
        return None


@contextmanager
def _child_environment() -> Iterator[None]:
    """Ctrl-C reaches every process in the terminal, and is for the parent alone."""
    added = {name: value for name, value in _ENVIRONMENT.items() if name not in os.environ}
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(added)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        for name in added:
            del os.environ[name]


def _work(
    match: Match, shared: "Array[c_longlong]", blocks: Connection, questions: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass this on to a child
    _divert_printing(match)
    OWN_MODULES.install(match.recipes)
    threading.Thread(target=_send_tracebacks, args=(questions,), daemon=True).start()
    pulse = cast(MutableSequence[int], memoryview(shared).cast("B").cast("q"))  # quicker to write
    with suppress(EOFError, ConnectionError):
        for played in count():
            deals, fatal = blocks.recv()
            outcome = play_block(match, deals, pulse, fatal, is_first=not played)
            sys.stdout.flush()
            blocks.send(outcome)


def _divert_printing(match: Match) -> None:
    """What a bot prints must not mix with the results. A whole class's would also bury them."""
    if match.is_league and sum(bool(recipe.path) for recipe in match.recipes) > 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    else:
        os.dup2(2, 1)
        sys.stdout = sys.stderr


def _send_tracebacks(questions: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            questions.recv()
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            questions.send(trace_of_stack(traceback.extract_stack(frame)))
    os._exit(1)  # the parent was killed, and a hung bot would run for ever
