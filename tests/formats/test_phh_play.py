"""What real hands hold, and what no hand may."""

from math import inf

import pytest

from games.formats.record import game_json
from tests.support.phh import CHECKED_DOWN, phh, refusal, replayed

TO_THE_RIVER = "p3 f, p1 cc, p2 cc, " + CHECKED_DOWN.format("p1 cc, p2 cc")
TIED = {"dealt": ["2c3d", "AcKd", "AdKc"]}
TIE = "p3 cc, p1 f, p2 cc, " + CHECKED_DOWN.format("p2 cc, p3 cc") + ", p2 sm -, p3 sm -"


def stacks(*arguments, **fields):
    return replayed(phh(*arguments, **fields)).finishing_stacks


def test_odd_chips_are_dollars_or_cents_if_any_amount_has_them():
    assert stacks(TIE, **TIED) == [99, 101, 100]
    assert stacks(TIE, [100.0, 100.00, 100], **TIED) == [99, 101, 100]
    assert stacks(TIE, [100.25, 100, 100], **TIED) == [99.25, 100.5, 100.5]
    in_cents = {"blinds_or_straddles": [0.05, 0.1, 0], "min_bet": 0.1}
    assert stacks(TIE, [10, 10, 10], **TIED, **in_cents) == [9.95, 10.03, 10.02]


def test_a_refusal_speaks_in_the_files_units():
    hand = phh("p3 cbr 0.40", blinds_or_straddles=[0.1, 0.25, 0], min_bet=0.25)
    assert refusal(hand).endswith("cannot raise to 0.40: the minimum raise is to 0.50")


@pytest.mark.parametrize("total", [6, 8])
def test_action_opens_after_a_straddle_which_may_or_may_not_set_the_least_raise(total):
    straddled = {"stacks": [100] * 4, "blinds_or_straddles": [1, 2, 4, 0]}
    assert stacks(f"p4 cbr {total}, p1 f, p2 f, p3 f", **straddled) == [99, 98, 96, 107]
    assert "the minimum raise is to 6" in refusal(phh("p4 cbr 5", **straddled))
    assert "p3 has yet to act" in refusal(phh("p4 cc, p1 f, p2 f, d db 2h7s9d", **straddled))


def test_a_straddle_on_the_button_makes_the_small_blind_open():
    assert stacks("p1 f, p2 f", blinds_or_straddles=[1, 2, 4]) == [99, 98, 103]


def test_a_newcomers_post_is_live_and_does_not_change_who_opens():
    posted = {"stacks": [100] * 5, "blinds_or_straddles": [1, 2, 0, -2, 0]}
    actions = "p3 f, p4 cc, p5 f, p1 f, p2 cbr 6, p4 f"
    assert stacks(actions, **posted) == [99, 103, 100, 98, 100]


@pytest.mark.parametrize("trims", [True, False])
def test_a_big_blind_ante_is_dead_money_in_the_main_pot(trims):
    actions = "p3 cbr 5, p1 f, p2 cc, p2 sm -, p3 sm -, d db 2h7s9d, d db 3s, d db 4h"
    fields = {"antes": [0, 6, 0], "ante_trimming_status": trims, "dealt": ["2c3d", "KcKd", "AcAd"]}
    assert stacks(actions, [100, 100, 5], **fields) == [99, 89, 17]


@pytest.mark.parametrize(("trims", "after"), [(True, [95, 99, 9]), (False, [95, 97, 11])])
def test_the_flag_says_what_a_player_who_is_short_of_the_ante_can_win(trims, after):
    actions = "p1 f, p2 sm -, p3 sm -, d db 2h7s9d, d db 3s, d db 4h"
    fields = {"antes": [4, 4, 4], "ante_trimming_status": trims, "dealt": ["2c3d", "KcKd", "AcAd"]}
    assert stacks(actions, [100, 100, 3], **fields) == after


def test_heads_up_the_antes_are_reversed_too():
    assert stacks("p2 f", [100, 100], antes=[0, 5]) == [101, 99]
    assert stacks("p2 cbr 6, p1 f", [100, 100], antes=[0, 5]) == [93, 107]


@pytest.mark.parametrize("check", ["", "p2 cc, "])
def test_a_big_blind_whom_nobody_can_outbid_may_check_or_not(check):
    actions = f"p3 cc, p1 f, {check}p2 sm -, p3 sm -, d db 2h7s9d, d db 3s, d db 4h"
    assert stacks(actions, [100, 100, 2]) == [99, 103, 0]


