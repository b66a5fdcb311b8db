import io
from math import inf
from random import Random
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.management.database import update_old_data
from games.models import Game, Hand, Table, Tally
from games.models.history.tally import MOST_POINTS
from games.selectors.players.stats import stats_by_seat
from games.services.history import tallies
from games.services.history.importing import Importer
from games.services.history.tallies import count_finished_games
from tests.support.evening import evening
from tests.support.logs import captured_log
from tests.support.phh import CHECKED_DOWN, many, phh, replays
from tests.support.room import Room, stacked
from tests.support.tables import finished_table
from tests.web.test_reviewing import words

pytestmark = pytest.mark.django_db


def counted(*fields):
    while count_finished_games():
        pass
    return {name: tuple(rest) for name, *rest in Tally.objects.values_list("seat__name", *fields)}


def shown(name):
    counted()
    tally = Tally.objects.get(seat__name=name)
    ((_, stats),) = stats_by_seat([tally], tally.table)
    return {each.name: (each.value, each.sample) for each in stats}


def test_the_stats_of_an_evening():
    evening()
    assert shown("Ann") == {
        "Hands": ("3", "dealt in"),
        "Wins": ("2", "67% of 3 hands"),
        "Net": (38, "in 3 hands"),
        "All-in adjusted": (38, "after 0 all-ins"),
        "Showdowns": ("1", "won 1 of 1"),
        "VPIP": ("50%", "1 of 2 hands"),
        "PFR": ("50%", "1 of 2 hands"),
        "Aggression": ("1.0", "1 bet to 1 call"),
        "Big blinds per 100": ("+633.3", "in 3 hands"),
        "Three-bet": ("\N{EN DASH}", "0 of 0 chances"),
        "Continuation bet": ("100%", "1 of 1 flop"),
        "Went to showdown": ("100%", "1 of 1 flop"),
        "Won at showdown": ("100%", "1 of 1 showdown"),
    }
    # The pot of $129 was worth 42/44 of it to Ben: $123.14.
    assert shown("Ben") == {
        "Hands": ("3", "dealt in"),
        "Wins": ("1", "33% of 3 hands"),
        "Net": (29, "in 3 hands"),
        "All-in adjusted": (23, "after 1 all-in"),
        "Showdowns": ("2", "won 1 of 2"),
        "VPIP": ("33%", "1 of 3 hands"),
        "PFR": ("0%", "0 of 3 hands"),
        "Aggression": ("∞", "2 bets to 0 calls"),
        "Big blinds per 100": ("+483.3", "in 3 hands"),
        "Three-bet": ("0%", "0 of 1 chance"),
        "Continuation bet": ("\N{EN DASH}", "0 of 0 flops"),
        "Went to showdown": ("100%", "2 of 2 flops"),
        "Won at showdown": ("50%", "1 of 2 showdowns"),
    }
    assert [shown("Cy")[name][0] for name in ("Net", "All-in adjusted", "Aggression")] == [
        -67,
        -61,
        "0.0",
    ]
    assert counted("rank_8", "luck_cents") == {
        "Ann": (1, 0),
        "Ben": (2, pytest.approx(12_900 * 2 / 44)),
        "Cy": (1, pytest.approx(-12_900 * 2 / 44)),
    }


def test_a_players_page_adds_up_each_position_over_their_tables(client):
    first, second = evening(is_public=True), evening(is_public=True)
    counted()
    ben = first.id_of("Ben")
    second.row.seats.filter(name="Ben").update(player=ben)
    page = words(client.get(f"/players/{ben}/"))
    # Ben lost 18 big blinds in the small blind, folded his button, and won 32.5 in the big blind.
    assert "Button 2 hands Big blinds per 100 0.0 in 2 hands Three-bet" in page
    assert "Small blind 2 hands Big blinds per 100 \N{MINUS SIGN}1,800.0 in 2 hands" in page
    assert "Big blind 2 hands Big blinds per 100 +3,250.0 in 2 hands" in page
    assert "Big blinds per 100 +483.3 in 6 hands Net in big blinds" in page


