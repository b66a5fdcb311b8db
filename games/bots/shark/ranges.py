"""What each opponent can hold, by Bayes' rule: a hand is as likely as the shark itself would be to
have played it that way."""

from functools import lru_cache

import numpy as np

from games.bots.chances import others_in
from games.bots.shark import hands, starting_hands
from games.bots.shark.betting import CALL, MIN_RAISE, ROUNDING
from games.bots.shark.network import action_chances, strategy
from games.bots.shark.replay import Move, replay
from games.bots.shark.starting_hands import HAND_OF, WAYS
from games.engine import Cards, View
from games.odds import ANY_TWO, combo_index
from games.odds.ranges import Floats

DOUBT = 0.02
"""The part of each action that is put down to any hand at all, so that none is ever ruled out."""
SURPRISE = 0.002
"""The chance of any action from a player of another style. A move that the shark would hardly ever
make is read by this alone."""
_SIZE_BLUR = 0.4
"""How far from a bet, as a logarithm, the shark's own sizes still say something about it."""


def ranges_of(view: View) -> dict[int, Floats]:
    """For each opponent still in, by seat: the chance of each row of `COMBOS`.

    The game must be Hold'em with one board.
    """
    return ranges_after(view, replay(view, [each.seat for each in others_in(view)]).moves)


def ranges_after(view: View, moves: list[Move]) -> dict[int, Floats]:
    unseen = ANY_TWO.without(view.cards + view.board).weights
    ranges = {each.seat: unseen / unseen.sum() for each in others_in(view)}
    for move in moves:
        weights = ranges[move.seat]
        likely = weights * _likelihoods(move)
        ranges[move.seat] = (1 - DOUBT) * likely / likely.sum() + DOUBT * weights
    return ranges


def equity_against(view: View, ranges: dict[int, Floats]) -> float:
    """An estimate, from a sample of the boards to come. Opponents count as independent."""
    own = combo_index(view.cards)
    if not view.board:
        against = starting_hands.equities()[HAND_OF[own]]
        shares = [against @ np.bincount(HAND_OF, each, len(WAYS)) for each in ranges.values()]
        return float(1 / (1 + sum(1 / share - 1 for share in shares)))
    levels = hands.on_board(view.board).levels
    levels = levels[levels[:, own] > 0]
    weights, mine = np.transpose(list(ranges.values())), levels[:, [own]]
    met, ties, losses = (each @ weights for each in (levels > 0, levels == mine, levels > mine))
    return float(np.prod(1 - (losses + ties / 2) / met, axis=1).mean())


def _likelihoods(move: Move) -> Floats:
    """How likely the shark would be to make this move with each combination."""
    turn = move.turn
    chances = _every_hands_chances(move.board, turn.inputs.tobytes(), turn.legal.tobytes())
    call, sizes = turn.costs[0, CALL], turn.costs[0, MIN_RAISE:]
    if move.cost <= call + ROUNDING or not turn.legal[0, MIN_RAISE:].any():
        return SURPRISE + chances[:, CALL]
    gaps = np.log(np.maximum(sizes - call, ROUNDING) / (move.cost - call)) / _SIZE_BLUR
    # The larger the bet, the less the shark's own rare bets of that size have to tell.
    pots = (move.cost - call) / (turn.pot + call)
    surprise = SURPRISE * (1 + pots) * hands.liking_for_bet(hands.strengths(move.board), pots)
    likelihoods: Floats = surprise + chances[:, MIN_RAISE:] @ (1 / (1 + gaps**4))
    return likelihoods


@lru_cache(maxsize=64)  # each later turn of a hand asks again
def _every_hands_chances(board: Cards, betting: bytes, legal: bytes) -> Floats:
    cards = hands.on_board(board).inputs if board else hands.before_the_flop()
    seen = np.frombuffer(betting, np.float32)[None], np.frombuffer(legal, bool)[None]
    chances = action_chances(strategy()[max(0, len(board) - 2)], cards, *seen)
    return (chances if board else chances[HAND_OF]).astype(float)
