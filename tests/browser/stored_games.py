"""Stores a game in which everybody calls to the showdown. It runs in the site's own shell."""

from games.engine import Deck, Player, Table, parse_cards
from games.management.plans import terminal_draft
from games.services.history.archive import Archive
from tests.support.holdem import call_down

HI_LO_BOARD = "3c 4d 8h Kd Qc"
# With the board above: the best low, the best high, and a hand that loses both halves.
HI_LO_HANDS = ["Ah 2d Js Jh", "Ks Kh 9c 9d", "As 7d Tc Th"]


def store(rules, n_player):
    """Prints the address of the game's replay."""
    table = terminal_draft(rules=rules, n_player=n_player, n_games=1).table
    archive, rules = Archive(table=table, strategy="caller"), table.engine_rules()
    hands = parse_cards(" ".join(HI_LO_HANDS)) if rules.hole_cards == 4 else ()
    board = parse_cards(HI_LO_BOARD)
    cards = [*hands, *(card for card in rules.deck if card not in (*hands, *board))]
    deck = Deck([*cards[: n_player * rules.hole_cards], *board])
    players = [Player(seat, f"Player {seat}", table.money) for seat in range(1, n_player + 1)]
    game = Table(rules, players, 1).next_game(deck)
    game.advance()
    call_down(game)
    archive.add(game.record(), deck)
    print(f"{archive.close().get_absolute_url()}games/1/")
