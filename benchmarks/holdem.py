"""Six-handed Hold'em and Omaha, called down to a showdown, beside PokerKit and OpenSpiel."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

import pyspiel
from pokerkit import Automation, Mode, NoLimitTexasHoldem, Poker, PotLimitOmahaHoldem

from games.engine import ALL_CARDS, Action, ActionKind, Deck, Game, HoldemRules, OmahaRules, Player

PLAYERS = 6
OUR_GAMES = 1_000
THEIR_GAMES = 50
REPEATS = 9
TARGET = 25
COMPARED_GAMES = 1_000

Peers = dict[str, tuple[Callable[[], object], int]]
"""By name, what plays one game, and how many to time."""

CHECK, CALL = Action(ActionKind.CHECK), Action(ActionKind.CALL)
HOLDEM, OMAHA = HoldemRules(), OmahaRules()
SEATED = [Player(seat, f"Player {seat}", HoldemRules.usual_stack) for seat in range(1, PLAYERS + 1)]

# PokerKit takes about half the time when told to deal and to show. Its modes are equally fast.
SLOW_AUTOMATIONS = (
    Automation.HOLE_DEALING,
    Automation.CARD_BURNING,
    Automation.BOARD_DEALING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
)

OPEN_SPIEL_RULES = {
    "betting": "nolimit",
    "numPlayers": PLAYERS,
    "stack": " ".join([str(HoldemRules.usual_stack)] * PLAYERS),
    "blind": "1 2 0 0 0 0",
    "numRounds": 4,
    "firstPlayer": "3 1 1 1",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
    "bettingAbstraction": "fullgame",  # any legal raise; the others offer a few sizes or none
}
OPEN_SPIEL_CALL = 1  # or check
CARDS_IN_A_GAME = 2 * PLAYERS + 5


def play_ours(rules: HoldemRules, random: Random) -> Game:
    game = rules.next_game(SEATED, Deck.shuffled(random), number=1, last=None)
    while not game.is_over:
        if game.to_act:
            game.act(CALL if "call" in game.legal_actions() else CHECK)
        else:
            game.advance()
    assert game.had_showdown
    return game


def play_pokerkit(rules: Poker) -> None:
    state = rules(HoldemRules.usual_stack, PLAYERS)  # shuffles a deck
    while state.status:
        if state.actor_indices:
            state.check_or_call()
        elif state.card_burning_status:
            state.burn_card()
        elif any(state.hole_dealing_statuses):
            state.deal_hole(len(rules.streets[0].hole_dealing_statuses))
        elif any(state.board_dealing_counts):
            state.deal_board()
        else:
            state.show_or_muck_hole_cards()


def pokerkit_without(variant: Callable[..., Poker], *left_out: Automation) -> Callable[[], None]:
    automations = tuple(each for each in Automation if each not in left_out)
    rules = variant(automations, True, 0, (1, 2), 2, mode=Mode.CASH_GAME)
    return partial(play_pokerkit, rules)


def play_open_spiel(rules: pyspiel.Game, cards: list[int]) -> pyspiel.State:
    """Its quickest way is blind: asked neither whose turn it is nor what is legal."""
    state = rules.new_initial_state()
    apply, calls = state.apply_action, [OPEN_SPIEL_CALL] * PLAYERS
    *hands_and_flop, turn, river = cards
    hands, flop = hands_and_flop[:-3], hands_and_flop[-3:]
    for action in (*hands, *calls, *flop, *calls, turn, *calls, river, *calls):
        apply(action)
    return state


def open_spiel_at_random(rules: pyspiel.Game, random: Random) -> None:
    """It has no shuffle, so it gets just the cards that it needs. `returns` ranks the hands."""
    play_open_spiel(rules, random.sample(range(len(ALL_CARDS)), CARDS_IN_A_GAME)).returns()


def require_same_games(rules: pyspiel.Game) -> None:
    """On our cards, which it numbers as we do, it must find a showdown with the same winnings."""
    random = Random(2)
    for _ in range(COMPARED_GAMES):
        game = play_ours(HOLDEM, random)
        state = play_open_spiel(rules, [card.index for card in game.deck.order[:CARDS_IN_A_GAME]])
        ours = [player.money - HoldemRules.usual_stack for player in game.players]
        # It splits a pot in fractions, and we in whole dollars.
        if any(abs(a - b) >= 1 for a, b in zip(ours, state.returns(), strict=True)):
            raise SystemExit(f"Pokersite pays {ours}, and OpenSpiel differs:\n{state}")


def microseconds_per_game(play: Callable[[], object], games: int) -> float:
    start = time.process_time()
    for _ in range(games):
        play()
    return (time.process_time() - start) / games * 1e6


def compare(rules: HoldemRules, theirs: Callable[..., Poker], others: Peers) -> None:
    peers: Peers = {
        "PokerKit, at its fastest": (pokerkit_without(theirs, *SLOW_AUTOMATIONS), THEIR_GAMES),
        "PokerKit, all automated": (pokerkit_without(theirs), THEIR_GAMES),
        **others,
    }
    play: Callable[[], object] = partial(play_ours, rules, Random(1))
    contenders = [(play, OUR_GAMES), *peers.values()]
    # In turns, so that a busy moment on the machine falls on all.
    runs = [[microseconds_per_game(*each) for each in contenders] for _ in range(REPEATS)]
    ours, *medians = (statistics.median(times) for times in zip(*runs, strict=True))

    print(f"Six-handed {rules.title}, shuffled and called down, median CPU time of {REPEATS}")
    print(f"  Pokersite                  {ours:6,.0f} µs a game")
    print(f"  Pokersite, its first pass  {runs[0][0]:6,.0f} µs a game, as the ranking warms up")
    for name, peer in zip(peers, medians, strict=True):
        print(f"  {name:25}  {peer:6,.0f} µs a game  {peer / ours:5.2f} times as long")


def main() -> None:
    open_spiel = pyspiel.load_game("universal_poker", OPEN_SPIEL_RULES)
    in_cpp = partial(open_spiel_at_random, open_spiel, Random(1))
    compare(HOLDEM, NoLimitTexasHoldem, {"OpenSpiel, in C++": (in_cpp, OUR_GAMES)})
    compare(OMAHA, PotLimitOmahaHoldem, {})
    require_same_games(open_spiel)  # afterwards, or it would warm our first pass up
    print(
        f"The target is {TARGET} times PokerKit. OpenSpiel pays alike in {COMPARED_GAMES:,} games"
    )


if __name__ == "__main__":
    main()
