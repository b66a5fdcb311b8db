import re
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.timing import (
    BY_HAND,
    draw_until_shown,
    set_pace,
    stop_clock,
)


@pytest.mark.long
def test_a_page_says_when_the_server_is_gone_and_carries_on_when_it_is_back(site, visit):
    site.serve("--no-demo")
    host = visit(site)
    host.make_table(n_player=3, pace=BY_HAND)
    host.step()
    host.sees("#detail", "Player 1 to act")
    cards = host.cards("#scene")

    site.kill()
    host.sees("#notice", "Connection lost")
    expect(host.page.get_by_role("button", name="Step")).to_be_disabled()
    site.serve("--no-demo")
    expect(host.page.locator("#notice")).to_be_hidden()
    host.step()
    host.sees("#detail", "Player 2 to act")
    assert host.cards("#scene") == cards
    # The browser itself reports each try that found no server.
    host.errors[:] = [error for error in host.errors if "WebSocket connection to" not in error]


@pytest.mark.long
def test_a_page_says_when_play_is_on_hold_and_carries_on_when_that_passes(site, visit):
    site.serve("--no-demo")
    host = visit(site)
    host.make_table(n_player=3, pace=BY_HAND)
    host.step()
    host.sees("#detail", "Player 1 to act")

    with closing(sqlite3.connect(site.folder / "pokersite.sqlite3")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        host.step()
        host.sees("#notice", "The server cannot save just now")
        host.sees("#status", "On hold")
        expect(host.page.get_by_role("button", name="Step")).to_be_disabled()
    expect(host.page.locator("#notice")).to_be_hidden()
    host.sees("#detail", "Player 2 to act")


def test_a_socket_that_falls_silent_is_noticed_and_replaced(server, visit):
    table_id, watcher, sockets = server.table(server.guest()), visit(server), []
    watcher.page.clock.install()
    stop_clock(watcher.page)

    def lose_the_first_after_its_update(socket):
        sockets.append(socket)
        socket.connect_to_server()
        if len(sockets) == 1:
            socket.on_message(lambda message: None)

    watcher.page.route_web_socket("**/ws/**", lose_the_first_after_its_update)
    watcher.page.goto(f"/tables/{table_id}/")
    watcher.sees("#status", "Waiting")
    watcher.page.clock.run_for(10_000)
    watcher.sees("#status", "Waiting")
    assert len(sockets) == 2


@pytest.mark.long
def test_a_page_that_stays_open_renews_its_cookie(site, visit):
    site.serve("--no-demo")
    visitor = visit(site)
    visitor.page.clock.install()
    visitor.page.goto(f"/tables/{site.table(site.guest())}/")
    site.query("update django_session set expire_date = datetime('now', '+1 day')")
    with visitor.page.expect_response(re.compile(r"/api/tables/\w+/$")) as renewal:
        visitor.page.clock.fast_forward("07:00:00")
    assert "Max-Age=31536000" in renewal.value.header_value("Set-Cookie")


@pytest.mark.long
@pytest.mark.parametrize("hours", [-1, 1])
def test_a_turns_clock_is_right_when_the_devices_own_is_set(server, visit, hours):
    player = visit(server)
    player.page.clock.install()
    player.page.goto("/")
    player.page.locator("form[action='/play/'] button").first.click()
    clock = player.page.locator("[data-clock]:visible").first
    expect(clock).to_contain_text(re.compile(r"^(30|2\d)\ss"))
    player.page.clock.set_system_time(time.time() + hours * 3600)
    expect(clock).to_contain_text(re.compile(r"^(2[0-7]|1\d)\ss"))


@pytest.mark.long
def test_a_first_visit_finds_the_demo_and_follows_it_when_it_starts_over(site, visit):
    site.serve()
    site.query("update games_table set n_games = 1, pace = 0")
    visitor = visit(site)
    visitor.page.clock.install()
    stop_clock(visitor.page)
    visitor.page.goto("/")
    visitor.page.get_by_role("link", name="Watch two-round poker").click()
    draw_until_shown(visitor.page.locator("#final"))
    visitor.sees("#final", "Watch the next demo (")
    first = visitor.page.url
    next_id = site.view(first.split("/")[-2])["table"]["next_table"]
    set_pace(site, next_id, BY_HAND)  # so that its first game stays
    visitor.page.clock.run_for(9_000)
    visitor.page.wait_for_url(lambda url: url != first)
    visitor.page.clock.resume()
    visitor.sees("#progress", "Game 1 of 10")
