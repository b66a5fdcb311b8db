"""People at a table, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.timing import (
    BRISK,
    BY_HAND,
    draw_until_shown,
    send_orders,
    set_pace,
    stop_clock,
)
from tests.browser.visitor import PHONE
from tests.support.site import wait_until

HTML_NAME = "<i>Zoë</i> مرحبا"


@pytest.mark.long
def test_from_the_link_to_the_final_standings_with_a_reload_and_a_dropped_connection(server, visit):
    ann, zoe, watcher = visit(server), visit(server, PHONE), visit(server)
    network = zoe.network()
    table_id = ann.make_table("Friends", n_player=2, n_games=2, pace=BRISK, turn_seconds=600)
    ann.press("Invite")
    ann.sees("#link-dialog", "--host")
    link = ann.shown_link()
    assert ann.page.locator("#link-qr").evaluate("qr => qr.decode().then(() => true)")
    ann.press("Close")
    ann.sit("Ann")

    zoe.page.goto(link)
    zoe.type_name("ann")
    zoe.sees("#join-error", "Pick another name")
    zoe.sit(HTML_NAME)
    watcher.page.goto(link)
    for each in (watcher, ann):
        each.sees("#seats", HTML_NAME)
    ann.press("Start")

    ann.sees("#controls", "Your turn")
    expect(ann.page).to_have_title(re.compile("Your turn"))
    watcher.sees("#detail", "Ann to act")
    assert watcher.cards("#seats") == [""] * 4
    assert ann.cards('[data-seat="2"]') == ["", ""]
    for other in (zoe, watcher):
        expect(other.page.locator(".action")).to_have_count(0)
    ann.press("Bet $1")

    zoe.sees("#controls", "Your turn")
    before = (
        zoe.cards("#scene"),
        zoe.page.inner_text("#prompt-line"),
        zoe.page.inner_text("#headline"),
    )
    zoe.page.reload()
    zoe.sees("#controls", "Your turn")
    assert before == (zoe.cards("#scene"), zoe.page.inner_text("#prompt-line"), "Pot $1")
    zoe.tap("Bet $1")
    ann.press("Bet $1")

    zoe.sees("#detail", "Round 2 · your turn")
    network.drop()
    zoe.sees("#notice", "Connection lost")
    expect(zoe.button("Bet $1")).to_be_disabled()
    network.restore()
    zoe.tap("Bet $1")
    zoe.sees("#progress", "Game 2")
    zoe.tap("Fold")
    ann.press("Bet $1")

    for each in (ann, zoe, watcher):
        each.sees("#final", "After game 2 of 2")
    first, second = server.games(table_id)
    assert [len(round_["actions"]) for round_ in first["rounds"]] == [2, 2]
    assert second["winners"] == ["Ann"]
    money = sorted((each["money_after"] for each in second["players"]), reverse=True)
    stacks = zoe.page.locator("#final [data-slot=money]")
    assert stacks.all_inner_texts() == [f"stack ${each}" for each in money]
    assert_accessible(zoe.page)
    assert_fits_phones(zoe.page)
    expect(watcher.page.locator("#final-review")).to_be_hidden()
    zoe.page.get_by_role("link", name="Review my session").tap()
    zoe.sees("#found", "These are estimates")
    zoe.page.go_back()

    for each in (ann, zoe):
        each.press("Play again")
        each.page.wait_for_url(lambda url: table_id not in url)
    ann.sees("#seats", HTML_NAME)
    watcher.page.reload()
    watcher.sees("#panel-game", "Result")


@pytest.mark.exhaustive
def test_chat_a_rebuy_and_sitting_out(server, visit):
    ann, ben = visit(server), visit(server, PHONE)
    ben.page.clock.install()
    table_id = ann.make_table(
        "Friends", n_player=2, pace=BRISK, turn_seconds=600, checked=["Rebuys"]
    )
    ann.sit("Ann")
    ben.page.goto(ann.page.url)
    ben.sit("Ben")
    line = "<img src=x>  f b y 你好"
    ann.say(line)
    ben.sees("#open-chat", "1")
    ben.page.reload()
    ben.press("Chat")
    assert line in ben.sees("#chat-lines", "你好").inner_text()
    ben.say("x" * 281)
    ben.was_told("at most 280")
    expect(ben.page.get_by_label("Message", exact=True)).to_have_value("x" * 281)

    ben.press("Menu")
    expect(ben.button("Sit out")).to_be_enabled()
    stop_clock(ben.page)
    ben.page.mouse.click(*(sit_out := ben.centre_of("Sit out")))
    draw_until_shown(ben.button("Deal me in"))
    ben.page.mouse.click(*sit_out)  # the second half of a double click
    ben.page.clock.resume()
    ann.start(seats_taken=2)
    ann.sees("#controls", "Waiting for players")
    # A live deck cannot be stacked, so Ben loses his money here.
    where = f"name = 'Ben' and table_id = '{table_id}'"
    server.query(f"update games_seat set money = 0, out_in_game = 1 where {where}")
    server.query(f"update games_table set version = version + 1 where id = '{table_id}'")
    ben.page.reload()
    ben.press("Rebuy $10")
    ann.open_tab("Settle up")
    expect(ann.page.locator(".ledger-entry").first).to_have_text("Ben $10 Rebought")
    expect(ben.button("Rebuy")).to_be_hidden()
    ben.press("back")
    ann.sees("#controls", "Your turn")


@pytest.mark.exhaustive
def test_a_seat_moves_by_the_hosts_link(server, visit):
    host, ann, tablet, phone = visit(server), visit(server), visit(server), visit(server, PHONE)
    network = host.network()
    table_id = host.make_table("Friends", n_player=2, pace=BRISK, turn_seconds=600)
    ann.page.goto(host.page.url)
    ann.sit("Ann")
    host.press("Add a bot")
    host.start(seats_taken=2)
    ann.sees("#controls", "Your turn")

    host.open_tab("Table")
    host.about_player("Ann", "Lost their seat?")
    host.press("Make the link")
    host.was_told("once this game is played out")
    network.hold("seat_link")  # until the gap between the games has passed
    ann.press("Fold")
    ann.sees("#progress", "Game 2")
    wait_until(lambda: host.page.title() and network.release(), "the request for the link")
    host.was_told("Ann holds cards")
    ann.sees("#controls", "Your turn")
    set_pace(server, table_id, BY_HAND)  # this time, the gap stays
    ann.press("Fold")
    ann.sees("#prompt-title", "You folded")
    send_orders(host.page, "step")
    link = host.shown_link()
    ann.sees("#announcer", "the host made a link")
    set_pace(server, table_id, BRISK)
    send_orders(host.page, "resume")
    ann.page.goto(link)
    ann.was_told("You have a seat here already")
    phone.page.goto(link)
    phone.press("Take the seat")
    phone.sees("#controls", "Your turn")
    tablet.page.goto(link)
    tablet.press("Take the seat")
    tablet.was_told("has been used")


@pytest.mark.exhaustive
def test_the_hosts_tools(server, visit):
    host, ann, ben = visit(server, PHONE), visit(server), visit(server)
    host.make_table("Friends", pace=BRISK, turn_seconds=600)
    ann.page.goto(host.page.url)
    ben.page.goto(host.page.url)
    ann.sit("Ann")
    host.sees("#seats", "Ann")  # drawn later, that view would untick the box again
    host.press("Menu")
    host.page.get_by_label("Locked").click()
    ben.sees("#controls", "The table is locked")
    host.page.get_by_label("Locked").click()
    host.page.get_by_label("Allow spectators").click()
    ben.sees("#headline", "Players only")
    ben.sit("Ben")
    ben.sees("#seats", "Ann")

    host.about_player("Ben", "Mute")
    ben.sees("#chat-note", "muted")
    host.about_player("Ben", "Remove")
    host.confirm("Remove")
    ben.sees("#controls", "The host has removed you")
    host.press("Let removed players back")
    expect(host.button("Let removed players back")).to_be_hidden()
    ben.sit("Ben")

    host.about_player("Ann", "Make host")
    host.confirm("Hand over")
    ann.press("Start")
    ann.sees("#controls", "Your turn")
    ann.open_tab("Table")
    expect(ann.button("Pause the table")).to_be_enabled()
    ann.button("Pause the table").press("Enter")
    expect(ann.page.locator("#panel-table")).to_be_focused()
    ben.sees("#controls", "The table is paused")
    ann.press("End after this game")
    ann.confirm("End it")
    ann.press("Resume the table")
    ben.sees("#progress", "Last game")
    ben.open_tab("Table")
    ben.press("Leave the table")
    ben.confirm("Leave")
    ann.press("Bet $1")
    ann.sees("#final", "The host ended the table after game 1")
