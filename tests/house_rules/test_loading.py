"""Loading a file of house rules, and what is said about its faults."""

import pickle
from random import Random

import pytest

from games.bots import BUILT_INS, View, bot_for, play_game
from games.bots.simple import Caller
from games.engine import POT_LIMIT, Deck, Player, PokerError, RulesError, Stakes, parse_cards
from games.house_rules import guard, is_loaded, load_rules, offer_rules, variant_from
from tests.support.rules_files import EXAMPLES, FIRST_TWO_PLAY, LOWBALL
from tests.support.site import wait_until


def play(variant, bots=None, seed=1):
    rules, players = variant(), [Player(seat, f"P{seat}", 50) for seat in (1, 2, 3)]
    game = rules.next_game(players, rules.shuffled_deck(Random(seed)), number=1, last=None)
    play_game(game, bots or dict.fromkeys((1, 2, 3), Caller()))
    return game.record()


def test_rules_go_by_their_class_and_are_explained_by_its_docstring():
    rules = load_rules(str(EXAMPLES / "four_cards.py"))()
    assert (rules.name, rules.title, rules.is_house) == ("FourCards", "Four Cards", True)
    assert rules.how_to_win.startswith("Hold'em with four cards each.")


def test_without_a_docstring_only_what_is_sure_is_said(file):
    assert file.load("hole_cards = 3").how_to_win == "The best five cards win each pot."
    assert "no docstring" in file.load("def winners(self, players): return players").how_to_win


def test_a_plain_attribute_chooses_the_betting(file):
    assert file.load("betting = POT_LIMIT")().betting == POT_LIMIT


def test_a_copy_of_a_built_in_variant_does_not_replace_it(file):
    assert file.offer('name, label = "omaha", "Omaha"') == "Mine"


def test_two_different_games_cannot_share_a_name(file):
    assert file.offer("hole_cards = 3") == offer_rules(file.typed)
    with pytest.raises(PokerError, match="two games are called Mine"):
        offer_rules(file.write("hole_cards = 4"))


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("hole_cards = ", 3, "SyntaxError"),
        ("pass\nhole_cards = four", 4, "NameError: name 'four' is not defined"),
        ("raise SystemExit", 3, "SystemExit"),
        ("pass\n\nhole_cards = 0", 5, "hole_cards must be a whole number from 1 to 7, not 0"),
        ("hole_cards = '4'", 3, "hole_cards must be a whole number"),
        ("deck = ALL_CARDS * 2", 3, "appears twice, so it could be dealt twice"),
        ("deck = ALL_CARDS[:8]", 3, "two players need 9 cards, and the deck has 8"),
        ("wild_cards = '2c'", 3, "wild_cards must be a list of cards"),
        ("streets = [3, 2]", 3, "streets must be a list"),
        ("streets = [Street('a', 3), Street('b', 0)]", 3, "only the first may deal none"),
        ("streets = [Street('a', 8)]", 3, "at most 7 cards"),
        ("stakes = Stakes(5, 10)", 3, "each table chooses its stakes"),
        ("betting = 'pot'", 3, "betting must be NO_LIMIT"),
        ("winners = []", 3, "winners must be a plain method"),
        ("name = 'a/b'", 3, "the name must be"),
        ("seats = 11", 3, "seats must be a whole number from 2 to 10"),
    ],
)
def test_a_bad_declaration_is_refused_by_its_line(file, body, line, words):
    with pytest.raises(PokerError) as refusal:
        file.load(body)
    assert str(refusal.value).startswith(f"{file.path}, line {line}: ")
    assert words in str(refusal.value)


def test_omaha_needs_the_two_own_cards_that_its_hands_use(file):
    with pytest.raises(PokerError, match="line 3: hole_cards must be a whole number from 2 to 7"):
        file.load("hole_cards = 1", "OmahaRules")


