"""Arena runs, played in the test's own process and saved."""

from dataclasses import replace

from games.bots.arena.match import Match
from games.bots.loading import find_strategy
from games.engine import ClassicRules, HoldemRules, Stakes
from games.services.history.arena import save_run
from tests.support.arena import report_from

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
    return report_from(match, blocks * block)


def saved(*strategies, rules=CLASSIC, changes=None, **options):
    """The report, with any changes, and its stored run."""
    report = replace(played(*strategies, rules=rules, **options), **changes or {})
    return report, save_run(report=report)
