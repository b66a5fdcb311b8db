"""Arena runs, played in the test's own process and saved."""

from dataclasses import replace

from games.bots.arena.block import play_block
from games.bots.arena.match import Match
from games.bots.arena.scoreboard import Scoreboard
from games.bots.loading import find_strategy
from games.engine import ClassicRules, HoldemRules, Stakes
from games.services.history.arena import save_run

CLASSIC = ClassicRules()
HOLDEM = HoldemRules(Stakes(2, 5, ante=1))


def played(*strategies, rules=CLASSIC, blocks=4, block=5, seed=1):
    match = Match(
        recipes=[find_strategy(typed, rules) for typed in strategies],
        rules=rules,
        money=50,
        seed=seed,
        block=block,
        keeps_highlights=True,
    )
    scores = Scoreboard(match)
    for first in range(1, blocks * block + 1, block):
        scores.add(play_block(match, range(first, first + block)))
    return scores.report()


def saved(*strategies, rules=CLASSIC, changes=None, **options):
    """The report, with any changes, and its stored run."""
    report = replace(played(*strategies, rules=rules, **options), **changes or {})
    return report, save_run(report=report)