def test_the_class_is_needed_only_if_the_file_has_several(file):
    file.write("pass", after="class Other(ClassicRules): pass\nclass Helper: pass")
    for typed, words in [
        (str(file.path), "has Mine, Other. Name one"),
        (f"{file.path}:Helper", "line 5: Helper must be a subclass of ClassicRules or Holdem"),
        (f"{file.path}:Mien", "has no class Mien"),
        (f"{file.path}x.py", "cannot read"),
    ]:
        with pytest.raises(PokerError, match=words):
            load_rules(typed)


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("def winners(self, players):\n  x = 1\n  return 1 / 0", 5, "ZeroDivisionError"),
        ("def winners(self, players):\n  exit()", 4, "SystemExit"),
        ("def winners(self, players):\n  return self.winners(players)", 4, "RecursionError"),
        ("pass\ndef winners(self, players): pass", 4, "winners() must return a list"),
        ("def winners(self, players): return players[0]", 3, "winners() must return a list"),
        ("def winners(self, players): return []", 3, "winners() names nobody"),
        ("def winners(self, players): return players * 2", 3, "winners() names a player twice"),
        ("def hand(self, cards, board): return 7", 3, "hand() must return a Hand"),
        ("def hand(self, cards, board):\n  return Hand(cards)", 4, "CardError"),
        ("class hand_type(Hand):\n  def __lt__(self, other): 1 / 0", 4, "ZeroDivisionError"),
        ("class hand_type(Hand):\n  description = 'long' * 20", 2, "hand() must return"),
        ("def low(self, cards, board): return True", 3, "low() must return"),
        ("def bet_limits(self, player, round_): return 0.5, 2", 3, "bet_limits() must return"),
    ],
)
def test_a_fault_in_a_hook_names_its_line(file, body, line, words):
    with pytest.raises(RulesError) as fault:
        play(file.load(body))
    assert str(fault.value).startswith(f"{file.path}, line {line}: {words}")
    assert fault.value.summary.startswith(f"mine.py, line {line}: {words}")


def test_players_are_not_told_what_an_error_says_since_it_may_name_a_card(file):
    with pytest.raises(RulesError) as fault:
        play(file.load("def winners(self, players): return {}[players[0].cards]"))
    assert "KeyError: (" in str(fault.value)
    assert fault.value.summary == "mine.py, line 3: KeyError"


def test_a_hook_may_sort_and_empty_its_list(file):
    body = """
        def winners(self, players):
            players.sort(key=lambda player: player.hand)
            return [players.pop()]
    """
    assert play(file.load(body)).winners == play(file.load("pass")).winners


@pytest.mark.parametrize("hang", ["while True: pass", "self.gate.wait()"])
def test_a_hook_that_does_not_return_is_left_behind_and_stopped(file, monkeypatch, hang):
    variant = file.load(f"""
        import threading
        gate, threads = threading.Event(), []
        def winners(self, players):
            self.threads.append(self.threading.current_thread())
            {hang}
    """)
    monkeypatch.setattr(guard, "SECONDS_FOR_A_HOOK", 0.5)
    with pytest.raises(RulesError, match=r"line \d: still running after 0.5 seconds"):
        play(variant)
    variant.gate.set()
    wait_until(lambda: not any(each.is_alive() for each in variant.threads), "its thread to end")


def test_rules_are_pickled_with_their_code_and_their_choices(file):
    rules = file.load(LOWBALL)(stakes=Stakes(5, 10))
    sent = pickle.dumps(rules)
    file.path.unlink()
    assert pickle.loads(sent) == rules


def test_a_stand_in_has_the_facts_and_none_of_the_code(file):
    loaded = file.load(FIRST_TWO_PLAY + "    deck = ALL_CARDS[8:]", "ClassicRules")
    stand_in = variant_from(loaded.outline.as_json())
    assert (is_loaded(loaded), is_loaded(stand_in)) == (True, False)
    for fact in ("name", "label", "deck", "hole_cards", "streets", "has_blinds", "how_to_win"):
        assert getattr(stand_in, fact) == getattr(loaded, fact)
    assert pickle.loads(pickle.dumps(stand_in())) == stand_in()
    with pytest.raises(RulesError, match=r"only the code in mine\.py knows"):
        stand_in().hand(tuple(parse_cards("As Ks Qs")), ())


@pytest.mark.parametrize("base", ["ClassicRules", "HoldemRules"])
@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_bot_that_reads_its_cards_says_that_it_does_not_know_the_rules(file, base, name):
    variant = file.load(LOWBALL, base)
    game = play(variant, {seat: bot_for(variant(), name=name) for seat in (1, 2, 3)})
    reasons = [a.reason for each in game.rounds for a in each.actions if a.kind.is_decision]
    reads_cards = name not in ("caller", "random", "maniac")
    assert {"do not know these house rules" in each for each in reasons} == {reads_cards}
    assert not any("%" in each for each in reasons)


@pytest.mark.parametrize(("cards", "kind"), [("2c 3d", "bet"), ("Ks Kd", "fold")])
def test_the_bot_that_tries_the_rules_out_sees_that_the_worst_hand_wins(file, cards, kind):
    rules, players = file.load(LOWBALL, "ClassicRules")(), [Player(1, "A", 9), Player(2, "B", 9)]
    deck = Deck(parse_cards(f"{cards}  As Ad  Kh 8c 5s"))
    game = rules.next_game(players, deck, number=1, last=None)
    game.advance()
    assert bot_for(rules, name="shark").act(View.of(game)).kind == kind
