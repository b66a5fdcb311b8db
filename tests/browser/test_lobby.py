"""The lobby's forms and Play again, in the hands of an awkward visitor."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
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
        maker.page.goto("/new/?fresh")
        for topic in ("privacy", "bots"):
            maker.page.locator(f"[data-topic={topic}] summary").click()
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


def test_the_three_ways_in_are_above_the_fold_for_a_newcomer_and_for_a_regular(site, visit):
    site.serve()
    visitor = visit(site, PHONE | {"viewport": {"width": 320, "height": 568}})

    def post(path, **fields):
        token = visitor.page.input_value("[name=csrfmiddlewaretoken]")
        return visitor.page.request.post(path, form={"csrfmiddlewaretoken": token, **fields})

    for more_tables, more_clubs, tables_listed in ((0, 0, 0), (4, 0, 3), (0, 1, 2), (0, 2, 1)):
        for number in range(more_tables):
            post("/new/", name=number)
        for number in range(more_clubs):
            club = post("/clubs/new/", name=f"{more_clubs}.{number}", your_name="Ann").url
            post(f"{club}do/configure/", name="Thursdays", plan="At eight")
        visitor.page.goto("/")
        expect(visitor.page.locator("#own-list .listing")).to_have_count(tables_listed)
        expect(ways := visitor.page.locator(".way-in")).to_have_count(3)
        for link in [*ways.all(), visitor.page.get_by_role("link", name="Help")]:
            expect(link).to_be_in_viewport(ratio=1)
    expect(visitor.page.get_by_role("link", name="Thursdays")).to_have_count(3)
    visitor.tap("Medium")
    assert site.view(table_of(visitor))["table"]["rules"] == "holdem"


def test_the_front_pages_fit_phones_and_pass_axe_in_both_themes(server, visit):
    visitor = visit(server, PHONE)
    for open_page in (
        lambda: visitor.page.goto("/"),
        visitor.open_form,
        lambda: visitor.page.goto("/help/"),
    ):
        open_page()
        assert_fits_phones(visitor.page)
        assert_accessible(visitor.page)
        visitor.page.evaluate("document.documentElement.dataset.lightTheme = ''")
        assert_accessible(visitor.page)


def test_the_stack_follows_the_blinds_until_it_is_typed_and_the_next_form_remembers(server, visit):
    maker = visit(server, PHONE)
    field = maker.page.get_by_label
    maker.open_form()
    field("Small blind").fill("25c")
    expect(field("Big blind ($)")).to_have_value("0.50")
    expect(field("Starting stack")).to_have_value("50")
    field("Starting stack").fill("40")
    field("Small blind").fill(".1")
    field("Straddles").check()
    field("Omaha", exact=True).check()
    maker.press("Create table")
    table = server.view(table_of(maker))["table"]
    assert (table["levels"][0]["big_blind"], table["money"], table["straddle"]) == (0.2, 40, True)
    assert table["rotation"] == ["holdem", "omaha"]

    maker.page.goto("/new/")
    expect(field("Small blind")).to_have_value("0.10")
    maker.sees("[data-topic=home-game] summary", "Straddles")
    maker.sees("[data-topic=game] summary", "With Omaha")
    field("Game", exact=True).select_option("classic")
    expect(maker.page.locator("[data-topic=home-game]")).to_be_hidden()
    expect(field("Small blind")).to_be_hidden()
    maker.page.get_by_role("link", name="Start afresh").click()
    expect(field("Small blind")).to_have_value("1")


def test_a_number_with_a_slip_in_it_is_not_taken_for_none(server, visit):
    maker = visit(server, PHONE | {"viewport": {"width": 360, "height": 560}})
    maker.open_form()
    maker.page.get_by_label("Hands", exact=True).press_sequentially("5e")
    maker.press("Create table")
    expect(maker.sees(".errorlist", "must be a whole number")).to_be_in_viewport()
    expect(maker.page.get_by_label("Hands", exact=True)).to_have_value("5e")
    assert "400" in maker.errors.pop()


def test_a_double_tap_makes_one_table_and_back_then_create_another(server, visit):
    maker, before = visit(server), server.stored_tables()
    maker.page.goto("/new/")
    # The first tap reaches the server, and the browser drops its answer for the second's.
    maker.page.evaluate("""() => {
        const body = new URLSearchParams(new FormData(document.querySelector(".new-table")));
        return fetch("/new/", { method: "POST", body, redirect: "manual" }).then(() => {});
    }""")
    maker.page.context.clear_cookies(name=re.compile("^sessionid"))
    maker.press("Create table")
    first = table_of(maker)
    maker.sees("main", "You are the host")
    maker.page.go_back()
    maker.press("Create table")
    assert sorted(server.stored_tables() - before) == sorted([first, table_of(maker)])


@pytest.mark.exhaustive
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


def test_only_a_browser_that_lacks_what_we_use_is_told_that_it_is_too_old(server, visit):
    page = visit(server).page
    page.goto("/")
    expect(warning := page.get_by_text("This browser is too old")).to_be_hidden()
    styles = page.request.get("/static/css/shared/base.css").text()
    lacking = styles.replace(":has(", ":unheard-of(")
    page.route("**/base.css", lambda route: route.fulfill(body=lacking, content_type="text/css"))
    page.goto("/help/")
    expect(warning).to_be_in_viewport()
