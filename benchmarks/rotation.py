"""How many times fewer games the arena's rotation needs than plain dealing, for one interval.

The games needed grow with the variance of a game's result, so that is the ratio of two variances.
"""

import statistics

from games.bots import bot_for, play_game
from games.bots.arena.block import Block, play_block
from games.bots.arena.match import Match
from games.bots.loading import find_strategy
from games.engine import ClassicRules, HoldemRules, Player

GAMES = 24_000
CLASSIC, HOLDEM = (
    (ClassicRules(), ClassicRules.usual_stack),
    (HoldemRules(), HoldemRules.usual_stack),
)
LINE_UPS = [
    (CLASSIC, "standard standard:9"),
    (CLASSIC, "shark standard"),
    (CLASSIC, "shark caller"),
    (CLASSIC, "shark random"),
    (CLASSIC, "shark standard standard standard standard standard"),
    (HOLDEM, "shark standard"),
    (HOLDEM, "shark caller"),
    (HOLDEM, "shark random"),
    (HOLDEM, "shark standard standard standard standard standard"),
]


def dealt_plainly(match: Match, deal: int) -> int:
    """What the first bot wins in one game, with cards of its own and the button moving on."""
    seats = range(1, len(match.recipes) + 1)
    players = [Player(seat, f"Player {seat}", match.money) for seat in seats]
    setup = match.setups[deal % len(seats)]
    game = match.rules.new_game(players, match.deck_of(deal), number=deal, setup=setup)
    play_game(
        game, {seat: bot_for(match.rules, name=match.recipes[seat - 1].name) for seat in seats}
    )
    return game.players[0].money - match.money


def rotated(match: Match, deal: int) -> int:
    """What the first bot wins in all the games of one deal."""
    block = play_block(match, range(deal, deal + 1))
    assert isinstance(block, Block)
    return block.totals[0]


def main() -> None:
    print(f"The first bot's standard deviation a game, over {GAMES:,} games of each kind")
    for (rules, money), names in LINE_UPS:
        recipes = [find_strategy(name, rules) for name in names.split()]
        match, bots = Match(recipes=recipes, rules=rules, money=money, seed=1), len(recipes)
        with_rotation = statistics.variance(rotated(match, n) for n in range(GAMES // bots)) / bots
        plain = statistics.variance(dealt_plainly(match, n) for n in range(GAMES))
        game = "Hold'em" if isinstance(rules, HoldemRules) else "classic"
        print(
            f"  {game}  {names:50}  plain ${plain**0.5:5.2f}  rotated ${with_rotation**0.5:5.2f}"
            f"  {plain / with_rotation:5.1f} times fewer games"
        )


if __name__ == "__main__":
    main()
