"""The built-ins in Hold'em's variants, under each betting structure."""

from random import Random

import pytest

from games.bots import BUILT_INS, View, bot_for
from games.bots.chances import outs
from games.engine import (
    FIXED_LIMIT,
    STRUCTURES,
    VARIANTS,
    CardError,
    Player,
    Stakes,
    parse_cards,
    rules_named,
)
from games.formats.arena import report_json, report_text
from tests.bots.test_built_ins import BUBBLE, turns_of_a_game
from tests.support.arena import match_of, report_of
from tests.support.house_rules import MODELLED, UNMODELLED

WITH_BLINDS = [each for each in VARIANTS.values() if each.has_blinds]
NEW = ["omaha", "omaha5", "omaha_hi_lo", "short_deck"]


def view_of(name, cards, board="", *, bet=0):
    """Heads-up. With a board, the opponent has checked or bet into a pot of 4."""
    rules = rules_named(name)
    players = [Player(1, "North", 200), Player(2, "South", 200)]
    game = rules.next_game(players, rules.shuffled_deck(Random(1)), number=1, last=None)
    game.advance()
    if board:
        game.act(game.view().call())
        game.act(game.view().check())
        game.advance()
        game.act(game.view().bet(bet) if bet else game.view().check())
    view = View.of(game)
    return view._replace(cards=tuple(parse_cards(cards)), board=tuple(parse_cards(board)))


def play_tables(variant, betting, games):
    random = Random(f"{variant.__name__} {betting.name}")
    for _ in range(games):
        rules = variant(random.choice([Stakes(), Stakes(5, 10, ante=1)]), betting)
        seats = random.choice([2, 3, 6, rules.max_players()])
        money = random.choices([1, 3, 10, 30, 200, 200], k=seats)
        names = random.choices(list(BUILT_INS), k=seats)
        for name, view, action in turns_of_a_game(names, rules, money, random):  # or it raises
            assert 0 < len(action.reason) < BUBBLE, action
            assert name == "random" or action.kind != "fold" or "check" not in view.legal
            assert not (rules.has_low and ("to win" in action.reason or "beats" in action.reason))


@pytest.mark.parametrize("betting", STRUCTURES.values(), ids=STRUCTURES)
@pytest.mark.parametrize("variant", WITH_BLINDS + MODELLED)
def test_all_act_legally_and_say_why_at_any_table(variant, betting):
    play_tables(variant, betting, games=8)


@pytest.mark.long
@pytest.mark.parametrize("variant", UNMODELLED)
def test_all_act_legally_where_a_variant_has_a_showdown_of_its_own(variant):
    play_tables(variant, FIXED_LIMIT, games=3)


def test_the_view_follows_the_rules():
    four_spades = view_of("omaha", "Qs Jh 7d 7c", "As Ks 9s 4s 2d")
    assert (four_spades.hand.description, four_spades.low) == ("one pair, sevens", None)
    assert four_spades.chance() < 0.15
    best_low = view_of("omaha_hi_lo", "As 2d Tc 9h", "4h 6c 8d Ks Kd")
    assert best_low.low.description == "8-6-4-2-A low"
    assert 0.45 < best_low.chance() < 0.7
    with pytest.raises(CardError, match="takes 1 to 8 opponents, not 9"):
        view_of("omaha5", "As 2d Tc 9h 9d").chance(9)


@pytest.mark.parametrize(
    ("name", "cards", "board", "count"),
    [
        ("omaha", "Ah Kc Kd 2s", "7h 8h Qh", 0),
        ("omaha", "9c 8d 5h 4s", "7h 6s Kd", 20),
        ("short_deck", "Ac 6d", "7h 8s Kd", 4),
    ],
)
def test_outs_follow_the_rules(name, cards, board, count):
    assert outs(view_of(name, cards, board)) == count


@pytest.mark.parametrize("name", ["standard", "shark", "dreamer", "fox"])
def test_the_best_low_calls_a_bet_that_it_would_fold_to_in_omaha(name):
    views = [
        view_of(rules, "As 2d Tc 9h", "4h 6c 8d Ks Qd", bet=4) for rules in ("omaha_hi_lo", "omaha")
    ]
    assert [bot_for(view.rules, name=name).act(view).kind for view in views] == ["call", "fold"]


@pytest.mark.parametrize("name", NEW)
def test_standard_enters_a_believable_share_of_pots(name):
    rules, random, entered = rules_named(name), Random(1), []
    for _ in range(40):
        turns = turns_of_a_game(["standard"] * 6, rules, [200] * 6, random)
        first = [(view.seat, action.kind) for _, view, action in turns if not view.board]
        entered.append(len({seat for seat, kind in first if kind in ("call", "raise")}) / 6)
    assert 0.15 < sum(entered) / len(entered) < 0.4


@pytest.mark.long
@pytest.mark.parametrize("rival", ["caller", "random"])
@pytest.mark.parametrize("bot", ["standard", "shark"])
@pytest.mark.parametrize("name", NEW)
def test_the_good_bots_beat_those_that_ignore_their_cards(name, bot, rival):
    # Fixed limit has the least variance, so a short run is enough.
    report = report_of(bot, rival, rules=rules_named(name, betting=FIXED_LIMIT), deals=100, block=5)
    assert report.results[0].winnings.low > 0


def test_the_arena_deals_the_variants_deck_and_names_the_game():
    rules = rules_named("short_deck", betting=FIXED_LIMIT)
    assert set(match_of("caller", "caller", rules=rules).deck_of(1).order) == set(rules.deck)
    report = report_of("caller", "caller", rules=rules, deals=10)
    assert report_text(report).startswith("Fixed-Limit Short Deck: 10 deals")
    assert report_json(report).items() >= {"rules": "short_deck", "betting": "fixed_limit"}.items()


@pytest.mark.parametrize("name", BUILT_INS)
@pytest.mark.parametrize(("variant", "cards"), [("holdem", "Ah Kh"), ("omaha", "Ah Kh 2c 3d")])
def test_none_raises_without_end_heads_up_in_fixed_limit(name, variant, cards):
    rules, bot = rules_named(variant, betting=FIXED_LIMIT), bot_for(rules_named(variant), name=name)
    players = [Player(1, "North", 10_000), Player(2, "South", 10_000)]
    game = rules.next_game(players, rules.shuffled_deck(Random(1)), number=1, last=None)
    while len(game.board) < 5:
        game.act(View.of(game).stay()) if game.to_act else game.advance()
    for _ in range(FIXED_LIMIT.cap):
        game.act(View.of(game).wager(0))
    nuts = {"cards": tuple(parse_cards(cards)), "board": tuple(parse_cards("Qh Jh Th 7s 8d"))}
    view, bot.random = View.of(game)._replace(**nuts), Random(1)
    assert "raise" in view.legal
    assert "raise" not in {bot.act(view).kind for _ in range(10)}
