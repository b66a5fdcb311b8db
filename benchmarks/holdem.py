"""Six-handed Hold'em games, checked and called down to a showdown, beside PokerKit."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from pokerkit import Automation, Mode, NoLimitTexasHoldem

from games.engine import HOLDEM_MONEY, Action, ActionKind, Deck, HoldemRules, Player

PLAYERS = 6
OUR_GAMES = 1_000
THEIR_GAMES = 50
REPEATS = 9
TARGET = 25

CHECK, CALL = Action(ActionKind.CHECK), Action(ActionKind.CALL)
RULES = HoldemRules()
SEATED = [Player(seat, f"Player {seat}", HOLDEM_MONEY) for seat in range(1, PLAYERS + 1)]

# PokerKit takes about half the time when told to deal and to show. Its modes are equally fast.
SLOW_AUTOMATIONS = (
    Automation.HOLE_DEALING,
    Automation.CARD_BURNING,
    Automation.BOARD_DEALING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
)


def play_ours(random: Random) -> None:
    game = RULES.next_game(SEATED, Deck.shuffled(random), number=1, last=None)
    while not game.is_over:
        if game.to_act:
            game.act(CALL if "call" in game.legal_actions() else CHECK)
        else:
            game.advance()
    assert game.had_showdown


def play_theirs(rules: NoLimitTexasHoldem) -> None:
    state = rules(HOLDEM_MONEY, PLAYERS)  # shuffles a deck
    while state.status:
        if state.actor_indices:
            state.check_or_call()
        elif state.card_burning_status:
            state.burn_card()
        elif any(state.hole_dealing_statuses):
            state.deal_hole(2)
        elif any(state.board_dealing_counts):
            state.deal_board()
        else:
            state.show_or_muck_hole_cards()


def pokerkit_without(*left_out: Automation) -> Callable[[], None]:
    automations = tuple(each for each in Automation if each not in left_out)
    rules = NoLimitTexasHoldem(automations, True, 0, (1, 2), 2, mode=Mode.CASH_GAME)
    return partial(play_theirs, rules)


def microseconds_per_game(play: Callable[[], None], games: int) -> float:
    start = time.perf_counter()
    for _ in range(games):
        play()
    return (time.perf_counter() - start) / games * 1e6


def main() -> None:
    contenders: list[tuple[Callable[[], None], int]] = [
        (partial(play_ours, Random(1)), OUR_GAMES),
        (pokerkit_without(*SLOW_AUTOMATIONS), THEIR_GAMES),
        (pokerkit_without(), THEIR_GAMES),
    ]
    # In turns, so that a busy moment on the machine falls on all.
    runs = [[microseconds_per_game(*each) for each in contenders] for _ in range(REPEATS)]
    ours, best, automated = (statistics.median(times) for times in zip(*runs, strict=True))

    print(f"Six-handed Hold'em called down to a showdown, with the shuffle, median of {REPEATS}")
    print(f"  Pokersite                  {ours:6,.0f} µs a game")
    print(f"  Pokersite, its first pass  {runs[0][0]:6,.0f} µs a game, as the ranking warms up")
    for name, peer, note in [
        ("PokerKit, at its fastest", best, f" (target {TARGET})"),
        ("PokerKit, all automated", automated, ""),
    ]:
        print(f"  {name:25}  {peer:6,.0f} µs a game  {peer / ours:5.1f} times as long{note}")


if __name__ == "__main__":
    main()
