"""Finds house rules by what was typed on the command line: `file.py:Class`, or `file.py`."""

import sys
from contextlib import redirect_stdout
from functools import cache, partial
from types import ModuleType

from games.engine import VARIANTS, Rules
from games.house_rules.declaration import outline_for
from games.house_rules.guard import Guard
from games.house_rules.outline import outline_of, pickled_as
from games.user_code import CodeError, UserFile, classes_in

SECONDS_TO_LOAD = 30


def is_file(typed: str) -> bool:
    return ":" in typed or typed.lower().endswith(".py")


def load_rules(typed: str) -> type[Rules]:
    """Runs the file. Never pass it anything that a visitor, an upload or a server has sent."""
    path, _, name = typed.rpartition(":")
    if typed.lower().endswith(".py"):
        path, name = typed, ""
    elif not (path and name.isidentifier()):
        raise CodeError(f"name house rules by file and class, as in my.py:MyRules, not {typed}")
    file = UserFile.read(path)
    return _variant(file, name or _only_rules_in(file))


def offer_rules(typed: str) -> str:
    """Loads house rules, and adds them to `VARIANTS`. Returns their name there."""
    variant = load_rules(typed)
    offered = outline_of(VARIANTS.setdefault(variant.name, variant))
    outline = outline_of(variant)
    if not (offered and outline and offered.fingerprint == outline.fingerprint):
        raise CodeError(f"two games are called {variant.name}. Rename the class in {typed}")
    return variant.name


@cache
def _module(file: UserFile) -> ModuleType:
    with redirect_stdout(sys.stderr):  # standard output is for a command's results
        return Guard(file, "").call(file.run, seconds=SECONDS_TO_LOAD)


def _only_rules_in(file: UserFile) -> str:
    names = [name for name, each in classes_in(_module(file)).items() if issubclass(each, Rules)]
    if not names:
        raise CodeError(f"{file.path} has no subclass of ClassicRules or HoldemRules")
    if len(names) > 1:
        choose = f"Name one, as in {file.path}:{names[0]}"
        raise CodeError(f"{file.path} has {', '.join(names)}. {choose}")
    return names[0]


@cache
def _variant(file: UserFile, name: str) -> type[Rules]:
    theirs = file.class_in(_module(file), name, Rules, "ClassicRules or HoldemRules")
    outline, guard = outline_for(theirs, name, file), Guard(file, name)
    variant = outline.subclass_of(
        (theirs,),
        guard=guard,
        __reduce__=pickled_as(partial(_variant, file, name)),
        **guard.methods(theirs, outline.own),
    )
    guard.call(variant)  # a table must not be the first to find that they cannot be made
    return variant
