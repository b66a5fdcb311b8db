"""A finished game taken apart into the moments of its replay, from its record alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from games.engine import (
    ActionKind,
    Cards,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    Pot,
    RoundRecord,
    Rules,
)


@dataclass(frozen=True)
class Moment:
    """The table just after a deal, an action or an award."""

    round: RoundRecord
    players: Mapping[int, PlayerRecord]
    moves: tuple[Move, ...] = ()
    """What has just been done: one action or, with the first deal, the forced bets."""
    is_deal: bool = False
    last_actions: Mapping[int, ActionKind] = field(default_factory=dict)
    """By seat, in this round."""
    mucked: frozenset[int] = frozenset()
    is_showdown: bool = False
    pots: tuple[Pot, ...] = ()
    """A record keeps only the final pots, so they appear when the betting is over."""
    is_over: bool = False

    @property
    def decision(self) -> Move | None:
        return next((move for move in self.moves if move.action.kind.is_decision), None)

    @property
    def pot(self) -> int:
        return 0 if self.is_over else -sum(player.net for player in self.players.values())

    @property
    def latest_pot(self) -> int | None:
        """The number of the one that was awarded last. The main pot's is 0."""
        return next((number for number, pot in enumerate(self.pots) if pot.shares), None)

    @property
    def latest_winners(self) -> list[int]:
        if self.latest_pot is None:
            return [seat for seat, player in self.players.items() if player.has_won]
        return [share.seat for share in self.pots[self.latest_pot].shares]


def moments_of(game: GameRecord) -> Iterator[Moment]:
    now = Moment(game.rounds[0], {each.seat: _before_deal(each) for each in game.players})
    for round_, moves in game.moves():
        forced = tuple(takewhile(lambda move: move.action.kind.is_forced_bet, moves))
        now = _after_deal(game.rules, now, round_)
        for move in forced:
            now = _after_move(game, now, move)
        yield replace(now, moves=forced, is_deal=True)
        for move in moves[len(forced) :]:
            now = _after_move(game, now, move)
            yield now
    now = replace(_with_bets_gathered(now), moves=(), is_showdown=game.had_showdown)
    for number in range(len(game.pots) - 1, 0, -1):  # the main pot ends the game
        if game.pots[number].shares:
            now = _after_award(game, now, number)
            yield now
    yield replace(now, players=game.players_by_seat, pots=game.pots, is_over=True)


def _before_deal(player: PlayerRecord) -> PlayerRecord:
    return replace(player, money=player.money_before, staked=0, has_folded=False, has_won=False)


def _with_bets_gathered(now: Moment) -> Moment:
    return replace(now, players={seat: replace(each, bet=0) for seat, each in now.players.items()})


def _after_deal(rules: Rules, now: Moment, round_: RoundRecord) -> Moment:
    players = {
        seat: replace(player, hand=_on_board(rules, player, round_.board), bet=0)
        for seat, player in now.players.items()
    }
    return replace(now, round=round_, players=players, last_actions={})


def _on_board(rules: Rules, player: PlayerRecord, board: Cards) -> HandRecord | None:
    if player.hand is None or player.has_folded:
        return player.hand
    cards = player.hand.cards
    return HandRecord.of(cards, rules.hand(cards, board), rules.low(cards, board))


def _after_move(game: GameRecord, now: Moment, move: Move) -> Moment:
    seat, kind = move.action.seat, move.action.kind
    player = now.players[seat]
    player = replace(
        player,
        money=move.money_left,
        staked=player.staked + move.paid,
        bet=player.bet if kind.is_dead else max(0, player.bet + move.paid),
        has_folded=player.has_folded or kind == ActionKind.FOLD,
    )
    now = replace(now, moves=(move,), players={**now.players, seat: player})
    if not kind.is_dead:
        now = replace(now, last_actions={**now.last_actions, seat: kind})
    if kind == ActionKind.MUCK:
        now = replace(now, mucked=now.mucked | {seat})
    if kind in (ActionKind.SHOW, ActionKind.MUCK):
        now = replace(_with_bets_gathered(now), is_showdown=True, pots=_unawarded(game.pots))
    return now


def _after_award(game: GameRecord, now: Moment, number: int) -> Moment:
    players = dict(now.players)
    for share in game.pots[number].shares:
        winner = players[share.seat]
        players[share.seat] = replace(winner, money=winner.money + share.amount, has_won=True)
    return replace(now, players=players, pots=_unawarded(game.pots[:number]) + game.pots[number:])


def _unawarded(pots: tuple[Pot, ...]) -> tuple[Pot, ...]:
    return tuple(replace(pot, shares=()) for pot in pots)
