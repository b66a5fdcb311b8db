"""One person, in several browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.visitor import PHONE


@pytest.mark.long
def test_a_player_adds_a_phone_recovers_in_a_cleared_browser_and_drops_the_phone(server, visit):
    laptop, phone = visit(server), visit(server, PHONE)
    host = server.guest()
    table_id = server.table(host, n_player=2, bots=1, n_games=1, pace=0, turn_seconds=600)
    laptop.page.goto(f"/tables/{table_id}/")
    laptop.sit("Ann")
    with server.socket(table_id, host) as hosting:
        hosting.send("start")
        laptop.sees("#controls", "Your turn")
    laptop.open_tab("Table")
    laptop.press("Move to another device")
    phone.page.goto(laptop.shown_link())
    phone.sees("h1", "Continue as Ann?")
    phone.press("Continue")
    phone.sees("#controls", "Your turn")
    assert phone.cards("#scene") == laptop.cards("#scene")

    laptop.confirm("Close")
    phone.press("Fold")
    laptop.page.get_by_role("link", name="Save a recovery link").click()
    laptop.press("Make a recovery link")
    link = laptop.shown_link()
    laptop.page.context.clear_cookies()
    laptop.page.goto("/link/")
    laptop.page.get_by_label("Your code or link").fill(link.replace(server.url, "https://old.test"))
    laptop.press("Next")
    laptop.press("Continue")
    expect(laptop.page.locator(".devices li")).to_have_count(3)
    assert_accessible(laptop.page)

    laptop.page.locator(".devices button").nth(1).click()
    with phone.page.expect_navigation():
        laptop.confirm("Drop")
    laptop.sees("main", "renew your recovery link")
    assert phone.page.request.get(f"/api/tables/{table_id}/").json()["you"] is None