def test_a_raise_that_nobody_can_answer_counts_as_a_call():
    actions = "p3 cbr 20, p1 f, p2 cbr 100, p2 sm -, p3 sm -, d db 2h7s9d, d db 3s, d db 4h"
    replay = replayed(phh(actions, [100, 100, 20]))
    assert replay.finishing_stacks == [99, 121, 0]
    assert replay.warnings == ["action 6 ('p2 cbr 100') counts as a call"]


def test_hands_that_are_dealt_unknown_are_revealed_at_the_showdown():
    replay = replayed(phh(f"{TO_THE_RIVER}, p1 sm 2c2d, p2 sm 9c9h", dealt=["????"] * 3))
    assert (replay.finishing_stacks, replay.warnings) == ([98, 102, 100], [])
    players = game_json(replay.record)["players"]
    assert [player["cards"] for player in players] == [["2c", "2d"], ["9c", "9h"], None]


@pytest.mark.parametrize(
    ("dealt", "unshown"), [("????", ", p1 sm ????"), ("????", ", p1 sm ??Ad"), ("AcAd", "")]
)
def test_a_hand_that_is_never_shown_loses_to_one_that_is_known(dealt, unshown):
    replay = replayed(phh(f"{TO_THE_RIVER}{unshown}, p2 sm -", dealt=[dealt, "KcKd", "????"]))
    assert replay.finishing_stacks == [98, 102, 100]
    assert replay.warnings == ["p1's hand is never shown, so it loses to one that is known"]


@pytest.mark.parametrize("shows", ["p1 sm ????, p2 sm -", "p1 sm ??Ad, p2 sm ????"])
def test_a_hand_that_is_known_from_the_deal_counts_at_the_showdown(shows):
    replay = replayed(phh(f"{TO_THE_RIVER}, {shows}"))
    assert replay.finishing_stacks == [102, 98, 100]
    assert replay.warnings[0] == "p1's hand is known only from the deal"


def test_a_showdown_of_unknown_hands_has_no_result():
    replay = replayed(phh(f"{TO_THE_RIVER}, p1 sm ????, p2 sm ????", dealt=["????"] * 3))
    assert replay.finishing_stacks == [None, None, 100]


@pytest.mark.parametrize("rest", [", p2 sm -", ", p2 sm ????", ", p2 sm", ""])
def test_the_best_hand_loses_if_it_is_mucked(rest):
    replay = replayed(phh(f"{TO_THE_RIVER}, p1 sm{rest}"))
    assert (replay.finishing_stacks, replay.warnings) == ([98, 102, 100], [])


def test_a_side_pot_goes_to_the_last_hand_to_be_mucked():
    actions = "p3 cbr 10, p1 cbr 30, p2 cc, " + CHECKED_DOWN.format("p1 cc, p2 cc")
    assert stacks(f"{actions}, p3 sm -, p1 sm, p2 sm", [100, 100, 10]) == [70, 110, 30]


def test_an_all_in_shows_known_hands_even_if_the_file_does_not_say_so():
    actions = "p3 f, p1 cbr 100, p2 cc, d db 2h7s9d, d db 3s, d db 4h"
    assert stacks(actions) == [200, 0, 100]
    assert stacks(actions, dealt=["AcAd", "????", "????"]) == [None, None, 100]


def test_a_winner_may_show_after_all_have_folded():
    record = replayed(phh("p3 f, p1 f, p2 sm KcKd", dealt=["????"] * 3)).record
    assert (record.had_showdown, str(record.players[1].hand.cards)) == (False, "(Kc, Kd)")


@pytest.mark.parametrize(
    "actions",
    [
        "p3 f",
        "p3 f, p1 cc, p2 cc",
        "p3 f, p1 cc, p2 cc, d db 2h7s9d, p1 cbr 10",
        "p3 f, p1 cbr 100, p2 cc, p1 sm -, p2 sm -, d db 2h7s9d",
        "p3 f, p1 cbr 100, p2 cc, p1 sm -, p2 sm -, d db 2h7s9d, d db ??, d db 4h",
        TO_THE_RIVER,
    ],
)
def test_without_a_result_the_stacks_of_those_still_in_are_unknown(actions):
    replay = replayed(phh(actions))
    assert replay.finishing_stacks == [None, None, 100]
    assert "the stacks of those still in are unknown" in replay.warnings[0]
    assert replay.record.winners == []


def test_unknown_stacks_stay_unknown_but_their_results_do_not():
    replay = replayed(phh("p3 cbr 5000, p1 f, p2 f", [inf, 100, inf]))
    assert replay.finishing_stacks == [None, 98, None]
    players = game_json(replay.record)["players"]
    assert [(each["money_before"], each["result"]) for each in players] == [
        *((None, -1), (100, -2), (None, 3))
    ]


