import pytest

from games.models import Player
from tests.support.room import Room

pytestmark = pytest.mark.django_db

HOSTS_ORDERS = [
    *(("end", {}), ("add_bot", {}), ("readmit", {}), ("lock", {}), ("watchers", {"on": False})),
    *((type, {"seat": 2}) for type in ("remove", "mute", "hand_over")),
]


@pytest.mark.parametrize(("type", "fields"), HOSTS_ORDERS, ids=str)
def test_only_the_host_of_an_unfinished_table_gives_an_order(type, fields):
    room = Room("Ann", "Ben")
    for who in ("Ann", "Watcher", None):
        assert room.refuses(who, type, **fields) == "not_host"
    room.send("Host", "end")
    assert room.refuses("Host", type, **fields) == "wrong_status"


@pytest.mark.parametrize(
    ("type", "seat", "cause"),
    [("remove", 2, "empty"), ("remove", 1, "own"), ("mute", 4, "bot"), ("hand_over", 4, "bot")],
)
def test_an_order_about_the_wrong_seat_is_refused(type, seat, cause):
    assert Room("Host", bots=1).refuses("Host", type, cause, seat=seat) == "wrong_seat"


def test_the_host_ends_the_table_after_this_game_or_thinks_better_of_it():
    room = Room("Ann", "Ben").start()
    room.send("Host", "end")
    room.send("Host", "end", on=False)
    room.play_out()
    room.step()
    room.send("Host", "end")
    assert (room.table["status"], room.table["last_game"]) == ("running", True)
    room.play_out()
    room.step()
    assert (room.table["ending"], room.each_seat("money")) == (
        "ended_by_host",
        {"Ann": 14, "Ben": 6},
    )


def test_a_removed_player_folds_and_stays_out_until_readmitted():
    room = Room("Ann", "Ben", "Cy").start()
    room.send("Host", "remove", seat=1)
    assert room.chat[-1] == "Ann is removed by the host after this game"
    room.play_out()
    room.step()
    assert (room.you("Ann"), room.chat[-1]) == (None, "Ann was removed by the host")
    assert room.refuses("Ann", "sit") == "removed"
    room.send("Host", "readmit")
    room.send("Ann", "sit")


def test_bots_come_and_go_between_games_under_names_of_their_own():
    room = Room("Player 3", bots=1).start()
    room.send("Host", "add_bot")
    room.send("Host", "remove", seat=4)
    assert room.each_seat("status")["Player 4"] == "leaving"
    room.play_out()
    room.step()
    assert room.each_seat("in_game") == {"Player 3": True, "Player 5": True}
    room.send("Host", "add_bot")
    room.send("Host", "add_bot")
    assert room.refuses("Host", "add_bot") == "table_full"


def test_a_locked_table_seats_nobody():
    room = Room("Ann")
    room.send("Host", "lock")
    assert room.refuses("Ben", "sit") == "table_locked"
    room.send("Host", "lock", on=False)
    room.send("Ben", "sit")


def test_without_watchers_an_outsider_sees_no_play_but_can_sit():
    room = Room("Ann", "Ben").start()
    room.send("Host", "watchers", on=False)
    outside = room.view("Cy")["table"]
    assert (outside["seats"], outside["board"], outside["free_seats"]) == ([], [], 2)
    assert outside.keys() == room.table.keys()
    assert "Ann" not in str(outside)
    room.send("Cy", "sit")
    assert len(room.view("Cy")["table"]["board"]) == 3


def test_the_host_hands_the_role_over():
    room = Room("Ann", "Ben")
    room.send("Host", "hand_over", seat=2)
    assert room.refuses("Host", "start") == "not_host"
    room.send("Ben", "start")
    assert (room.table["host"], room.chat[-1]) == (2, "Ben is now the host")


@pytest.mark.parametrize("orders", [[], ["start", "pause"]], ids=["waiting", "paused"])
def test_the_role_passes_to_a_player_who_is_here_when_the_host_stays_away(orders):
    room = Room("Gone", "Resting", "Cy", "Di")
    room.arrive("Host", "Resting", "Cy", "Di")
    room.send("Resting", "sit_out")
    for order in orders:
        room.send("Host", order)
    room.vanish("Host")
    room.wait(119)
    room.arrive("Host")
    assert room.wait(600).next_due is None
    room.vanish("Host")
    assert (room.wait(119).next_due - room.now).total_seconds() == 1
    assert room.view("Host")["is_host"]
    assert room.wait(1).next_due is None
    assert room.view("Cy")["is_host"]


def test_with_nobody_here_the_host_keeps_the_role_at_no_cost():
    room = Room("Ann")
    room.arrive("Watcher")
    assert room.wait(3600).next_due is None
    assert room.view("Host")["is_host"]


def test_a_host_who_has_timed_out_twice_is_away_even_with_the_page_open():
    room = Room("Host", "Ann").start()
    room.arrive("Host", "Ann")
    while room.due_in is not None:
        room.act("Ann") if room.you("Ann")["turn"] else room.step()
    assert (room.seat("Host")["status"], room.table["host"]) == ("sitting_out", 1)
    room.wait(120)
    assert room.table["host"] == 2


def test_the_role_goes_to_a_person_before_a_program_and_unmutes_them():
    room = Room("Program", "Ann")
    Player.objects.filter(name="Program").update(token_hash="any")
    room.restart()  # a guest has their token from the start
    room.send("Host", "mute", seat=2)
    room.arrive("Program")
    assert room.wait(120).next_due is None
    room.arrive("Ann")
    room.wait(120)
    assert (room.table["host"], room.seat("Ann")["muted"]) == (2, False)
