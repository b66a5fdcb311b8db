"""Straddles, bomb pots, two boards and rabbit hunts, with the rule book's worked examples."""

import pytest

from games.engine import (
    ALL_CARDS,
    CENT,
    DOLLAR,
    FIXED_LIMIT,
    POT_LIMIT,
    Action,
    ActionKind,
    Deck,
    FiveCardOmahaRules,
    HoldemRules,
    IllegalActionError,
    Latecomers,
    Options,
    Player,
    PokerError,
    Pot,
    Winners,
    format_cards,
    parse_cards,
)

ALL_STRADDLE = Options(straddlers=range(1, 11))
BOMB_POT = Options(bomb_pot_ante=4)
DOUBLE_BOARD = Options(bomb_pot_ante=4, double_board=True)


def deal(stacks, options, *, rules=None, top="", last=None, late=None):
    cards = parse_cards(top)
    deck = Deck([*cards, *(card for card in ALL_CARDS if card not in cards)])
    players = [Player(seat, f"P{seat}", money) for seat, money in enumerate(stacks, 1)]
    game = (rules or HoldemRules()).next_game(
        players,
        deck,
        number=1,
        last=last and last.setup,
        options=options,
        late=late or Latecomers(),
    )
    game.advance()
    return game


def play(game, *moves):
    for move in moves:
        kind, _, amount = move.partition(" ")
        game.act(Action(ActionKind(kind), int(amount or 0)))


def steps_to_end(game):
    steps = []
    while not game.is_over:
        if game.to_act:
            play(game, "check")
        else:
            steps.append(game.advance())
    return steps


def forced(game):
    return [(bet.seat, bet.kind, bet.amount) for bet in game.setup.blinds + game.setup.antes]


def test_a_straddle_is_live_and_the_minimum_raise_doubles_it():
    game = deal([100] * 5, ALL_STRADDLE)
    assert forced(game) == [(2, "small_blind", 1), (3, "big_blind", 2), (4, "straddle", 4)]
    assert (game.to_act.seat, game.legal_actions()["raise"]["min"]) == (5, 8)
    play(game, "call", "call", "call", "call")
    assert (game.to_act.seat, list(game.legal_actions())) == (4, ["fold", "check", "raise"])
    play(game, "check")
    game.advance()
    assert (game.to_act.seat, game.legal_actions()["bet"]["min"]) == (2, 2)


def test_the_pot_over_a_straddle_of_4_is_15_or_19_after_a_caller():
    game = deal([100] * 6, ALL_STRADDLE, rules=HoldemRules(betting=POT_LIMIT))
    assert game.legal_actions()["raise"] == {"min": 8, "max": 15}
    play(game, "call")
    assert game.legal_actions()["raise"]["max"] == 19


def test_in_fixed_limit_a_straddle_is_the_first_raise():
    game = deal([100] * 5, ALL_STRADDLE, rules=HoldemRules(betting=FIXED_LIMIT))
    play(game, "raise 6", "raise 8")
    assert "raise" not in game.legal_actions()


@pytest.mark.parametrize(
    ("stacks", "straddles"),
    [([100, 100], False), ([4, 100, 100], False), ([5, 100, 100], True)],
)
def test_a_straddle_needs_three_players_and_more_than_two_big_blinds(stacks, straddles):
    assert ((1, "straddle", 4) in forced(deal(stacks, ALL_STRADDLE))) == straddles


def test_a_straddle_covers_a_big_blind_that_is_owed():
    late = Latecomers(posting=[5])
    game = deal([100] * 5, ALL_STRADDLE, last=deal([100] * 4, Options()), late=late)
    assert forced(game) == [(3, "small_blind", 1), (4, "big_blind", 2), (5, "straddle", 4)]


def test_a_bomb_pot_starts_on_the_flop_left_of_the_button():
    game = deal([100, 100, 3], BOMB_POT)
    assert forced(game) == [(1, "ante", 4), (2, "ante", 4), (3, "ante", 4)]
    assert game.to_act is None
    game.advance()
    assert (len(game.board), game.to_act.seat) == (3, 2)
    assert [(pot.amount, pot.seats) for pot in game.pots] == [(9, (2, 3, 1)), (2, (2, 1))]


