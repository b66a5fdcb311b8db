"""What one game adds to each of its players' stats.

Stats are public, so none may depend on a hand that a spectator could not see.
"""

from collections import defaultdict
from collections.abc import Iterable

from games.engine import ActionKind, GameRecord, PlayerRecord, RoundRecord
from games.review.all_ins import all_in_of

Stats = dict[str, float]
"""Amounts to add, keyed by the names of a `Tally`'s fields."""

_AGGRESSIVE = (ActionKind.BET, ActionKind.RAISE)


def stats_of(game: GameRecord) -> dict[int, Stats]:
    """By seat."""
    stats = {player.seat: _results(game, player) for player in game.players}
    # An imported game that breaks off moves nobody's money, or the pot would count as lost.
    if game.knows_every_result:
        for player in game.players:
            stats[player.seat]["net_cents"] = player.net * game.chip.cents
    if game.rules.has_blinds:
        pre_flop, later = _kinds_in(game.rounds[:1]), _kinds_in(game.rounds[1:])
        for seat, each in stats.items():
            each |= _betting_stats(pre_flop[seat], later[seat])
        # Folded cards are ignored, so that every viewer's copy of a game gives the same stats.
        if all_in := all_in_of(game, sees_folded=False):
            for seat, luck in all_in.luck.items():
                stats[seat] |= {"all_ins": 1, "luck_cents": luck * game.chip.cents}
    return stats


def _results(game: GameRecord, player: PlayerRecord) -> Stats:
    stats: Stats = {"games": 1, "wins": player.has_won}
    if game.had_showdown and not player.has_folded:
        stats |= {"showdowns": 1, "showdowns_won": player.has_won}
        was_seen = game.rules.open_cards or not _has_mucked(game, player)
        if player.hand and len(game.board) == game.rules.board_cards() and was_seen:
            stats[f"rank_{player.hand.rank}"] = 1
    return stats


def _has_mucked(game: GameRecord, player: PlayerRecord) -> bool:
    """`has_shown` will not do: a player may still show after the game has been counted."""
    actions = game.rounds[-1].actions
    return any(each.seat == player.seat and each.kind == ActionKind.MUCK for each in actions)


def _kinds_in(rounds: Iterable[RoundRecord]) -> dict[int, list[ActionKind]]:
    """By seat."""
    kinds = defaultdict(list)
    for round_ in rounds:
        for action in round_.actions:
            kinds[action.seat].append(action.kind)
    return kinds


def _betting_stats(pre_flop: list[ActionKind], later: list[ActionKind]) -> Stats:
    has_raised = any(map(pre_flop.count, _AGGRESSIVE))
    return {
        "preflop_hands": any(kind.is_decision for kind in pre_flop),
        "vpip_hands": has_raised or ActionKind.CALL in pre_flop,
        "pfr_hands": has_raised,
        "postflop_bets": sum(map(later.count, _AGGRESSIVE)),
        "postflop_calls": later.count(ActionKind.CALL),
    }
