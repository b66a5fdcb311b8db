"""The two things that `play` can play: a table of bots, or a script."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from django.core.management import CommandError

from games.bots import bot_for, play_game
from games.engine import Game, PokerError, Rules, Table
from games.models import Table as TableRow
from games.services.tables.creation import new_table_row, starting_bots
from games.services.tables.settings import TerminalSettings


@dataclass(frozen=True)
class Plan:
    settings: TerminalSettings
    strategy: str
    games: Iterator[Game]
    """Each is played when it is asked for, so that a run of any length needs little memory."""
    count: int


def rules_of(settings: TerminalSettings) -> Rules:
    return new_table_row(settings=settings, origin=TableRow.Origin.TERMINAL).engine_rules()


def plan_bots(settings: TerminalSettings, seed: int | None) -> Plan:
    def games() -> Iterator[Game]:
        random = None if seed is None else Random(seed)
        row = new_table_row(settings=settings, origin=TableRow.Origin.TERMINAL)
        rules = row.engine_rules()
        table = Table(rules, starting_bots(settings), settings.n_games, levels=row.levels)
        bots = {player.seat: bot_for(rules, settings.threshold) for player in table.players}
        while not table.ending:
            game = table.next_game(rules.shuffled_deck(random))
            play_game(game, bots)
            yield game

    return Plan(settings, "standard", games(), settings.n_games)


def plan_script(path: str) -> Plan:
    """Plays the script once unseen, so that a fault anywhere in it prints and stores nothing."""
    # These bring in pydantic, which a table of bots need not wait for.
    from games.formats.script import play_script, read_script

    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            content = read_script(file)
        rehearsal = play_script(content)
        first = next(rehearsal)
        count = 1 + sum(1 for _ in rehearsal)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    except PokerError as error:
        raise CommandError(f"{path}: {error}") from None

    settings = TerminalSettings(
        name="Scripted table",
        n_player=len(first.players),
        n_games=first.number + count - 1,
        money=max(player.money_before for player in first.players),
    )
    return Plan(settings, "script", play_script(content), count)