@pytest.mark.parametrize("bomb_pots", [1, 3])
def test_the_blinds_resume_where_they_were(bomb_pots):
    game = first = deal([100] * 4, Options())
    for number in range(bomb_pots):
        game = deal([100] * 4, BOMB_POT, last=game)
        assert game.setup.positions.button == 2 + number
    resumed, without = (deal([100] * 4, Options(), last=last) for last in (game, first))
    assert resumed.setup == without.setup


def test_a_table_can_open_with_a_bomb_pot():
    after = deal([100] * 4, Options(), last=deal([100] * 4, BOMB_POT))
    assert after.setup == deal([100] * 4, Options()).setup


def test_two_boards_advance_together_and_each_is_paid_in_its_own_step():
    game = deal([100, 100], DOUBLE_BOARD, top="AhAd KhKd 2c7d9h Kc8s3d Js 4s 5c Qd")
    steps = steps_to_end(game)
    assert [format_cards(board) for board in game.boards] == ["2c 7d 9h Js 5c", "Kc 8s 3d 4s Qd"]
    awards = [[(e.seat, e.amount, e.board) for e in step if e.type == "award"] for step in steps]
    assert [each for each in awards if each] == [[(1, 4, 0)], [(2, 4, 1)]]
    record = game.record()
    assert record.hand_on(1, record.players[1]).description == "three of a kind, kings"
    assert not record.was_run_twice


@pytest.mark.parametrize(("players", "boards"), [(8, 2), (9, 1)])
def test_a_deck_that_cannot_serve_two_boards_deals_one(players, boards):
    game = deal([100] * players, DOUBLE_BOARD, rules=FiveCardOmahaRules())
    steps_to_end(game)
    assert len(game.boards) == boards


def test_pots_of_301_and_200_on_two_boards_pay_151_100_and_250():
    main, side = Pot(301, (1, 2, 3)), Pot(200, (2, 3))
    shares = [*main.split([Winners([1]), Winners([3])]), *side.split([Winners([2]), Winners([3])])]
    paid = [(share.seat, share.amount) for group in shares for share in group]
    assert paid == [(1, 151), (3, 150), (2, 100), (3, 100)]


def test_running_it_twice_keeps_the_cards_that_are_out():
    game = deal([20, 20], Options(), top="AhAd KhKd 2c7d9h Js Kc 5c Qd")
    play(game, "call", "check")
    game.advance()
    with pytest.raises(IllegalActionError, match="only an all-in"):
        game.run_twice()
    play(game, "bet 18", "call")
    game.run_twice()
    steps_to_end(game)
    assert [format_cards(board) for board in game.boards] == ["2c 7d 9h Js 5c", "2c 7d 9h Kc Qd"]
    assert ([player.money for player in game.players], game.record().was_run_twice) == (
        [20, 20],
        True,
    )


def test_a_double_board_is_never_run_twice():
    game = deal([4, 4], Options(bomb_pot_ante=4, double_board=True, runs_twice=True))
    steps_to_end(game)
    assert (len(game.boards), game.record().was_run_twice) == (2, False)


def test_a_rabbit_hunt_shows_the_cards_that_would_have_come():
    folded, played = deal([20, 20], Options()), deal([20, 20], Options())
    play(folded, "fold")
    play(played, "call")
    steps_to_end(folded), steps_to_end(played)
    assert folded.rest_of_boards() == folded.rest_of_boards() == played.boards


def test_dollars_become_chips_without_rounding():
    assert [CENT.chips(cents / 100) for cents in range(10_000)] == list(range(10_000))
    assert DOLLAR.chips(4.0) == 4
    with pytest.raises(PokerError, match="finer than a cent"):
        CENT.chips(0.255)
    with pytest.raises(PokerError, match=r"whole dollars, not 2\.50"):
        DOLLAR.chips(2.5)
