from tests.support.holdem import (
    CHECK,
    FOLD,
    call_down,
    money,
    on_the_flop,
    play_round,
    pots,
)


def test_a_fold_to_no_bet_gives_the_pot_to_the_last_player():
    game = on_the_flop({4: 50, 9: 50})
    assert play_round(game, FOLD) == [("award", 9, 12, 0), ("game_over", 1)]
    assert money(game) == {4: 50, 9: 62}


def test_a_fold_to_no_bet_gives_up_every_pot():
    game = on_the_flop({2: 50, 5: 50, 7: 50})
    play_round(game, FOLD, CHECK, CHECK)
    assert pots(game) == [(18, {5, 7})]
    call_down(game)
    assert money(game) == {2: 50, 5: 68, 7: 50}
