"""Decides a turn of Hold'em, and says why."""

from random import Random

import numpy as np

from games.bots.chances import is_raised, others_in
from games.bots.shark import hands, push_fold
from games.bots.shark.arrays import Floats
from games.bots.shark.betting import ACTIONS, CALL, FOLD, MAX_RAISE, MIN_RAISE, Turn
from games.bots.shark.pruning import chances_in_play
from games.bots.shark.ranges import equity_against, ranges_after
from games.bots.shark.replay import replay
from games.bots.shark.starting_hands import HAND_OF, NAMES
from games.bots.sizing import round_bet
from games.bots.view import View
from games.engine import NO_LIMIT, Action, ActionKind, format_cards
from games.odds import combo_index

CLEAR = 0.12
"""A last call is made or refused by equity alone, if that is this far from the pot odds. That
holds only up to a pot-sized bet, since less is known of the hands that make a larger one."""


def decide(view: View) -> Action:
    if action := _push_or_fold(view):
        return action
    faces_bet = view.to_call and (view.board or is_raised(view))
    _, turn, moves = replay(view, [each.seat for each in others_in(view) if faces_bet])
    choice = _draw(view, _chances(view, turn))
    if not faces_bet:
        return _action(view, turn, choice, _reason_to_lead(view, choice))

    equity = equity_against(view, ranges_after(view, moves))
    call = turn.costs[0, CALL]
    pot_odds = call / (turn.pot[0] + call)
    is_last = _is_last_call(view)
    if is_last and choice <= CALL and pot_odds < 0.34 and abs(equity - pot_odds) > CLEAR:
        choice = CALL if equity > pot_odds else FOLD
    return _action(view, turn, choice, _reason_to_answer(choice, equity, pot_odds, is_last))


def _push_or_fold(view: View) -> Action | None:
    """Only for the two blinds alone, short, with nothing before but folds and perhaps an all-in."""
    if view.board or view.opponents > 1 or view.rules.betting != NO_LIMIT:
        return None
    stakes, blind = view.rules.stakes, view.big_blind
    both = [each for each in view.players if not each.has_folded]
    stack, highest = min(each.bet + each.money for each in both), max(each.bet for each in both)
    kinds = [turn.kind for turn in view.history if turn.kind != ActionKind.FOLD]
    pushes = not kinds and view.own_bet == stakes.small_blind and highest <= blind
    calls = kinds == [ActionKind.RAISE] and view.own_bet == blind and highest >= stack
    is_blind_on_blind = both == list(view.players[:2])
    if not (is_blind_on_blind and stack <= push_fold.DEEPEST * blind and (pushes or calls)):
        return None
    antes = view.pot - sum(each.bet for each in both)
    amounts = (round(each / blind, 2) for each in (stack, stakes.small_blind, antes))
    solved, hand = push_fold.solve(*amounts), HAND_OF[combo_index(view.cards)]
    depth = f"at {stack / blind:.2g} big blinds"
    if pushes and solved.pushes[hand]:
        return view.wager(view.own_bet + view.money, f"{NAMES[hand]} is an all-in {depth}")
    if calls and solved.calls[hand]:
        return view.stay(f"{NAMES[hand]} calls an all-in {depth}")
    return view.give_up(f"{NAMES[hand]} is too weak for an all-in {depth}")


def _chances(view: View, turn: Turn) -> Floats:
    own, legal = combo_index(view.cards), turn.legal.copy()
    legal[:, FOLD] &= "call" in view.legal
    legal[:, MIN_RAISE:] &= "raise" in view.legal or "bet" in view.legal
    if view.board:
        cards = hands.on_board(view.board).inputs[[own]]
    else:
        cards = hands.before_the_flop()[HAND_OF[[own]]]
    return chances_in_play(view.round - 1, cards, turn._replace(legal=legal))


def _draw(view: View, chances: Floats) -> int:
    """Seeded by what it sees, so that a run can be repeated. Nobody else sees its cards."""
    random = Random(f"{format_cards(view.cards + view.board)} {view.rows} {len(view.history)}")
    return random.choices(range(ACTIONS), chances[0].tolist())[0]


def _is_last_call(view: View) -> bool:
    """Whether a call would lead straight to the showdown."""
    with_chips = [each for each in others_in(view) if each.money]
    is_closing = all(each.bet >= view.own_bet + view.to_call for each in with_chips)
    return is_closing and (len(view.board) == 5 or not with_chips or view.to_call == view.money)


def _action(view: View, turn: Turn, choice: int, reason: str) -> Action:
    if choice == FOLD:
        return view.give_up(reason)
    if choice == CALL:
        return view.stay(reason)
    cost = view.money if choice == MAX_RAISE else float(turn.costs[0, choice]) * view.big_blind
    return round_bet(view, view.own_bet + cost, reason)


def _reason_to_lead(view: View, choice: int) -> str:
    """For a turn that faces no more than the blinds."""
    own = combo_index(view.cards)
    if not view.board:
        name = NAMES[HAND_OF[own]]
        if choice == CALL:
            return f"{name} does best to see a cheap flop"
        return f"{name} is {'too weak to play' if choice == FOLD else 'a raise'} from this seat"
    on_board = hands.on_board(view.board)
    equity, is_drawing = on_board.equity[own], on_board.equity[own] > on_board.ahead[own] + 0.08
    ahead = f"ahead of {np.floor(100 * on_board.ahead[own]):.0f}% of hands"
    if choice == CALL:
        if equity > 0.85:
            return "Strong, but my checks need some strong hands too"
        return f"A check: I am {ahead}"
    if on_board.ahead[own] > 0.7:
        return f"For value: I am {ahead}"
    if is_drawing:
        return "A semi-bluff: they may fold, and I may improve"
    if equity > 0.5 and len(view.board) < 5:
        return f"To protect a hand that is {ahead}"
    return "A bluff, to balance my value bets"


def _reason_to_answer(choice: int, equity: float, pot_odds: float, is_last: bool) -> str:
    about = f"About {equity:.0%} against their range"
    if choice > CALL:
        return f"{about}: a raise {'for value' if equity > 0.5 else 'as a bluff'}"
    if (choice == CALL) == (equity >= pot_odds):
        return f"{about}, {'and' if choice == CALL else 'but'} the call needs {pot_odds:.0%}"
    if is_last and abs(equity - pot_odds) > CLEAR:
        return (
            "So large a bet may be a bluff"
            if choice == CALL
            else "So large a bet takes a better hand"
        )
    if is_last:
        return f"{about}: a close {'call' if choice == CALL else 'fold'}"
    return f"{about}, {'and more to win later' if choice == CALL else 'but more bets to come'}"
