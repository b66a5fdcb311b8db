from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.test_layout import assert_readable
from tests.browser.timing import BY_HAND, turns_at

pytestmark = pytest.mark.long

REASON = "<b>Bold</b> play, " + "and then some more " * 5


class Program:
    def __init__(self, socket):
        self._socket, self._turns = socket, turns_at(socket)
        socket.send("sit", bot=True)

    def bet(self, reason):
        turn = next(self._turns)["turn"]
        self._socket.send("act", turn=turn, action="bet", amount=1, reason=reason)


def test_a_teacher_watches_programs_play_without_sitting_down(server, visit):
    teacher = visit(server)
    settings = {"n_player": 3, "n_games": 1, "pace": 0, "turn_seconds": 600}
    table_id = teacher.make_table("Friends", checked=["Open cards"], **settings)
    teacher.press("Invite")
    link = teacher.shown_link()
    teacher.page.get_by_text("Connect a bot of your own").click()
    teacher.sees("#link-command", f"pokersite connect {link} file.py:Class")
    assert_fits_phones(teacher.page)
    teacher.press("Close")
    teacher.press("Choose a bot")
    assert_fits_phones(teacher.page)
    assert_accessible(teacher.page)
    teacher.confirm("Caller")
    teacher.sees('[data-seat="3"]', "Caller 3")

    with ExitStack() as stack:
        programs = []
        for seat, name in enumerate(["Robo", "Tin"], start=1):
            socket = stack.enter_context(server.socket(table_id, server.guest(name)))
            programs.append(Program(socket))
            teacher.sees(f'[data-seat="{seat}"] .badge', "Bot")
        teacher.press("Start")
        teacher.sees("#detail", "Robo")
        stage = teacher.page.locator("#stage").bounding_box()
        programs[0].bet(REASON)
        teacher.sees("#reason", f"Robo bets $1 {REASON}")
        teacher.sees("#panel-game", REASON)
        assert teacher.page.locator("#stage").bounding_box() == stage
        assert_accessible(teacher.page)
        for program in (programs[1], *programs):
            program.bet("Me too")
        expect(teacher.button("Play again")).to_be_visible()

    teacher.page.goto(f"/tables/{table_id}/games/1/#action-1")
    teacher.sees("#reason", REASON)
    teacher.sees('[data-seat="1"] .badge', "Bot")
    teacher.press("A step on")
    teacher.sees("#reason", "Me too")


def test_a_full_table_of_picked_bots_has_room_for_a_reason(server, visit):
    host = visit(server, reduced_motion="reduce")
    host.open_form()
    host.page.get_by_label("Game", exact=True).select_option("classic")
    host.page.get_by_label("Only bots").check()
    expect(host.page.locator(".line-up select:visible")).to_have_count(8)
    host.page.get_by_label("Seats").fill("23")
    expect(host.page.locator(".line-up select:visible")).to_have_count(23)
    host.page.get_by_label("Seat 1", exact=True).select_option("shark")
    host.page.get_by_label("Pace").fill(str(BY_HAND))
    host.press("Create table")
    host.step(2)
    host.sees("#reason", "Shark 1")
    assert_readable(host.page)
