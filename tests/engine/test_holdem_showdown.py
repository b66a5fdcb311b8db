from tests.support.holdem import CALL, call_down, deal, money, play_round


def test_players_who_were_all_in_bet_no_more_when_both_get_money_back():
    # The big blind is short of the ante, and the button is short of the call.
    game = deal({3: 7, 8: 9}, ante=4)
    events = play_round(game, CALL)
    assert events == [("uncalled", 3, 1), ("uncalled", 8, 3), ("show", 3), ("show", 8)]
    call_down(game)
    assert [round_.actions for round_ in game.record().rounds[1:]] == [(), (), ()]
    assert money(game) == {3: 13, 8: 3}
