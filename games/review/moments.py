"""The table after each event of a finished game's account: the moments of its replay."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from games.engine import (
    ActionKind,
    Award,
    Cards,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    Pot,
    RoundRecord,
    Share,
    account_of,
)


@dataclass(frozen=True)
class Moment:
    """The table just after a deal, an action or an award."""

    round: RoundRecord
    players: Mapping[int, PlayerRecord]
    moves: tuple[Move, ...] = ()
    """What has just been done: one action or, with the first deal, the forced bets."""
    awards: tuple[Award, ...] = ()
    """What has just been paid: one half of one board of one pot."""
    is_deal: bool = False
    last_actions: Mapping[int, ActionKind] = field(default_factory=dict)
    """Each seat's last action in this round."""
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
    def latest_winners(self) -> list[int]:
        winners = [award.player for award in self.awards]
        return [each.seat for each in winners or self.players.values() if each.has_won]


def moments_of(game: GameRecord) -> Iterator[Moment]:
    account = account_of(game)
    now = Moment(game.rounds[0], {each.seat: _before_deal(each) for each in game.players})
    for round_, moves in account.rounds:
        forced = tuple(takewhile(lambda move: move.action.kind.is_forced_bet, moves))
        now = _after_deal(game, now, round_)
        for move in forced:
            now = _after_move(game, now, move)
        yield replace(now, moves=forced, is_deal=True)
        for move in moves[len(forced) :]:
            now = _after_move(game, now, move)
            yield now
    now = replace(_with_bets_gathered(now), moves=(), is_showdown=game.had_showdown)
    payments = groupby(account.awards, lambda award: (award.pot, award.board, award.half))
    paid = [tuple(awards) for _, awards in payments]
    last = paid.pop() if paid and not paid[-1][0].pot else ()  # the main pot ends the game
    now = replace(now, pots=_unawarded(game.pots))
    for awards in paid:
        now = _after_awards(now, awards)
        yield now
    yield replace(now, players=game.players_by_seat, pots=game.pots, awards=last, is_over=True)


def _before_deal(player: PlayerRecord) -> PlayerRecord:
    return player._replace(money=player.money_before, staked=0, has_folded=False, has_won=False)


def _with_bets_gathered(now: Moment) -> Moment:
    return replace(now, players={seat: each._replace(bet=0) for seat, each in now.players.items()})


def _after_deal(game: GameRecord, now: Moment, round_: RoundRecord) -> Moment:
    players = {
        seat: player._replace(hand=_on_board(game, player, round_.board), bet=0)
        for seat, player in now.players.items()
    }
    return replace(now, round=round_, players=players, last_actions={})


def _on_board(game: GameRecord, player: PlayerRecord, board: Cards) -> HandRecord | None:
    if player.hand is None or player.has_folded:
        return player.hand
    if board == game.board and not game.rules.names_any_hand:
        return game.players_by_seat[player.seat].hand
    return HandRecord.on(board, player.hand.cards, game.rules)


def _after_move(game: GameRecord, now: Moment, move: Move) -> Moment:
    seat, kind = move.action.seat, move.action.kind
    player = now.players[seat]
    player = player._replace(
        money=move.money_left,
        staked=player.staked + move.paid,
        bet=move.bet,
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


def _after_awards(now: Moment, awards: tuple[Award, ...]) -> Moment:
    players, pots = dict(now.players), list(now.pots)
    for award in awards:
        seat, pot = award.player.seat, pots[award.pot]
        players[seat] = players[seat]._replace(money=award.money_left, has_won=True)
        share = Share(seat, award.amount, award.half, award.board)
        pots[award.pot] = replace(pot, shares=(*pot.shares, share))
    return replace(now, players=players, awards=awards, pots=tuple(pots))


def _unawarded(pots: tuple[Pot, ...]) -> tuple[Pot, ...]:
    return tuple(replace(pot, shares=()) for pot in pots)
