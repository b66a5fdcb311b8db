"""Every page, for a screen reader and for a thumb."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.timing import (
    BRISK,
)
from tests.browser.visitor import DESKTOP, PHONE
from tests.support.site import CASES

pytestmark = pytest.mark.long

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "W" * 29


@pytest.mark.parametrize(
    "device", [pytest.param(DESKTOP, marks=pytest.mark.exhaustive), PHONE], ids=["desktop", "phone"]
)
def test_the_lobby_and_every_state_of_a_table(server, visit, device):
    host = visit(server, device, reduced_motion="reduce")

    def check():
        unready = ":is(#controls, #panel) button:is(:disabled, [aria-disabled=true]):visible"
        expect(host.page.locator(unready)).to_have_count(0)
        assert_accessible(host.page)
        if device == PHONE:
            assert_fits_phones(host.page)

    choices = {"name": LONG_NAME, "money": 1_000_000, "turn_seconds": 3600, "pace": BRISK}
    host.make_table("Friends", checked=["Any bet"], **choices)
    check()
    host.sit(LONG_NAME)
    host.press("Add a bot")
    host.sees("#detail", "2 of 6")
    check()
    host.press("Invite")
    host.shown_link()
    check()
    host.press("Close")
    host.press("Start")
    host.sees("#controls", "Your turn")
    host.page.fill("#amount", "999999")
    check()
    host.page.fill("#amount", "1000000")
    host.press("All-in")
    check()
    host.press("Back")
    host.press("Fold")
    host.sees("#progress", "Game 2")
    host.sees("#detail", "Round 1 · your turn")

    if device == PHONE:
        host.press("Menu")
        host.open_tab("Chat")
    host.say("W" * 280)
    host.sees("#chat-lines", "W" * 280)
    check()
    for tab in ("Games", "Settle up"):
        host.open_tab(tab)
        check()
    for open_part in (host.open_history, host.open_rules):
        open_part()
        check()
    host.about_player("Player 6", "Remove")
    check()

    for path in ("/", "/tables/nowhere/"):
        host.page.goto(path)
        for options in host.page.get_by_text("Options").all():
            options.click()
        check()
    host.errors.remove(
        "Failed to load resource: the server responded with a status of 404 (Not Found)"
    )


@pytest.mark.exhaustive
def test_the_admins_pages(server, visit):
    server.run("play", "--script", CASES / "worked-example.jsonl")
    admin = visit(server)
    admin.page.goto("/admin/")
    assert_accessible(admin.page)
    admin.log_in_to_admin()
    assert_accessible(admin.page)
    for model in ("table", "game", "round", "player"):
        admin.page.goto(f"/admin/games/{model}/")
        assert_accessible(admin.page)
        admin.page.locator("#result_list tbody th a").first.click()
        admin.page.wait_for_url("**/change/")
        assert_accessible(admin.page)
