"""The review both ways: plain blunders are caught, and sound plays are not, however they ended."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import bot_for
from games.bots.strategy import play_game
from games.engine import POT_LIMIT, Deck, Player, Setup, Viewer, parse_cards, rules_named, seen_by
from games.odds import ANY_TWO, Range, range_equity
from games.review.mistakes import mistakes_of
from games.review.mistakes.readings import LIKELY
from games.review.mistakes.showdowns import Showdowns
from games.review.mistakes.turns import MOST_ACTIONS, turns_of
from games.review.mistakes.with_blinds import BlindsSpot
from tests.support import holdem, scenario
from tests.support.home_games import played_home_games
from tests.support.phh import phh, replayed
from tests.support.random_holdem import EVERY_GAME, random_deal, random_style

BIG_BLIND, BUTTON = 1, 2
ROYAL_FLUSH = "Ah Kh", "Qh Jh Th 2c 7d"
THIRD_PAIR = "8h 7d", "Qs 8d 3c 2h Js"
NOTHING = "4h 3d", "Ks Qd 9c Jh 7s"
TO_FLOP = "6 call "
TO_TURN = TO_FLOP + "check check "
TO_RIVER = TO_TURN + "check check "


def hand(cards, board, turns, *, seat=BUTTON, players=2, stack=200, variant="holdem", **choices):
    """Blinds are $1/$2. The first seats have them, and heads-up the button acts first."""
    rules = rules_named(variant, **choices)
    spare = (str(card) for card in rules.deck if card not in parse_cards(f"{cards} {board}"))
    seats = range(1, players + 1)
    hands = [
        cards if each == seat else " ".join(next(spare) for _ in range(rules.hole_cards))
        for each in seats
    ]
    stacks = dict(enumerate([stack] * players if isinstance(stack, int) else stack, start=1))
    game = holdem.deal(
        stacks, hands=hands, board=" ".join([board, *spare]), blinds=(1, 2), rules=rules
    )
    for turn in turns.split():
        while not game.to_act:
            game.advance()
        holdem.play(game, int(turn) if turn.isdigit() else turn)
    holdem.call_down(game)
    return game.record(), seat


def advice(*arguments, **options):
    """On the last of the turns that are given."""
    record, seat = hand(*arguments, **options)
    actions = [action for round_ in record.rounds for action in round_.actions]
    decisions = [n for n, action in enumerate(actions, start=1) if action.kind.is_decision]
    last = decisions[len(arguments[2].split()) - 1]
    assert actions[last - 1].seat == seat
    return next((each.advice for each in mistakes_of(record, seat) if each.action == last), None)


SIX = {"players": 6, "seat": 3}
OMAHA, HI_LO, SHORT = ({"variant": name} for name in ("omaha", "omaha_hi_lo", "short_deck"))

BLUNDERS = {
    "a hopeless river call": (*NOTHING, TO_RIVER + "12 call", "folding"),
    "a hopeless flop call": ("7h 2d", "As Kd Qc", TO_FLOP + "12 call", "folding"),
    "calling an all-in with rags": ("7h 2d", "", "6 all-in call", "folding"),
    "a gutshot against an all-in": ("6h 5d", "Ks 9d 8c 2s", TO_TURN + "all-in call", "folding"),
    "folding the nuts": (*ROYAL_FLUSH, TO_RIVER + "all-in fold", "calling $194"),
    "folding a set": ("9h 9d", "9s 5d 2c", TO_FLOP + "8 fold", "raising to $"),
    "folding a full house": ("9h 9d", "9s 5d 2c 5h Kd", TO_RIVER + "12 fold", "was better"),
    "folding aces to an all-in": ("Ah Ad", "", "6 all-in fold", "calling $194"),
    "folding kings to an all-in": ("Kh Kd", "", "6 all-in fold", "calling $194"),
    "folding aces first in": ("Ah Ad", "", "fold", "raising to $", SIX),
    "folding a flush draw to a tiny bet": ("8h 7h", "Kh Qh 2c", "20 call 2 fold", "calling $2"),
    "folding for free": (*NOTHING, TO_RIVER + "check fold", "check for free"),
    "checking back the nuts": (*ROYAL_FLUSH, TO_RIVER + "check check", "betting $9"),
    "checking back the nuts in the smallest pot": (*ROYAL_FLUSH, "call" + " check" * 7, "betting"),
    "only calling with the nuts": (*ROYAL_FLUSH, TO_RIVER + "8 call", "raising"),
    "a wild all-in first in": ("7h 2d", "", "all-in", "folding", SIX),
    "a wild all-in heads-up": ("7h 2d", "", "all-in", "folding"),
    "a wild all-in on the flop": ("7h 2d", "As Kd 9c", TO_FLOP + "check all-in", "checking"),
    "a hopeless call in Omaha": ("2h 3d 4c 6s", "Ks Qd Qc", TO_FLOP + "12 call", "folding", OMAHA),
    "folding the nuts in Omaha": (
        "Ah Kh 3c 4d",
        "Qh 8h 2h 9c 6d",
        TO_RIVER + "12 fold",
        "raising",
        OMAHA,
    ),
    "folding the nut low": (
        "Ah 2d 9c 9s",
        "3h 5s 8c Kc Qd",
        "6 call 12 call 36 call 10 fold",
        "calling",
        HI_LO,
    ),
    "a hopeless call in short deck": (
        "7h 6d",
        "As Kd Qc Qh 9s",
        TO_RIVER + "12 call",
        "folding",
        SHORT,
    ),
}
SOUND_PLAYS = {
    "kings all-in before the flop": ("Kh Kd", "", "6 20 50 all-in call"),
    "a set that gets it in": ("9h 9d", "9s 5d 2c", TO_FLOP + "8 30 all-in call"),
    "top pair that calls the river": ("Ah Qd", "Qs 8d 3c 2h 7s", TO_RIVER + "9 call"),
    "a bluff catcher that calls": (*THIRD_PAIR, TO_RIVER + "8 call"),
    "a bluff catcher that folds": (*THIRD_PAIR, TO_RIVER + "12 fold"),
    "a flush draw with the price": ("8h 7h", "Kh Qh 2c", TO_FLOP + "6 call"),
    "a straight draw with the price": ("8h 7d", "9s 6d 2c Kh", TO_TURN + "3 call"),
    "a small pair that mines a set": ("3h 3d", "", "5 16 call"),
    "a river bluff with a missed draw": ("6h 5h", "Kh 9h 2c Jd Qs", TO_RIVER + "check 9"),
    "an overbet as a bluff": ("6h 5h", "Kh 9h 2c Jd 3s", TO_RIVER + "check 18"),
    "a continuation bet with nothing": ("6h 5d", "As Kd 9c", TO_FLOP + "check 5"),
    "a raise with a draw": ("8h 7h", "Kh 6h 5c", TO_FLOP + "8 26"),
    "a steal": ("8h 5h", "", "5"),
    "a short stack's all-in": ("Kh 7d", "", "all-in", {"stack": 16}),
    "folding rags": ("7h 2d", "", "fold", SIX),
    "folding a weak ace first in": ("Ah 5d", "", "fold", SIX),
    "a trap on the flop": ("9h 9d", "9s 5d 2c", TO_FLOP + "check check"),
    "a trap on the river": (*ROYAL_FLUSH, TO_RIVER + "check", {"seat": BIG_BLIND}),
    "checking back a middling pair": (*THIRD_PAIR, TO_RIVER + "check check"),
    "calling with the board's nuts": ("4c 3d", "Ah Kh Qh Jh Th", TO_RIVER + "all-in call"),
    "a wrap that calls in Omaha": ("Jh Td 7c 6s", "9s 8d 2c", TO_FLOP + "12 call", OMAHA),
    "folding a low flush in Omaha": ("4h 3h Kc Kd", "Qh 8h 9h 9c 6d", TO_RIVER + "12 fold", OMAHA),
}


@pytest.mark.parametrize("name", BLUNDERS)
def test_a_plain_blunder_is_caught(name):
    cards, board, turns, better, *options = BLUNDERS[name]
    assert better in (advice(cards, board, turns, **dict(*options)) or "nothing")


@pytest.mark.parametrize("name", SOUND_PLAYS)
def test_a_sound_play_is_not_flagged(name):
    cards, board, turns, *options = SOUND_PLAYS[name]
    assert advice(cards, board, turns, **dict(*options)) is None


def test_costs_that_need_no_estimate_are_exact():
    drawing_dead = hand("3h 2d", "Ks Kd Kc Kh 4s", TO_RIVER + "all-in call")
    royal_flush = hand(*ROYAL_FLUSH, TO_RIVER + "all-in fold", stack=50)
    on_the_board = hand("4c 3d", "Ah Kh Qh Jh Th", TO_RIVER + "all-in fold")
    assert mistakes_of(*drawing_dead)[-1].cost in (180, 190)  # a few hands tie with it
    assert mistakes_of(*royal_flush)[-1][1:] == (
        4,
        12 + 44,
        "You folded with over 99% equity in a $100 pot, so calling $44 was better.",
    )
    assert mistakes_of(*on_the_board)[-1].cost == 12 / 2


@pytest.mark.parametrize("cards", ["4h 3d", "7d 3c", "8h 2d"])
@pytest.mark.parametrize("before", [TO_FLOP, TO_TURN])
def test_a_call_costs_no_more_than_was_paid(cards, before):
    first, *_ = mistakes_of(*hand(cards, "As Kd 9c Th", before + "40 call", stack=2000))
    assert first.advice.startswith("You called $40")
    assert 25 < first.cost <= 40


def test_a_short_stack_wins_only_its_own_pot():
    turns = "6 call call" + " check" * 6 + " 100 call fold"
    short = hand(*ROYAL_FLUSH, turns, seat=3, players=3, stack=(200, 200, 16))
    assert mistakes_of(*short)[-1].cost == 3 * 6 + 2 * 10


def test_a_side_pot_is_won_apart_from_the_main_pot():
    record, seat = hand("Ah Kd", "", "all-in all-in call", seat=2, players=3, stack=(80, 200, 20))
    (turn,) = turns_of(record, seat)
    spot = BlindsSpot(turn.view)
    short, deep = (Range(spot.ranges[LIKELY.width][each]) for each in (3, 1))
    own = Range.of(turn.view.cards)
    main, side = (
        range_equity([own, *others], samples=20_000).shares[0] for others in ([short, deep], [deep])
    )
    worth = spot.average(spot.worth(turn.action).likely)
    assert worth == pytest.approx(60 * main + 120 * side - 78, abs=5)


def test_its_showdowns_agree_with_the_exact_odds():
    *_, turn = turns_of(*hand("Ah 5h", "Kh 9h 2c 5d", TO_TURN))
    view = turn.view._replace(board=turn.view.board[:4])
    showdowns = Showdowns(view)
    share = showdowns.share([showdowns.rival(showdowns.any_cards, showdowns.any_cards)]).mean()
    exact = range_equity([Range.of(view.cards), ANY_TWO], view.board).shares[0]
    assert share == pytest.approx(exact, abs=1e-5)


def test_a_pot_is_split_among_all_who_tie():
    *_, turn = turns_of(*hand("4c 3d", "Ah Kh Qh Jh Th", TO_RIVER))
    showdowns = Showdowns(turn.view)
    anybody = showdowns.rival(showdowns.any_cards, showdowns.any_cards)
    shares = [showdowns.share([anybody] * n)[0] for n in (1, 2, 8)]
    assert shares == pytest.approx([1 / 2, 1 / 3, 1 / 9], abs=1e-5)


def random_game(rules, deck, seed):
    players = [Player(seat, f"Player {seat}", rules.usual_stack) for seat in (1, 2, 3)]
    game = rules.next_game(players, Deck(deck), number=1, last=None)
    bots = {each.seat: bot_for(rules, name="random") for each in players}
    for seat, bot in bots.items():
        bot.random.seed(f"{seed} {seat}")
    play_game(game, bots)
    return game.record()


@pytest.mark.parametrize(
    "variant", ["holdem", "classic", pytest.param("omaha_hi_lo", marks=pytest.mark.long)]
)
def test_hidden_cards_and_the_later_board_change_nothing(variant):
    """`random` never looks at its cards, so it plays each altered deal the same way."""
    rules, random, compared = rules_named(variant), Random(3), 0
    dealt = 3 * rules.hole_cards
    for seed in range(100):
        deck = random.sample(rules.deck, len(rules.deck))
        record = random_game(rules, deck, seed)
        for mistake in mistakes_of(record, 1):
            board = record.rounds[mistake.round - 1].board
            known = [*deck[: rules.hole_cards], *board]
            rest = [card for card in random.sample(deck, len(deck)) if card not in known]
            others = dealt - rules.hole_cards
            altered = [*deck[: rules.hole_cards], *rest[:others], *board, *rest[others:]]
            again = random_game(rules, altered, seed)
            assert again.players[1].hand != record.players[1].hand
            assert mistake in mistakes_of(seen_by(Viewer(1), again), 1)
            compared += 1
        if compared >= 4:
            break
    assert compared >= 4


def classic(cards, board, *rounds, **options):
    """The player has the second seat."""
    game = scenario.deal("Tc 6c", cards, board=board, **options)
    for choices in rounds:
        scenario.play_round(game, *choices)
    return [(each.round, each.cost, each.advice) for each in mistakes_of(game.record(), 2)]


def test_the_classic_game_catches_a_folded_monster_and_a_needless_bet():
    assert classic(*ROYAL_FLUSH, (2, 1), (3, "fold")) == [
        (
            2,
            2 + 3 + 1,
            "You folded with over 99% to win, so staying in for $1 was better.",
        )
    ]
    ((round_, cost, advice),) = classic(*THIRD_PAIR, (1, 1), (1, 9))
    assert (round_, 1 <= cost <= 6) == (2, True)
    assert "nobody has to match a bet, so staying in for $1 was better" in advice


def test_the_classic_game_leaves_sound_plays_alone():
    assert classic(*THIRD_PAIR, (1, 1), (1, 1)) == []
    assert classic(*ROYAL_FLUSH, (1, 1), (1, 9)) == []
    assert classic(*NOTHING, (2, "fold")) == []


def test_a_bomb_pot_is_judged_on_both_boards():
    def folds_with(cards):
        rules = rules_named("holdem")
        deck = Deck(parse_cards(f"2c 3c {cards} Kd Qs 9c Ah 7h 4h Js 8d 9d Ts"))
        setup = replace(Setup.bomb_pot([1, 2], 10, None), boards=2, first_seat=1)
        game = rules.new_game(holdem.seated({1: 20, 2: 20}), deck, number=1, setup=setup)
        while not game.to_act:
            game.advance()
        holdem.play(game, "all-in", "fold")
        holdem.call_down(game)
        return mistakes_of(game.record(), 2)

    assert "calling $10" in folds_with("Kh 2h")[0].advice  # the nuts on the second board
    assert folds_with("6d 2s") == []


def test_an_imported_hand_with_unknown_stacks_and_cards_is_judged():
    actions = "p3 f, p1 cbr 6, p2 cc, d db KsQd9c, p1 cbr 12, p2 cc, d db ??, p1 cbr 30, p2 cc"
    record = replayed(phh(actions, [float("inf")] * 3, dealt=["????", "4h3d", "????"])).record
    assert [each.round for each in mistakes_of(record, 2)] == [2]  # the turn's card is not known


def test_a_raise_that_only_a_card_room_allows_ends_no_review():
    record, seat = hand("7h 2d", "", "6 198 call")
    as_pot_limit = record._replace(rules=replace(record.rules, betting=POT_LIMIT))
    assert mistakes_of(as_pot_limit, seat)[0].advice.startswith("You called $192")


def games_at_the_edges(count):
    """Tiny stacks, antes, posts, straddles, bomb pots and second runs, in every game."""
    random, games = Random(5), list(EVERY_GAME.values())
    for number in range(count):
        game, choose = random_deal(random, games[number % len(games)]).game(), random_style(random)
        while not game.is_over:
            game.act(choose(game.legal_actions())) if game.to_act else game.advance()
        yield game.record()
    yield from played_home_games(count)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "count",
    [pytest.param(15, marks=pytest.mark.long), pytest.param(200, marks=pytest.mark.exhaustive)],
)
def test_every_turn_of_any_game_is_judged_at_a_cost_that_it_could_have_had(count):
    found = 0
    for record in games_at_the_edges(count):
        actions = [action for round_ in record.rounds for action in round_.actions]
        for seat in {record.players[0].seat, record.players[-1].seat}:
            own = [n for n, a in enumerate(actions, 1) if a.seat == seat and a.kind.is_decision]
            turns = [turn.number for turn in turns_of(record, seat)]
            assert turns == [number for number in own if number <= MOST_ACTIONS]
            for mistake in mistakes_of(record, seat):
                assert 0 <= mistake.cost <= sum(each.money_before for each in record.players)
                assert "nan" not in mistake.advice
                found += 1
    assert found > count / 5
