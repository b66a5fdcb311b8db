"""What `play` and `arena` are asked for: a table's settings as flags, and the games to play."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import CommandError, CommandParser

from games.bots import bot_for, play_game
from games.engine import ClassicRules, Game, PokerError, Rules, Table
from games.house_rules import is_file, offer_rules
from games.management.base import amount, whole_number
from games.models import Table as TableRow
from games.models.declaration import Place
from games.models.settings import SETTINGS, settings_in
from games.services.tables.creation import starting_bots
from games.services.tables.settings import Draft, draft_table


@dataclass(frozen=True)
class Plan:
    draft: Draft
    strategy: str
    games: Iterator[Game]
    """Each is played when it is asked for, so that a run of any length needs little memory."""
    count: int


def add_setting_flags(parser: CommandParser, place: Place) -> None:
    add = parser.add_argument_group("the table").add_argument
    for name, each in settings_in(place).items():
        shared: dict[str, Any] = {"dest": name, "help": each.description}
        if name == "rules":
            shared["help"] += " House rules are named as file.py:Class."
        if each.type is bool:
            add(each.flag, action="store_const", const=True, **shared)
        elif each.type is float:
            add(each.flag, type=amount, metavar="N", **shared)
        elif each.type is int:
            add(each.flag, type=whole_number, metavar="N", **shared)
        else:
            add(each.flag, type=each.type, **shared)


def settings_given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in SETTINGS if options.get(name) is not None}


def terminal_draft(**chosen: Any) -> Draft:
    if is_file(chosen.get("rules", "")):
        chosen["rules"] = offer_rules(chosen["rules"])
    return draft_table(origin=TableRow.Origin.TERMINAL, **chosen)


def plan_bots(draft: Draft, seed: int | None) -> Plan:
    row, rules = draft.table, draft.table.engine_rules()
    assert row.n_games, "a run must end"
    table = Table(rules, starting_bots(draft), row.n_games, levels=row.levels)

    def games() -> Iterator[Game]:
        random = None if seed is None else Random(seed)
        bots = {player.seat: bot_for(rules, row.threshold) for player in table.players}
        while not table.ending:
            game = table.next_game(rules.shuffled_deck(random))
            play_game(game, bots)
            yield game

    return Plan(draft, "standard", games(), row.n_games)


def plan_script(path: str, variant: type[Rules] = ClassicRules) -> Plan:
    """Makes a dry run first, so that a script with a mistake prints and stores no game."""
    # These bring in pydantic, which a table of bots need not wait for.
    from games.formats.script import play_script, read_script

    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            content = read_script(file)
        rehearsal = play_script(content, variant)
        first = next(rehearsal)
        count = 1 + sum(1 for _ in rehearsal)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    except PokerError as error:
        raise CommandError(f"{path}: {error}") from None

    chip = first.rules.chip
    draft = terminal_draft(
        name="Scripted table",
        rules=variant.name,
        n_player=len(first.players),
        n_games=first.number + count - 1,
        chip_size=chip.dollars(1),
        money=chip.dollars(max(player.money_before for player in first.players)),
    )
    return Plan(draft, "script", play_script(content, variant), count)
