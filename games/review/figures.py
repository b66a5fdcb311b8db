"""What one game adds to each of its players' figures. docs/reviewing.md defines them.

All of it is public: nothing here follows from a hand that a watcher could not see.
"""

from games.engine import ActionKind, GameRecord, HoldemSetup, PlayerRecord
from games.review.all_ins import all_in_of

Figures = dict[str, float]
"""By the names of a `Tally`'s fields."""

_AGGRESSIVE = (ActionKind.BET, ActionKind.RAISE)


def figures_of(game: GameRecord, *, open_cards: bool) -> dict[int, Figures]:
    """By seat."""
    figures = {player.seat: _results(game, player, open_cards) for player in game.players}
    if isinstance(game.setup, HoldemSetup):
        for seat, each in figures.items():
            each |= _style(game, seat)
        # Copies of a game differ in the folded cards that they have, and must give the same stats.
        if all_in := all_in_of(game, sees_folded=False):
            for seat, luck in all_in.luck.items():
                figures[seat] |= {"all_ins": 1, "luck_cents": _cents(game, luck)}
    return figures


def _results(game: GameRecord, player: PlayerRecord, open_cards: bool) -> Figures:
    figures: Figures = {"games": 1, "wins": player.has_won}
    # An imported game that breaks off moves nobody's money, or the pot would count as lost.
    if game.knows_every_result:
        figures["net_cents"] = _cents(game, player.net)
    if game.had_showdown and not player.has_folded:
        figures |= {"showdowns": 1, "showdowns_won": player.has_won}
        if player.hand and len(game.board) == 5 and (open_cards or not _has_mucked(game, player)):
            figures[f"rank_{player.hand.rank}"] = 1
    return figures


def _has_mucked(game: GameRecord, player: PlayerRecord) -> bool:
    """Not `has_shown`, which can still change after the game has been counted."""
    actions = game.rounds[-1].actions
    return any(each.seat == player.seat and each.kind == ActionKind.MUCK for each in actions)


def _style(game: GameRecord, seat: int) -> Figures:
    pre_flop, *later_rounds = (
        [each.kind for each in round_.actions if each.seat == seat] for round_ in game.rounds
    )
    later = [kind for kinds in later_rounds for kind in kinds]
    has_raised = any(kind in _AGGRESSIVE for kind in pre_flop)
    return {
        "pre_flop_turns": any(kind.is_decision for kind in pre_flop),
        "pre_flop_entries": has_raised or ActionKind.CALL in pre_flop,
        "pre_flop_raises": has_raised,
        "later_bets": sum(kind in _AGGRESSIVE for kind in later),
        "later_calls": later.count(ActionKind.CALL),
    }


def _cents(game: GameRecord, amount: float) -> float:
    return amount if game.is_in_cents else 100 * amount
