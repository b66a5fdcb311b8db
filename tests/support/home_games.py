"""Random hands in cents with the home game's options, at tables that players join and leave."""

from dataclasses import replace
from random import Random

from games.engine import CENT, Latecomers, Options, Player, Stakes
from tests.support.random_holdem import EVERY_GAME, random_style

BLINDS = [Stakes(25, 50), Stakes(10, 25), Stakes(25, 50, 5)]


def home_game(random, rules, last=None, *, seats=None):
    """Dealt, but not begun. Short stacks make all-ins, and so second runs and side pots."""
    rules = replace(rules, chip=CENT, stakes=random.choice(BLINDS))
    seats = seats or sorted(random.sample(range(1, 7), random.randint(2, 5)))
    deep = random.choice([300, 1500, 6000])
    players = [Player(seat, f"P{seat}", random.randint(60, deep)) for seat in seats]
    options = Options(
        straddlers=seats,
        bomb_pot_ante=random.choice([0, 0, 100]),
        double_board=random.random() < 0.5,
        runs_twice=random.random() < 0.6,
    )
    deck = rules.shuffled_deck(random)
    return rules.next_game(players, deck, number=1, last=last, late=Latecomers(), options=options)


def played_home_games(count, seed=0):
    """Records, going round every variant and betting structure."""
    random, last, games = Random(seed), None, list(EVERY_GAME.values())
    for number in range(count):
        game, choose = home_game(random, games[number % len(games)], last), random_style(random)
        while not game.is_over:
            game.act(choose(game.legal_actions())) if game.to_act else game.advance()
        last = game.setup
        yield game.record()
