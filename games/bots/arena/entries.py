"""Who is in a run: built-in bots, files, and folders of files as a class hands them in."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from games.bots.arena.match import unique_names
from games.bots.arena.referee import Fault
from games.bots.arena.report import Disqualified
from games.bots.built_in import BUILT_INS
from games.bots.errors import BotError
from games.bots.loading import Recipe, is_file_alone, parse_strategy
from games.engine import Rules
from games.house_rules import outline_of

MOST_BOTS = 200
LONGEST_REASON = 300
BYTES_SEARCHED_FOR_IMPORTS = 100_000

_CLUTTER = re.compile(r"\.|__\w+__|__MACOSX")  # made by tools, and not by a student


class Entries:
    """Reads and compiles the files, but runs none of them."""

    def __init__(self, typed: Sequence[str], rules: Rules, *, is_league: bool = False) -> None:
        self.arguments: list[str] = []
        """As they were typed, but a folder always ends in a slash."""
        self.left_out: list[str] = []
        """Whatever else is in a folder, so that nobody's work goes missing unnoticed."""
        self.disqualified: list[Disqualified] = []
        found = [parse_strategy(each, rules) for word in typed for each in self._expand(word)]
        self.is_league = (
            is_league
            or len(found) > rules.max_players()
            or any(is_file_alone(each.typed) for each in found)
        )
        self._imported = _imported_by(each.path for each in found if each.path)
        if outline := outline_of(rules):  # house rules may lie among the bots
            self._imported.add(Path(outline.file).stem)
        helpers = sum(Path(each.path).stem in self._imported for each in found if each.path)
        if len(found) < 2 or len(found) - helpers > MOST_BOTS:
            raise BotError(f"name 2 to {MOST_BOTS} strategies, not {len(found) - helpers:,}")
        self.recipes = self._read(found) if self.is_league else [each.read() for each in found]
        """The bots that are still in."""

    def drop(self, recipe: Recipe, fault: Fault) -> None:
        """Disqualifies a bot, unless its file turns out to be a module for other bots."""
        self.recipes.remove(recipe)
        if fault.has_no_strategy and Path(recipe.path).stem in self._imported:
            self.left_out.append(Path(recipe.path).name)
        else:
            self._disqualify(recipe, fault.as_reason(recipe.path))

    def _expand(self, word: str) -> list[str]:
        if word in BUILT_INS or not _is_folder(word):
            self.arguments.append(word)
            return [word]
        try:
            paths = [each for each in Path(word).iterdir() if not _CLUTTER.match(each.name)]
        except OSError as error:
            raise BotError(f"cannot read {word}: {error.strerror}") from None
        paths.sort(key=lambda each: (each.name.casefold(), each.name))
        is_code = {each: is_file_alone(each.name) and each.is_file() for each in paths}
        if not any(is_code.values()):
            raise BotError(f"{word} has no .py file. The folders in it are not searched")
        self.arguments.append(word.rstrip(os.sep) + os.sep)
        self.left_out += [each.name for each in paths if not is_code[each]]
        return [str(each) for each in paths if is_code[each]]

    def _read(self, found: Sequence[Recipe]) -> list[Recipe]:
        recipes = []
        for recipe, name in zip(found, unique_names([each.name for each in found]), strict=True):
            try:
                recipes.append(replace(recipe, name=name).read())
            except BotError as error:
                if not Path(recipe.path).exists():  # a slip of whoever typed it, and not of a bot
                    raise
                self._disqualify(replace(recipe, name=name), str(error))
        return recipes

    def _disqualify(self, recipe: Recipe, reason: str) -> None:
        """A reason gets published, and a folder's name can say who owns the machine."""
        file = Path(recipe.path)
        reason = _without(file.resolve().parent, reason).replace(recipe.path, file.name)
        reason = _without(Path.home(), reason)
        if len(reason) > LONGEST_REASON:
            reason = f"{reason[: LONGEST_REASON - 1]}…"
        self.disqualified.append(Disqualified(recipe.name, reason, recipe.typed))
        self.disqualified.sort(key=lambda each: each.name.casefold())


def _is_folder(word: str) -> bool:
    """A path that names no file is meant as a folder, even if there is no such folder."""
    is_path = "/" in word or os.sep in word
    names_file = is_file_alone(word) or ":" in Path(word).name
    return bool(word) and (Path(word).is_dir() or (is_path and not names_file))


def _without(folder: Path, text: str) -> str:
    return text.replace(f"{folder}{os.sep}", "") if folder.name else text


def _imported_by(paths: Iterable[str]) -> set[str]:
    """The words on the files' import lines. A file with a syntax error has its imports too."""
    words: set[str] = set()
    for path in paths:
        with suppress(OSError), Path(path).open("rb") as file:
            text = file.read(BYTES_SEARCHED_FOR_IMPORTS).decode(errors="ignore").replace("\0", "")
            for line in re.findall(r"\bfrom +(\w+)[\w.]* +import\b.*|\bimport +(.+)", text):
                words.update(re.findall(r"\w+", " ".join(line)))
    return words - sys.stdlib_module_names
