import gc
from contextlib import suppress
from enum import Enum
from random import Random

import pytest

from games.bots import Strategy, View, bot_for, play_game
from games.engine import Card, Deck, Game, HoldemRules, IllegalActionError, Player, parse_cards
from tests.support.arena import RULES


def reachable_from(root):
    """Every object that attributes and items lead to. Classes, and so their code, are public."""
    found, queue = {}, [root]
    while queue:
        thing = queue.pop()
        if id(thing) not in found and not isinstance(thing, type | Enum):
            found[id(thing)] = thing
            queue += gc.get_referents(thing)
    return list(found.values())


def cards_in(things):
    assert not [each for each in things if isinstance(each, Game | Deck | Player)]
    return {each for each in things if isinstance(each, Card)}


class Prying(Strategy):
    def __init__(self, rules):
        self.player = bot_for(rules, name="random")
        self.views, self.games = [], []

    def act(self, view):
        self.views.append(view)
        return self.player.act(view) if self.random.random() < 0.3 else view.stay()

    def watch(self, game):
        self.games.append(game)


@pytest.mark.parametrize("rules", RULES)
def test_a_strategy_can_reach_no_other_seats_cards_nor_the_deck(rules):
    (rules, money), random, hidden_hands = RULES[rules], Random(1), 0
    properties = [name for name in dir(View) if isinstance(getattr(View, name), property)]
    for _ in range(60):
        players = [Player(seat, f"Player {seat}", money) for seat in range(1, 5)]
        game = rules.next_game(players, Deck.shuffled(random), number=1, last=None)
        bots = {player.seat: Prying(rules) for player in players}
        for bot in bots.values():
            bot.random = bot.player.random = random
        play_game(game, bots)
        shown = {card for player in game.players if player.has_shown for card in player.cards}
        hidden_hands += sum(not player.has_shown for player in game.players)
        for player in game.players:
            for view in bots[player.seat].views:
                derived = [getattr(view, name) for name in properties]
                assert view.board == game.board[: len(view.board)]
                assert cards_in(reachable_from([view, derived])) == {*player.cards, *view.board}
            (finished,) = bots[player.seat].games
            assert cards_in(reachable_from(finished)) == {*player.cards, *game.board, *shown}
            assert finished.result == player.money - money
            assert finished.history == game.history
    assert hidden_hands > 50


def test_that_search_would_find_a_leak():
    deck = Deck.shuffled()
    assert len(cards_in(reachable_from({"peek": (deck.order[:3],)}))) == 3
    with pytest.raises(AssertionError):
        cards_in(reachable_from([deck.deal]))


@pytest.fixture
def game():
    players = [Player(1, "North", 50), Player(2, "East", 100), Player(3, "West", 100)]
    deck = Deck(parse_cards("Ah Ad  Kh Kd  Qh Qd  Kc 7s 9d 3s Jh"))
    game = HoldemRules().next_game(players, deck, number=1, last=None)
    game.advance()
    game.act(game.view().raise_to(6))
    game.act(game.view().call())
    game.act(game.view().fold())
    game.advance()
    game.act(game.view().check())
    game.act(game.view().bet(8))
    return game


def test_a_view_says_all_that_is_public(game):
    view = View.of(game)
    assert (view.seat, view.round, view.rank, view.hand.name) == (2, 2, 6, "three of a kind")
    assert (view.pot, view.money, view.staked, view.own_bet, view.to_call) == (22, 94, 6, 0, 8)
    assert (view.opponents, view.opponents_behind) == (1, 1)
    assert view.players == ((2, 94, 0, 6, False), (3, 98, 0, 2, True), (1, 36, 8, 14, False))
    assert view.history == (
        *((1, 1, "raise", 6), (1, 2, "call", 5), (1, 3, "fold", 0)),
        *((2, 2, "check", 0), (2, 1, "bet", 8)),
    )
    assert repr(view).startswith("View(seat=2, cards=(Kh, Kd), board=(Kc, 7s, 9d), rank=6, pot=22")


def test_a_view_cannot_change_the_game(game):
    view = View.of(game)
    for name in ("cards", "money", "anything"):
        with pytest.raises(AttributeError):
            setattr(view, name, 1)
    with suppress(TypeError):
        view.legal["raise"]["min"] = 9
    with pytest.raises(IllegalActionError, match=r"the minimum raise is to \$16"):
        game.act(view.raise_to(9))


@pytest.mark.parametrize(
    ("reason", "refusal"),
    [
        ("x" * 121, "at most 120 characters, not 121"),
        ("two\nlines", r"cannot hold '\\n'"),
        ("\x1b[2J", r"cannot hold '\\x1b'"),
        (0.5, "a reason is text, not float"),
        (None, "a reason is text, not NoneType"),
    ],
)
def test_a_reason_that_is_not_one_line_is_refused_and_not_cut(game, reason, refusal):
    before = game.record()
    with pytest.raises(IllegalActionError, match=refusal):
        game.act(game.view().call(reason))
    assert game.record() == before


def test_a_reason_is_kept_as_it_was_given(game):
    game.act(game.view().call("Três reis\xa0👩‍👧"))
    assert game.record().rounds[-1].actions[-1].reason == "Três reis\xa0👩‍👧"


@pytest.mark.parametrize(("wanted", "total"), [(-3, 16), (20.6, 21), (float("inf"), 94)])
def test_a_wager_is_the_nearest_that_is_legal(game, wanted, total):
    view = View.of(game)
    assert view.wager(wanted) == view.raise_to(total)
