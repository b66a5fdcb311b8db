"""The lobby's forms and Play again, in the hands of an awkward visitor."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.support.site import wait_until

pytestmark = pytest.mark.long


def table_of(visitor):
    visitor.page.wait_for_url("**/tables/*/")
    return visitor.page.url.split("/")[-2]


@pytest.mark.parametrize("has_scripts", [True, False])
def test_only_a_table_of_bots_is_public_until_its_maker_says_otherwise(server, visit, has_scripts):
    maker = visit(server, java_script_enabled=has_scripts)

    def is_public(*choices):
        maker.page.goto("/")
        for choice in choices:
            maker.page.get_by_role("radio", name=choice).click()
        maker.press("Create table")
        return server.view(table_of(maker))["table"]["public"]

    assert [
        is_public(),
        is_public("Only bots", "Friends"),
        is_public("Link only", "Only bots"),
    ] == [False] * 3
    assert [is_public("Only bots"), is_public("Public")] == [True] * 2


def test_a_number_with_a_slip_in_it_is_not_taken_for_none(server, visit):
    maker = visit(server, PHONE | {"viewport": {"width": 360, "height": 560}})
    maker.page.goto("/")
    maker.page.get_by_label("Games", exact=True).press_sequentially("5e")
    maker.press("Create table")
    expect(maker.sees(".errorlist", "must be a whole number")).to_be_in_viewport()
    expect(maker.page.get_by_label("Games", exact=True)).to_have_value("5e")
    assert "400" in maker.errors.pop()


def test_a_double_tap_makes_one_table_and_back_then_create_another(server, visit):
    maker, before = visit(server), server.stored_tables()
    maker.page.goto("/")
    # The first tap reaches the server, and the browser drops its answer for the second's.
    maker.page.evaluate("""() => {
        const body = new URLSearchParams(new FormData(document.querySelector(".new-table")));
        return fetch("/", { method: "POST", body, redirect: "manual" }).then(() => {});
    }""")
    maker.page.context.clear_cookies(name=re.compile("^sessionid"))
    maker.press("Create table")
    first = table_of(maker)
    maker.sees("main", "You are the host")
    maker.page.go_back()
    maker.press("Create table")
    assert sorted(server.stored_tables() - before) == sorted([first, table_of(maker)])


def test_play_again_is_offered_by_what_has_happened_since_the_page_came(server, visit):
    host, friend, pest, stranger = (visit(server) for _ in range(4))
    table_id = host.make_table("Friends")
    for visitor, name in ((friend, "Ann"), (pest, "Pest"), (stranger, None)):
        visitor.page.goto(f"/tables/{table_id}/")
        if name:
            visitor.sit(name)
    pest.page.reload()

    def order(visitor, type, **fields):
        cookie = "; ".join(
            f"{each['name']}={each['value']}" for each in visitor.page.context.cookies()
        )
        with server.socket(table_id, {"Cookie": cookie, "Origin": server.url}) as socket:
            socket.send(type, **fields)
            socket.send("ping")
            socket.next_of("pong")

    order(host, "remove", seat=2)
    order(host, "end")
    for visitor, is_offered in ((host, True), (friend, True), (pest, False), (stranger, False)):
        expect(visitor.page.locator("#final")).to_be_visible()
        expect(visitor.button("Play again")).to_be_visible(visible=is_offered)

    friend.press("Play again")
    friend.page.wait_for_url(lambda url: table_id not in url)
    friend.sees("main", "You are the host")
    host.press("Play again")
    friend.sees("main", "Waiting for the host to start")


def test_a_table_of_bots_says_why_it_has_paused(site, visit):
    site.environment["POKERSITE_RATE_LIMITS"] = "on"
    site.serve("--no-demo")
    host = visit(site)
    host.make_table(pace=0, money=1000)
    wait_until(lambda: site.query("select * from games_botbudget"), "a game")
    site.query("update games_botbudget set refilled_at = refilled_at + 90000")
    host.sees("#notice", "has used up its daily budget")
    site.query("delete from games_botbudget")
    host.press("Resume")
    expect(host.page.locator("#notice")).to_be_hidden()
