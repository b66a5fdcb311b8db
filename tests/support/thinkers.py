"""Bots for the tests of worker processes, which must be able to import them without Django."""

import os
import time
from pathlib import Path

from games.bots import Strategy


class Quick(Strategy):
    def act(self, view):
        return view.stay("Thought over")


class Slow(Quick):
    """Leaves a file in its folder to say that it is thinking, and waits to be let go."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def act(self, view):
        (self.folder / f"{time.time_ns()}-{os.getpid()}.thinking").touch()
        while not (self.folder / "go").exists():
            time.sleep(0.02)
        return super().act(view)

    @property
    def thinkers(self):
        """The process of each turn that it has been given."""
        return [int(file.stem.split("-")[1]) for file in self.folder.glob("*.thinking")]

    def let_go(self):
        (self.folder / "go").touch()


class Broken(Strategy):
    def act(self, view):
        raise ZeroDivisionError