def test_a_win_rate_has_a_margin_from_a_hundred_hands():
    steal, walk = "p3 cbr 6, p1 f, p2 f", "p3 f, p1 f"
    hands = [phh(actions, hand=number) for number, actions in enumerate([steal, walk] * 50)]
    list(Importer("file").store(replays(many(*hands))))
    # Results of 1.5 and 0 have a deviation of 0.754, and 1.96 times that over 10 is 0.148.
    assert shown("Player 3")["Big blinds per 100"] == ("+75.0", "± 15 in 100 hands")


@pytest.mark.parametrize("damage", [{}, {"button": {"hands": 1}}, [1], {"button": 1}])
def test_the_audit_counts_positions_again(damage):
    evening()
    right = counted("by_position")
    Tally.objects.filter(seat__name="Ann").update(by_position=damage)
    with pytest.raises(CommandError, match="1 of 1 table failed"):
        call_command("audit", stdout=io.StringIO(), stderr=io.StringIO())
    assert counted("by_position") == right


def test_the_first_start_gives_an_older_sites_tallies_their_positions():
    evening()
    list(Importer("file").store(replays(phh("p3 cbr 6, p1 f, p2 f"))))
    right = counted("by_position", "points", *Tally.STATS)
    Tally.objects.update(by_position=None)
    update_old_data()
    assert count_finished_games() == 0
    assert counted("by_position", "points", *Tally.STATS) == right


def test_each_side_pot_is_adjusted_among_those_who_can_win_it():
    actions = "p3 cc, p1 cc, p2 cc, d db 2h7s9d, p1 cc, p2 cc, p3 cc, d db 3s"
    text = phh(f"{actions}, p1 cbr 18, p2 cbr 48, p3 cc, d db 4h", stacks=(20, 50, 50))
    list(Importer("file").store(replays(text)))
    # Of 42 cards, two kings and two queens beat the aces, and two queens beat the kings.
    main, side = 6000 / 42, 6000 / 42
    assert counted("luck_cents") == {
        "Player 1": (pytest.approx(4 * main),),
        "Player 2": (pytest.approx(-2 * main + 2 * side),),
        "Player 3": (pytest.approx(-2 * main - 2 * side),),
    }


def test_the_stats_of_classic_games():
    room = Room("Ann", "Ben", "Cy", deck=lambda _: stacked(["7s 7h", "As Ah", "3s 5h"])).start()
    room.next_game()
    room.acts(("Ben", "bet"), ("Cy", "fold"), ("Ann", "fold"))
    room.play_out()
    assert counted("games", "wins", "net_cents", "showdowns", "rank_6", "rank_8", "rank_9") == {
        "Ann": (2, 1, 400, 1, 1, 0, 0),
        "Ben": (2, 1, -200, 1, 0, 1, 0),
        "Cy": (2, 0, -200, 1, 0, 0, 1),
    }
    assert list(shown("Ann")) == ["Games", "Wins", "Net", "Showdowns"]


@pytest.mark.parametrize(("open_cards", "ranked"), [(False, 0), (True, 1)])
def test_a_mucked_hands_rank_is_counted_only_if_all_could_see_it(open_cards, ranked):
    room = Room("Ann", "Ben", rules="holdem")
    Table.objects.update(open_cards=open_cards)
    room.restart()
    room.start().acts(("Ann", "call"), ("Ben", "check"), *[("Ben", "check"), ("Ann", "check")] * 2)
    room.acts(("Ben", "check"), ("Ann", "bet"), ("Ben", "call"))
    room.play_out()
    assert counted("showdowns", "rank_8") == {"Ann": (1, 1), "Ben": (1, ranked)}


def test_a_tally_follows_a_player_who_comes_back_and_one_who_changes_device():
    room = Room("Ann", "Ben", "Cy").start()
    room.play_out()
    counted()
    room.send("Ann", "leave")
    room.send("Ann", "sit", seat=4, name="Annie")
    room.send("Ben", "seat_link", token="secret")
    room.send("Tablet", "claim_seat", token="secret")
    room.step()
    room.play_out()
    assert counted("games", "seat__player") == {
        "Annie": (2, room.id_of("Ann")),
        "Ben": (2, room.id_of("Tablet")),
        "Cy": (2, room.id_of("Cy")),
    }


