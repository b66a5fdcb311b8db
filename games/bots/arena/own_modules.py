"""Gives each bot its own copy of the modules that lie beside its file.

Python keeps one module of each name. Two bots that import helpers.py would share its variables, or
one would get the other's file. So a bot's modules are in `sys.modules` only while it is called.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from games.bots.loading import Recipe


class OwnModules:
    """A finder for `sys.meta_path`. Until it is installed, no bot has any module."""

    def __init__(self) -> None:
        self._folders: dict[int, str] = {}
        self._libraries: list[str] = []
        self._bot = -1
        self._names: set[str] = set()  # of the current bot's modules
        self._put_aside: dict[int, dict[str, ModuleType]] = {}

    def install(self, recipes: Sequence[Recipe]) -> None:
        files = {bot: Path(each.path).resolve() for bot, each in enumerate(recipes) if each.path}
        self._folders = {bot: str(file.parent) for bot, file in files.items()}
        self._libraries = [each for each in sys.path if each not in self._folders.values()]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def switch_to(self, bot: int) -> None:
        if self._names:
            loaded = self._names & sys.modules.keys()  # an import may have failed
            self._put_aside[self._bot] = {name: sys.modules.pop(name) for name in loaded}
            self._names = set()
        if bot in self._put_aside:
            sys.modules.update(self._put_aside[bot])
            self._names = set(self._put_aside.pop(bot))
        self._bot = bot

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        """Python's own modules and installed ones come first, even before a bot in random.py."""
        if name.partition(".")[0] not in self._names:
            if path or self._bot not in self._folders:
                return None
            if PathFinder.find_spec(name, self._libraries):
                return None
        if spec := PathFinder.find_spec(name, path or [self._folders[self._bot]]):
            self._names.add(name)
        return spec


OWN_MODULES = OwnModules()
