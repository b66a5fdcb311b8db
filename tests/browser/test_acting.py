"""Taking a turn: by pointer and by keyboard, and never by accident."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.timing import (
    BRISK,
    stop_clock,
)
from tests.browser.visitor import PHONE
from tests.support.packed import actions_in

NOTE_SIGNALS = """
  window.signals = [];
  navigator.vibrate = () => signals.push("vibration");
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    signals.push("sound");
    start.call(this, when);
  };"""


@pytest.fixture
def heads_up(server):
    """Seats the visitor against a bot that always bets at once. Gives their actions so far."""

    def heads_up(visitor, **settings):
        host = server.guest()
        settings = {"n_games": None, "turn_seconds": 600, "pace": 0} | settings
        table_id = server.table(host, n_player=2, bots=1, threshold=9, **settings)
        visitor.page.goto(f"/tables/{table_id}/")
        visitor.sit("Ann")
        with server.socket(table_id, host) as hosting:
            hosting.next()
            hosting.ask("start")
        expect(visitor.button("Fold")).to_be_enabled()
        games = f"select packed from games_game where table_id = '{table_id}' order by id"
        [(seat,)] = server.query(
            f"select number from games_seat where table_id = '{table_id}' and name = 'Ann'"
        )
        return lambda: [
            (action.kind, action.amount)
            for (packed,) in server.query(games)
            for action in actions_in(packed)
            if action.seat == seat
        ]

    return heads_up


@pytest.mark.long
def test_one_click_in_the_lobby_deals_a_player_in(server, visit):
    player = visit(server, PHONE)
    player.page.goto("/")
    player.page.get_by_text("Other games against bots").tap()
    player.tap("Two-round poker (classic)")
    player.sees("#controls", "Your turn")
    you = player.page.request.get(player.page.url.replace("/tables", "/api/tables")).json()["you"]
    player.sees("#prompt-line", you["hand"].capitalize())
    expect(player.page.locator(".action-words")).to_have_text(["Fold", "Bet $1"])
    expect(player.page.get_by_role("slider")).to_have_count(0)

    sizes = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")
    player.page.reload(wait_until="networkidle")
    assert 30_000 < player.page.evaluate(sizes) < 150_000


@pytest.mark.long
def test_a_press_that_was_meant_for_one_decision_never_takes_the_next(server, visit, heads_up):
    ann = visit(server)
    ann.page.clock.install()
    actions = heads_up(ann)
    second_tab = ann.page.context.new_page()
    second_tab.goto(ann.page.url)
    expect(second_tab.get_by_role("button", name="Bet")).to_be_enabled()

    ann.button("Bet").hover()
    ann.page.mouse.down()
    second_tab.get_by_role("button", name="Bet").click()
    ann.sees("#detail", "Round 2 · your turn")
    expect(ann.button("Bet")).to_be_enabled()
    ann.page.mouse.up()  # the finger came down in round 1
    second_tab.close()

    stop_clock(ann.page)
    ann.page.mouse.click(*(bet := ann.centre_of("Bet")))
    expect(ann.page.locator("#turn-announcer")).to_contain_text("The pot is $1.")
    ann.page.clock.run_for(200)
    ann.sees("#progress", "Game 2")
    ann.page.mouse.click(*bet)  # the second half of a slow double click
    ann.page.keyboard.press("b")
    ann.page.clock.resume()
    ann.press("Fold")
    ann.sees("#progress", "Game 3")
    assert actions() == [("bet", 1), ("bet", 1), ("fold", 0)]


@pytest.mark.long
def test_a_free_bet_is_slid_or_typed_and_an_all_in_takes_a_second_step(server, visit, heads_up):
    ann = visit(server, PHONE)
    actions, amount = heads_up(ann, fixed_bet=None, money=2000, n_games=1), "#amount"
    ann.page.get_by_role("slider").fill("41")
    expect(ann.page.locator(amount)).to_have_value("50")  # by dollars to $40, and then by fives
    for typed, problem in {
        "2001": "The maximum is $2,000",
        "0": "The minimum is $1",
        "1.5": "whole dollars",
        "1,5": "whole dollars",
        "-3": "negative",
        "": "The minimum is $1",
    }.items():
        ann.page.fill(amount, typed)
        expect(ann.button("Bet")).to_be_disabled()
        ann.sees("#prompt-line", problem)
    ann.page.fill(amount, " $1,200")
    ann.tap("Bet $1,200")

    ann.sees("#detail", "Round 2 · your turn")
    ann.page.get_by_role("slider").press("End")
    places = [ann.centre_of("All-in $800"), ann.centre_of("Fold")]
    for place in places:  # whichever button the finger goes for next, it backs out
        ann.tap("All-in $800")
        for name in ("Confirm $800", "Back"):
            expect(ann.button(name)).to_be_enabled()
        ann.page.touchscreen.tap(*place)
    assert actions() == [("bet", 1200)]
    ann.tap("All-in $800")
    ann.tap("Confirm $800")
    ann.sees("#final", "After game 1")
    assert actions() == [("bet", 1200), ("bet", 800)]


@pytest.mark.long
def test_a_game_by_keyboard_is_announced_sounded_and_can_be_muted(server, visit, heads_up):
    ann = visit(server, reduced_motion="reduce")
    ann.page.add_init_script(NOTE_SIGNALS)
    actions, keys = heads_up(ann, money=2, n_games=1, pace=BRISK), ann.page.keyboard
    own_card = ann.page.locator(".is-own .card").first.get_attribute("aria-label")
    assert re.fullmatch(r"\w+ of \w+", own_card)
    ann.sees("#turn-announcer", own_card)
    ann.sees("#turn-announcer", "You have $2, and can fold or bet $1.")
    assert set(ann.page.evaluate("signals.splice(0)")) == {"sound", "vibration"}
    keys.press("Tab")
    expect(ann.button("Fold")).to_be_focused()

    ann.open_tab("Table")
    ann.page.get_by_label("Sound on my turn").uncheck()
    ann.page.get_by_label("Message", exact=True).focus()
    keys.type("fine")
    expect(ann.page.get_by_label("Message", exact=True)).to_have_value("fine")
    ann.page.locator("#chat-lines").press("f")
    ann.open_tab("Games")
    keys.press("b")
    ann.sees("#announcer", "Player 2 bets $1.")
    expect(ann.button("All-in $1")).to_be_enabled()
    assert ann.page.evaluate("signals") == ["vibration"]
    assert ann.page.evaluate("document.getAnimations().length") == 0

    keys.press("b")
    expect(ann.button("Confirm $1")).to_be_enabled()
    keys.press("b")
    assert actions() == [("bet", 1)]
    keys.press("y")
    ann.sees("#announcer", "Game 1: ")
    assert actions() == [("bet", 1), ("bet", 1)]
    expect(ann.page).not_to_have_title(re.compile("Your turn"))


@pytest.mark.long
def test_the_clock_counts_to_the_servers_deadline_on_a_device_with_the_wrong_time(
    server, visit, heads_up
):
    ann = visit(server)
    ann.page.clock.install(time="2001-01-01")
    heads_up(ann, turn_seconds=500, time_bank=100)
    ann.sees("#own-clock", re.compile(r"^(4[5-9]\d|500)\s"))
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # the phone sleeps
    ann.page.clock.set_system_time(ann.page.evaluate("Date.now()") / 1000 + 505)
    ann.sees("#own-clock", "bank")
