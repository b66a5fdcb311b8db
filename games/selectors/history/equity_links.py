"""Links that open each step of a replay in the equity calculator."""

from collections.abc import Sequence
from urllib.parse import urlencode

from games.engine import Cards, GameRecord
from games.review.equity import Matchup
from games.review.steps import Step


def equity_queries(game: GameRecord, steps: Sequence[Step]) -> list[list[str]]:
    """For each step, a query for each of its boards. `game` must be the viewer's copy.

    Once a single player is left, a step repeats the last one that had a contest.
    """
    found: list[list[str]] = []
    for now in (step.moment for step in steps):
        matchup = Matchup.of(game.rules, now.players.values(), now.round.boards, now.mucked)
        is_decided = found and len(matchup.hands) + matchup.strangers < 2
        found.append(
            found[-1] if is_decided else [_query(matchup, each) for each in matchup.boards]
        )
    return found


def _query(matchup: Matchup, board: Cards) -> str:
    hands = [_text(cards) for _, cards in matchup.hands] + ["random"] * matchup.strangers
    fields = {"hand": hands, "board": _text(board), "dead": _text(matchup.dead_on(board))}
    query = {"rules": matchup.rules.name} | {name: each for name, each in fields.items() if each}
    return urlencode(query, doseq=True)


def _text(cards: Cards) -> str:
    return "".join(map(str, cards))