def test_no_stand_in_card_reaches_the_record():
    actions = "p3 f, p1 cc, p2 cc, d db 9s????, p1 cbr 2, p2 f"
    record = game_json(replayed(phh(actions, dealt=["AcKd", "??Qh", "????"])).record)
    assert record["board"] == ["9s"]
    assert [player["best_five"] for player in record["players"]] == [["Ac", "Kd"], None, None]
    ranks = [action["rank"] for round_ in record["rounds"] for action in round_["actions"]]
    assert [rank for rank in ranks if rank is not None] == [9]


@pytest.mark.parametrize(
    ("actions", "after"),
    [("p2 cbr 6, p1 f", [98, 102]), ("p1 cbr 6, p2 f", [102, 98]), ("p1 cc, p2 f", [102, 98])],
)
def test_heads_up_with_equal_blinds_either_player_may_open(actions, after):
    assert stacks(actions, [100, 100], blinds_or_straddles=[2, 2]) == after


@pytest.mark.parametrize(("big", "small"), [(2, 1), (5, 2), (0.25, 0.1), (0.1, 0.05)])
def test_a_dead_small_blind_is_still_part_of_the_stakes(big, small):
    record = replayed(phh("p3 f, p1 f", blinds_or_straddles=[0, big, 0], min_bet=big)).record
    assert game_json(record)["stakes"]["small_blind"] == small
    assert [player.net for player in record.players] == [0, 0, 0]


def test_players_who_share_a_name_or_have_none_are_told_apart():
    record = replayed(phh("p3 f, p1 f", players=["Ann", "Ann", " "])).record
    assert [player.name for player in record.players] == ["Ann", "(p2) Ann", "Player 3"]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("p1 f", "it is p3's turn, not p1's"),
        ("p3 f, p3 cc", "p3 has folded"),
        ("p3 cbr 100, p1 cc, p3 cc", "p3 is all-in"),
        ("p3 cbr 101", "more than the 100 they have left"),
        ("p3 cbr 2", "the minimum raise is to 4"),
        ("p3 cbr 0", "the minimum raise is to 4"),
        ("p3 cbr 4.001", "must be whole cents"),
        ("p3 cbr -4", "an action looks like"),
        ("p3 raise 4", "an action looks like"),
        ("p4 f", "the players are p1 to p3"),
        ("p0 f", "the players are p1 to p3"),
        ("p3 f, p1 f, p2 cc", "the betting is over"),
        ("p3 f, p1 f, d db 2h7s9d", "all but one have folded"),
        ("p3 f, p1 cc, p2 cc, p1 cc", "the flop comes next"),
        ("p3 f, p1 cc, p2 cc, d db 2h7s", "the flop is 3 cards, not 2"),
        ("p3 f, p1 cc, p2 cc, d db 2h7s9d, p1 cbr 1", "the minimum is 2"),
        ("p3 f, p1 cc, p2 cc, d db 2h7sXd", "unknown card"),
        ("p3 f, p1 cc, p2 cc, d db 2h7s2h", "two of hearts (2h, H2) appears twice"),
        ("p3 f, p1 cc, p2 cc, d db 2h7sQd", "queen of diamonds (Qd, D12) appears twice"),
        ("p3 f, p1 cc, p2 cc, p1 sm -", "there are rounds to come"),
        ("p3 f, p2 sm", "p1 has yet to act"),
        ("p3 f, d dh p1 5s5h", "a hand has two cards, not 4"),
        (f"{TO_THE_RIVER}, d db 5h", "the board has its five cards already"),
        (f"{TO_THE_RIVER}, p1 sm AsAh", "p1 was dealt AcAd"),
    ],
)
def test_a_fault_is_named_with_its_action(actions, cause):
    error = refusal(phh(actions))
    assert error.startswith(f"action {4 + actions.count(',')} ('{actions.split(', ')[-1]}'): ")
    assert cause in error


def test_a_card_cannot_be_in_two_hands_however_it_gets_there():
    assert "appears twice" in refusal(phh("", dealt=["AcAd", "KcAc", "????"]))
    assert "appears twice" in refusal(phh("", dealt=["AcAc", "????", "????"]))
    assert "appears twice" in refusal(phh(f"{TO_THE_RIVER}, p1 sm ??9d", dealt=["????"] * 3))


def test_nobody_acts_before_all_have_cards():
    assert "p3 has yet to be dealt" in refusal(phh("p3 f", dealt=["AcAd", "KcKd"]))
