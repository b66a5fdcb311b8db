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
    Player.objects.filter(name="Program").update(is_from_api=True)
    room.restart()  # a guest has their token from the start
    room.send("Host", "mute", seat=2)
    room.arrive("Program")
    assert room.wait(120).next_due is None
    room.arrive("Ann")
    room.wait(120)
    assert (room.table["host"], room.seat("Ann")["muted"]) == (2, False)


def with_stand_in(*seated):
    room = Room(*seated)
    room.arrive("Ann", "Ben")
    room.wait(120)
    assert room.view("Ann")["is_host"]
    return room


@pytest.mark.parametrize("order", ["remove", "mute", "seat_link"])
def test_no_stand_in_has_power_over_the_host(order):
    fields = {"seat": 1} | ({"token": "secret"} if order == "seat_link" else {})
    room = with_stand_in("Host", "Ann", "Ben")
    assert room.refuses("Ann", order, "the host, Host", **fields) == "wrong_seat"
    room.send("Ann", "hand_over", seat=3)
    assert room.refuses("Ben", order, **fields) == "wrong_seat"
    room.vanish("Ben")
    room.wait(120)
    assert room.refuses("Ann", order, **fields) == "wrong_seat"


@pytest.mark.parametrize("seated", [("Host", "Ann", "Ben"), ("Ann", "Ben")])
def test_the_host_gets_the_role_back_on_returning(seated):
    room = with_stand_in(*seated)
    room.send("Ann", "watchers", on=False)
    room.send("Ann", "lock")
    room.restart()
    room.arrive("Host")
    room.wait(0)
    assert (room.view("Host")["is_host"], room.view("Ann")["is_host"]) == (True, False)
    assert room.chat[-1].endswith("is back, and hosts again")
    room.send("Host", "remove", seat=room.you("Ann")["seat"])


def test_a_host_who_hands_the_role_over_does_not_get_it_back():
    room = Room("Host", "Ann")
    room.arrive("Host", "Ann")
    room.send("Host", "hand_over", seat=2)
    room.wait(600)
    assert room.table["host"] == 2


def test_a_removed_player_is_told_so_until_they_are_let_back():
    room = Room("Ann", "Ben")
    room.send("Host", "remove", seat=1)
    assert (room.view("Ann")["is_removed"], room.view("Ben")["is_removed"]) == (True, False)
    room.send("Host", "readmit")
    assert (room.view("Ann")["is_removed"], room.view("Ann")["left_with"]) == (False, 10)


def test_a_knocked_out_player_whose_seat_is_taken_has_not_left():
    room = Room("Ann", "Ben", "Cy", n_player=3, free_bets=True).start()
    room.acts(("Ann", "bet", 10), ("Ben", "bet", 10), ("Cy", "fold"))
    room.play_out()
    room.send("Di", "sit")
    assert room.chat[-2:] == ["Ben is out of chips, and a newcomer takes the seat", "Di sat down"]


@pytest.mark.parametrize(
    "name",
    ["The admin", "the  ADMIN.", "Admin", "The host", "Th\u0435 \u0430dmin", "Thé ad\u200bmin"],
)
def test_no_guest_can_pass_for_the_admin_or_the_host(name):
    room = Room()
    assert room.refuses("Ann", "sit", "would pass for the admin", name=name) == "invalid"
    assert room.refuses(name, "sit", "would pass for the admin") == "invalid"


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_a_name_holds_no_direction_override(control):
    room = Room()
    room.send("Ann", "sit", name=f"{control}nnA")
    room.send("Ben", "sit", name="שרה")
    assert list(room.each_seat("name")) == ["nnA", "שרה"]
