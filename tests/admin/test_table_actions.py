from datetime import timedelta

import pytest

from games.live.dealer.batch import BatchRunner
from games.models import Game, LedgerEntry, Player
from games.services.play.steps import pause_after_error
from games.services.tables import demo
from games.services.tables.state import load_table
from tests.admin.pages import staff_who_may, text_of, url_of
from tests.support.room import Room, stored_rows
from tests.support.tables import NOON, finished_table, step_until, waiting_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def order(admin_client, admin_user, monkeypatch):
    """Gives an order at noon, and returns the page that follows."""
    monkeypatch.setattr("django.utils.timezone.now", lambda: NOON)
    admin_client.force_login(admin_user)  # a session of that year

    def order(table, verb, **data):
        return text_of(admin_client.post(url_of(table, verb), data, follow=True))

    return order


def in_second_game():
    """Ann has won the first game's big blind, and both have money in the second's pot."""
    room = Room("Ann", "Ben", rules="holdem").start()
    room.next_game()
    assert (room.table["game"], room.table["pot"]) == (2, 3)
    return room


def assert_called_off(room):
    table = room.table
    assert (table["status"], table["ending"], table["failed"]) == (
        "finished",
        "closed_by_admin",
        False,
    )
    assert (table["game"], Game.objects.get().number) == (1, 1)
    assert {seat.name: seat.money for seat in room.row.seats.all()} == {"Ann": 202, "Ben": 198}
    assert "The admin called off hand 2, and its bets went back" in room.chat


def test_the_admin_pauses_and_resumes_a_table_and_its_players_are_told(order):
    room = Room("Ann", "Ben").start()
    assert "You have paused" in order(room.row, "pause")
    assert (room.table["status"], room.due_in) == ("paused", None)
    assert "You have paused" in order(room.row, "pause"), "a double tap is no error"
    for _ in range(2):
        assert "You have resumed" in order(room.row, "resume")
    assert room.chat[-2:] == ["The admin paused the table", "The admin resumed the table"]
    room.play_out()
    assert room.table["game_over"]


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_closed_table_ends_after_its_game_whatever_the_host_does(order, is_paused):
    room = Room("Ann", "Ben").start()
    if is_paused:
        room.send("Host", "pause")
    assert "It ends after this game" in order(room.row, "close")
    assert room.chat[-1] == "The admin closes the table after this game"
    for command, fields in [("end", {"on": False}), ("pause", {}), ("step", {})]:
        room.refuses("Host", command, "The admin has closed the table", **fields)
    room.next_game()
    assert (room.table["status"], room.table["ending"]) == ("finished", "closed_by_admin")
    assert Game.objects.get().finished_at


def test_between_games_a_table_is_closed_at_once(order):
    waiting, room = waiting_table().row, Room("Ann", "Ben").start()
    room.play_out()
    for table in (waiting, room.row):
        assert "Closed by the admin" in order(table, "close")
        assert "You have closed" in order(table, "close")
        assert "You cannot pause a table that is finished" in order(table, "pause")
    assert room.row.games.count() == 1


def test_the_game_of_a_failed_table_is_called_off(order):
    room = in_second_game()
    room.send("Ben", "leave")
    pause_after_error(table_id=room.id, error=KeyError())
    order(room.row, "close")
    assert_called_off(room)
    assert LedgerEntry.objects.filter(kind="cash_out").values_list("amount", "game_number")[0] == (
        198,
        1,
    )


def test_a_table_that_cannot_be_loaded_is_closed_all_the_same(order):
    room = in_second_game()
    Game.objects.filter(number=2).update(deck="nonsense")
    order(room.row, "close")
    assert_called_off(room)


def test_a_closed_table_whose_last_game_fails_ends_too(order):
    room = in_second_game()
    order(room.row, "close")
    Game.objects.filter(number=2).update(deck="nonsense")
    (update,) = BatchRunner(room.audience).run([], NOON + timedelta(hours=1)).updates
    assert update.state.row.is_finished
    assert_called_off(room)


def test_an_admin_who_cannot_wait_calls_the_last_game_off(order):
    room = in_second_game()
    order(room.row, "close")
    assert "ends after this hand" in order(room.row, "close"), "a double click calls nothing off"
    order(room.row, "close", call_off="")
    assert_called_off(room)


def test_a_demo_that_nobody_watches_is_played_out_and_followed_by_another(order):
    table = step_until(load_table(demo.ensure_demo().pk), lambda state: state.running).row
    order(table, "close")
    table.refresh_from_db()
    assert (table.is_finished, table.successor.status) == (True, "running")
    assert table.games.get().finished_at


def test_an_order_needs_a_post_and_its_permission(admin_client, example):
    table, before = Room("Ann", "Ben").start().row, stored_rows()
    answers = [admin_client.get(url_of(table, verb)) for verb in ("pause", "resume", "close")]
    assert [answer.status_code for answer in answers] == [302, 302, 200]
    may_delete, may_change = staff_who_may("delete_table"), staff_who_may("change_table")
    for verb in ("pause", "resume", "close"):
        assert may_delete.post(url_of(table, verb)).status_code == 403
    assert may_change.post(url_of(example, "delete")).status_code == 403
    assert stored_rows() == before


@pytest.mark.parametrize("verb", ["pause", "resume", "close", "delete"])
def test_an_order_after_the_login_ran_out_leads_through_the_login_to_its_table(
    client, admin_user, verb
):
    table, before = Room("Ann", "Ben").start().row, stored_rows()
    login = client.post(url_of(table, verb), follow=True)
    assert "Nothing was done. Log in" in text_of(login)
    form = {"username": "admin", "password": "password"}
    page = client.post(login.redirect_chain[-1][0], form, follow=True)
    assert (page.status_code, table.name in text_of(page)) == (200, True)
    assert stored_rows() == before


def test_only_a_finished_table_is_deleted_and_the_question_gives_counts(admin_client, order):
    room = Room("Ann", bots=1).start()
    room.play_out()
    assert "Only a finished table can be deleted" in order(room.row, "delete")
    order(room.row, "close")
    table = room.row
    assert "Games 1 Seats 2 Chat lines 2" in text_of(admin_client.get(url_of(table, "delete")))
    assert "You have deleted" in order(table, "delete")
    assert not any(stored_rows())
    assert {player.name for player in Player.objects.all()} == {"Ann", "Host"}
    assert "That table has been deleted" in order(table, "delete")


def test_a_large_table_goes_in_pieces_and_is_whole_between_them(order, example, monkeypatch):
    others = stored_rows()
    table, left = finished_table(n_player=3, n_games=5, money=99).row, []

    def between_pieces(seconds):
        left.append((load_table(table.pk).row.game_number, table.seats.count()))
        assert table.games.count() == left[-1][0]

    monkeypatch.setattr("games.services.tables.creation.DELETED_AT_ONCE", 2)
    monkeypatch.setattr("time.sleep", between_pieces)
    order(table, "delete")
    assert left == [(4, 3), (2, 3), (0, 1)]
    assert stored_rows() == others
