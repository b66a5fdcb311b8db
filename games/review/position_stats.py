"""The stats that are kept for each position. Like all stats, they use only what is public."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from games.engine import ActionKind, GameRecord, PlayerRecord
from games.engine.records.account import Move, account_of
from games.review.positions import positions_of

ByPosition = dict[str, dict[str, float]]
"""Totals by position, and then by name. A total of 0 is left out."""

_AGGRESSIVE = (ActionKind.BET, ActionKind.RAISE)


def position_stats_of(game: GameRecord) -> dict[int, ByPosition]:
    """By seat. It is empty for a game without a button."""
    if not (positions := positions_of(game)):
        return {}
    rounds = [moves for _, moves in account_of(game).rounds]
    totals = {player.seat: _results(game, player, rounds) for player in game.players}
    for name, chances in (
        ("three_bet", _three_bet_chances(game, rounds[0])),
        ("continuation_bet", _continuation_bet_chances(rounds)),
    ):
        for action in (move.action for move in chances):
            totals[action.seat] |= {f"{name}_chances": 1, f"{name}s": action.kind in _AGGRESSIVE}
    return {
        seat: {positions[seat].value: {name: +amount for name, amount in each.items() if amount}}
        for seat, each in totals.items()
    }


def add_up(parts: Iterable[Mapping[str, float]]) -> dict[str, float]:
    total: Counter[str] = Counter()
    for part in parts:
        total.update(part)
    return dict(total)


def merged(first: ByPosition, second: ByPosition) -> ByPosition:
    return first | {at: add_up([first.get(at, {}), totals]) for at, totals in second.items()}


def _results(game: GameRecord, player: PlayerRecord, rounds: list[list[Move]]) -> dict[str, float]:
    totals: dict[str, float] = {"hands": 1}
    if game.knows_every_result:
        net = player.net / game.rules.stakes.big_blind
        totals |= {"known_results": 1, "big_blinds": net, "big_blinds_squared": net**2}
    pre_flop = [move.action.kind for move in rounds[0] if move.player is player]
    # An imported hand may break off, or leave a showdown's winner unknown.
    is_known = game.knows_result_of(player)
    if len(rounds) > 1 and ActionKind.FOLD not in pre_flop and (is_known or game.had_showdown):
        totals["flops"] = 1
        if game.had_showdown and not player.has_folded:
            totals |= {"showdowns": 1, "known_showdowns": is_known}
            totals["showdowns_won"] = is_known and player.has_won
    return totals


def _three_bet_chances(game: GameRecord, moves: list[Move]) -> Iterator[Move]:
    """The turns before the flop that faced exactly one raise, and could have raised it."""
    decisions = [move for move in moves if move.action.kind.is_decision]
    opening = next((move for move in decisions if move.action.kind in _AGGRESSIVE), None)
    if opening is None:
        return
    # The most that each player who is still in could bet in this round.
    reach = {player.seat: player.money_before for player in game.players}
    for move in moves[: moves.index(opening)]:
        reach[move.action.seat] = move.bet + move.money_left
    before, after = decisions[: (place := decisions.index(opening))], decisions[place + 1 :]
    limpers = set() if _is_full_raise(game, opening.bet) else {move.action.seat for move in before}
    folded = {move.action.seat for move in before if move.action.kind == ActionKind.FOLD}
    for move in after:
        seat, kind = move.action.seat, move.action.kind
        if kind in _AGGRESSIVE:
            yield move
            return
        deep = {each for each in reach.keys() - folded if reach[each] > opening.bet}
        if seat in deep - limpers and len(deep) > 1:
            yield move
        if kind == ActionKind.FOLD:
            folded.add(seat)


def _is_full_raise(game: GameRecord, total: int) -> bool:
    """Whether a first raise to this total reopens the betting for those who have called."""
    betting, big_blind = game.rules.betting, game.rules.stakes.big_blind
    assert betting
    to_call = max((bet.amount for bet in game.setup.blinds if not bet.kind.is_dead), default=0)
    least = betting.min_raise_over(to_call, betting.min_bet(1, big_blind))
    return betting.is_full_raise(total - to_call, least)


def _continuation_bet_chances(rounds: list[list[Move]]) -> Iterator[Move]:
    """The turn on the flop of the last raiser before it, if nobody had bet yet."""
    raisers = [move.player for move in rounds[0] if move.action.kind in _AGGRESSIVE]
    for move in rounds[1] if raisers and len(rounds) > 1 else ():
        if move.player is raisers[-1] and move.action.kind.is_decision:
            yield move
        if move.player is raisers[-1] or move.action.kind in _AGGRESSIVE:
            return
