"""Python keeps one module of each name, so one bot could get another's helpers.py unnoticed."""

from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path

from games.bots.errors import BotError
from games.bots.loading import Recipe


class NamesakeGuard:
    """For `sys.meta_path`. It finds nothing, but refuses a name that two bots' folders have."""

    def __init__(self, recipes: Sequence[Recipe]) -> None:
        self._folders = sorted({Path(each.path).resolve().parent for each in recipes if each.path})

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if len(self._folders) < 2:
            return
        stem = name.replace(".", "/")
        files = [
            str(file)
            for folder in self._folders
            for file in (folder / stem / "__init__.py", folder / f"{stem}.py")
            if file.is_file()
        ]
        if len(files) > 1 and (spec := PathFinder.find_spec(name, path)) and spec.origin in files:
            raise BotError(f"{' and '.join(files)} would be one module. Give each its own name")
