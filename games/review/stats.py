"""What one game adds to each of its players' stats.

Stats are public, so none may depend on a hand that a spectator could not see.
"""

from games.engine import ActionKind, GameRecord, PlayerRecord
from games.review.all_ins import all_in_of

Stats = dict[str, float]
"""Amounts to add, keyed by the names of a `Tally`'s fields."""

_AGGRESSIVE = (ActionKind.BET, ActionKind.RAISE)


def stats_of(game: GameRecord) -> dict[int, Stats]:
    """By seat."""
    stats = {player.seat: _results(game, player) for player in game.players}
    if game.rules.has_blinds:
        for seat, each in stats.items():
            each |= _betting_stats(game, seat)
        # Folded cards are ignored, so that every viewer's copy of a game gives the same stats.
        if all_in := all_in_of(game, sees_folded=False):
            for seat, luck in all_in.luck.items():
                stats[seat] |= {"all_ins": 1, "luck_cents": luck * game.chip.cents}
    return stats


def _results(game: GameRecord, player: PlayerRecord) -> Stats:
    stats: Stats = {"games": 1, "wins": player.has_won}
    # An imported game that breaks off moves nobody's money, or the pot would count as lost.
    if game.knows_every_result:
        stats["net_cents"] = player.net * game.chip.cents
    if game.had_showdown and not player.has_folded:
        stats |= {"showdowns": 1, "showdowns_won": player.has_won}
        was_seen = game.rules.open_cards or not _has_mucked(game, player)
        if player.hand and len(game.board) == 5 and was_seen:
            stats[f"rank_{player.hand.rank}"] = 1
    return stats


def _has_mucked(game: GameRecord, player: PlayerRecord) -> bool:
    """`has_shown` will not do: a player may still show after the game has been counted."""
    actions = game.rounds[-1].actions
    return any(each.seat == player.seat and each.kind == ActionKind.MUCK for each in actions)


def _betting_stats(game: GameRecord, seat: int) -> Stats:
    pre_flop, *later_rounds = (
        [each.kind for each in round_.actions if each.seat == seat] for round_ in game.rounds
    )
    later = [kind for kinds in later_rounds for kind in kinds]
    has_raised = any(kind in _AGGRESSIVE for kind in pre_flop)
    return {
        "preflop_hands": any(kind.is_decision for kind in pre_flop),
        "vpip_hands": has_raised or ActionKind.CALL in pre_flop,
        "pfr_hands": has_raised,
        "postflop_bets": sum(kind in _AGGRESSIVE for kind in later),
        "postflop_calls": later.count(ActionKind.CALL),
    }
