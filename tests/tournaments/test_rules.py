from random import Random

import pokerkit
import pytest

from games.engine import Stakes, first_hands
from games.engine.betting.button import Positions
from games.tournaments import prizes
from games.tournaments.places import side_by_side, with_places
from games.tournaments.seating import Layout, draw
from games.tournaments.structure import sit_and_go, suggest


def test_a_deal_pays_by_icm_to_the_cent():
    assert prizes.deal([5000, 3000, 2000], [5000, 3000, 2000]) == [3839, 3275, 2886]


@pytest.mark.parametrize("seed", range(20))
def test_pokerkit_agrees_on_icm(seed):
    random = Random(seed)
    stacks = [random.randint(1, 10_000) for _ in range(random.randint(2, 7))]
    ladder = sorted(random.sample(range(1, 9999), random.randint(1, len(stacks))), reverse=True)
    expected = pokerkit.calculate_icm(ladder, stacks)
    assert prizes.icm(stacks, ladder) == pytest.approx(expected)
    assert prizes.deal(stacks, ladder) == pytest.approx(expected, abs=1)
    assert sum(prizes.deal(stacks, ladder)) == sum(ladder)


def test_the_usual_prizes_follow_the_field_and_add_up():
    usual = prizes.usual_payouts
    assert list(map(usual, (4, 5, 7, 8, 20))) == [(100,), *[(65, 35)] * 2, *[(50, 30, 20)] * 2]
    assert [len(usual(entries)) for entries in (21, 100, 1000)] == [3, 15, 150]
    for entries in range(2, 1001, 7):
        ladder = prizes.prizes(entries * 333, usual(entries))
        assert (sum(ladder), list(ladder)) == (entries * 333, sorted(ladder, reverse=True))


def test_players_who_tie_on_the_bubble_share_the_last_prize():
    ranking = side_by_side([[["Ann"], ["Ben"]], [], [["Cy", "Di"]]])
    assert list(with_places(ranking, best=3)) == [(3, ["Ann", "Cy", "Di"]), (6, ["Ben"])]
    won = [prize for *_, prize in prizes.awards(ranking, [500, 300, 200], best=3)]
    assert won == [67, 67, 66, 0]


def test_a_sit_and_gos_levels_rise_until_two_big_blinds_hold_all_the_chips():
    levels = sit_and_go(Stakes(1, 2), hands_each=5, all_chips=400)
    assert [first for first, _ in first_hands(levels)] == [1, 6, 11, 16, 21, 26, 31, 36, 41]
    assert [level.stakes.big_blind for level in levels] == [2, 4, 6, 10, 20, 30, 50, 100, 200]


def test_the_ante_rises_with_the_blinds_and_keeps_its_kind():
    levels = sit_and_go(Stakes(2, 5, 4, True), hands_each=3, all_chips=20)
    assert [each.stakes for each in levels] == [Stakes(2, 5, 4, True), Stakes(4, 10, 8, True)]


def test_the_draw_seats_everybody_at_even_tables():
    tables = draw(range(20), 9, Random(1))
    assert sorted(map(len, tables)) == [6, 7, 7]
    assert sorted(player for table in tables for player in table.values()) == list(range(20))


@pytest.mark.parametrize(
    ("taken", "seat"),
    [
        ([1, 2, 5, 6], 7),  # the next big blind but one
        ([2, 5, 6, 7, 8], 1),
        ([1, 2, 5, 6, 7, 8], None),  # 3 and 4 lie between the button and the small blind
    ],
)
def test_a_moved_player_gets_the_seat_that_posts_the_big_blind_soonest(taken, seat):
    table = Layout(8, taken, Positions(button=1, small_blind=2, big_blind=5))
    assert (table.balancing_seat(), table.next_big_blind) == (seat, 6)


@pytest.mark.parametrize(("players", "minutes"), [(6, 60), (11, 180), (100, 300), (1000, 600)])
def test_a_suggestion_gets_to_twenty_big_blinds_in_about_the_time_asked(players, minutes):
    levels = suggest(players=players, stack=10_000, minutes=minutes, big_blind_ante=False)
    early = [each for each in levels if 20 * each.stakes.big_blind < players * 10_000]
    spent = sum(each.seconds + each.break_seconds for each in early) / 60
    assert spent == pytest.approx(minutes, rel=0.25)
    assert any(each.break_seconds for each in early) == (minutes > 60)
    assert (levels[0].stakes.big_blind, levels[0].stakes.ante) == (100, 0)
    assert levels[-1].stakes.ante
    assert 2 * levels[-1].stakes.big_blind >= players * 10_000


@pytest.mark.parametrize("stack", [2, 100, 10**9])
@pytest.mark.parametrize("players", [2, 1000])
@pytest.mark.parametrize("minutes", [10, 1440])
def test_any_suggestion_can_be_sent_back(stack, players, minutes):
    levels = suggest(players=players, stack=stack, minutes=minutes, big_blind_ante=True)
    assert len(levels) <= 100
    assert levels[-1].stakes.big_blind <= 10**12