def test_a_game_is_counted_once_when_two_count_at_the_same_time():
    evening()
    stats_of = tallies.stats_of

    def overtaken(*arguments, **options):
        with patch.object(tallies, "stats_of", stats_of):
            count_finished_games()
        return stats_of(*arguments, **options)

    with patch.object(tallies, "stats_of", overtaken):
        count_finished_games()
    assert set(counted("games").values()) == {(3,)}


def test_a_running_game_is_not_counted():
    Room("Ann", "Ben").start()
    assert counted("games") == {}


def test_games_stored_from_the_terminal_are_counted_as_they_would_be_from_their_rows():
    call_command("play", 4, 30, rules="holdem", seed=2, money=30, stdout=io.StringIO())
    as_stored = counted("points", *Tally.STATS)
    assert sum(all_ins for (all_ins,) in counted("all_ins").values()) > 0
    Tally.objects.all().delete()
    Game.objects.update(is_counted=False)
    assert counted("points", *Tally.STATS) == as_stored


def test_imported_cents_are_kept_and_a_game_that_breaks_off_moves_no_money():
    cents = phh("p3 f, p1 f", (10, inf, 10), blinds_or_straddles=[0.05, 0.1, 0], min_bet=0.1)
    broken_off = phh("p3 cc, p1 f")
    whole = phh(f"p3 f, p1 cc, p2 cc, {CHECKED_DOWN.format('p1 cc, p2 cc')}, p1 sm -")
    list(Importer("file").store(replays(many(cents, broken_off, whole))))
    assert counted("games", "net_cents") == {
        "Player 1": (3, 195),
        "Player 2": (3, -195),
        "Player 3": (3, 0),
    }


def test_a_long_curve_is_thinned_evenly_and_keeps_both_its_ends():
    tally, money, random = Tally(), [10**6], Random(1)
    for game in range(1, 1001):
        money.append(money[-1] + random.randint(-9, 9))
        tally.add({"games": 1}, game=game + 4, money=(money[-2], money[-1]))
        assert min(game, MOST_POINTS // 2) < len(tally.curve) <= MOST_POINTS + 1
    assert [(each.game - 4, each.money) for each in tally.curve] == list(enumerate(money))[::8]


def test_only_the_money_of_a_damaged_game_is_counted_and_it_holds_up_no_other(client):
    damaged, sound = (finished_table(n_games=2, n_player=2).row for _ in range(2))
    Hand.objects.filter(game__table=damaged, game__number=1).update(cards="Ah Xx")
    with captured_log() as log:
        player = sound.seats.first().player_id
        assert client.get(f"/players/{player}/").status_code == 200
    assert f"[table {damaged.pk[:6]}, game 1] It cannot be read" in log.getvalue()
    assert count_finished_games() == 0
    assert set(Tally.objects.values_list("table", "games")) == {(damaged.pk, 2), (sound.pk, 2)}
    assert all(each.net == each.seat.net for each in Tally.objects.all())


def test_counting_more_tables_takes_no_more_reads():
    def reads_for(n_tables):
        for _ in range(n_tables):
            finished_table(n_games=1, n_player=2)
        with CaptureQueriesContext(connection) as queries:
            assert count_finished_games() == n_tables
        return sum(each["sql"].startswith("SELECT") for each in queries)

    assert reads_for(1) == reads_for(4)


def test_no_table_is_counted_out_of_order_if_its_tallies_are_reset_meanwhile():
    tables = [finished_table(n_games=2, n_player=2).row for _ in range(2)]
    count_finished_games()
    expected = list(Tally.objects.order_by("seat").values_list("points", flat=True))
    Game.objects.filter(number=2).update(is_counted=False)
    stats_of = tallies.stats_of

    def overtaken(record):
        for table in tables:
            tallies.reset_tallies(table.pk)
        return stats_of(record)

    with patch.object(tallies, "stats_of", overtaken):
        count_finished_games()
    assert not Tally.objects.exists()
    count_finished_games()
    assert list(Tally.objects.order_by("seat").values_list("points", flat=True)) == expected
