"""Looking back at a game, as people do it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.timing import (
    BY_HAND,
    stop_clock,
)
from tests.browser.visitor import PHONE
from tests.support.site import CASES

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def example(server):
    """The address of the worked example's table."""
    played = server.run("play", "--script", CASES / "worked-example.jsonl")
    return re.search(r"/tables/\w+/", played.stderr)[0]


def money(visitor):
    return visitor.page.locator(".seat .money").all_inner_texts()


def test_a_replay_steps_by_keys_scrubber_log_and_play_and_links_to_each_step(
    server, visit, example
):
    reader = visit(server, permissions=["clipboard-read", "clipboard-write"])
    page = reader.page
    page.clock.install()
    stop_clock(page)
    page.goto(f"{example}games/1/")
    reader.sees("#said", "Round 1")
    assert (reader.cards("#board"), money(reader)) == (["4c", "8c", "7h"], ["$10"] * 3)
    expect(page.locator(".equity")).to_have_text(["8%", "80%", "12%"])
    reader.sees("#aside", "3 outs")
    assert reader.cards("#aside") == ["Tc", "Td", "Th"]

    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    reader.sees("#said", "Player 2 bets $2")
    reader.sees("#headline", "Pot $3")
    reader.press("Copy link")
    reader.sees("#copy", "Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == page.url == f"{server.url}{example}games/1/#action-2"

    page.get_by_label("Step", exact=True).fill("4")
    assert len(reader.cards("#board")) == 5
    page.locator(".log-row", has_text="rank 7, two pair").click()
    reader.sees("[aria-current=step]", "two pair")
    assert money(reader) == ["$8", "$6", "$9"]

    reader.press("Play")
    reader.press("Pause")
    page.clock.run_for(9000)
    reader.sees("#said", "Player 3 bets $1")
    page.keyboard.press("Home")
    reader.press("Play")
    page.clock.run_for(20_000)
    reader.sees("#headline", "Player 2 wins $4")
    assert (money(reader), reader.button("Play").is_visible()) == (["$8", "$14", "$8"], True)
    page.clock.resume()

    page.get_by_role("link", name="Next game").click()
    reader.sees("h1", "Game 2")
    page.goto(link)
    reader.sees("#said", "Player 2 bets $2")


@pytest.mark.exhaustive
def test_the_log_is_the_page_without_javascript(server, visit, example):
    reader = visit(server, PHONE, java_script_enabled=False)
    reader.page.goto(f"{example}games/1/#action-5")
    expect(reader.page.locator("#action-5")).to_be_in_viewport()
    assert "bets $2" in reader.page.inner_text("#action-5")
    assert not reader.page.locator("#stage").is_visible()


def test_every_page_about_the_past_fits_a_phone_and_is_accessible(server, visit, example):
    reader = visit(server, PHONE)
    reader.page.goto(example)
    for link in ("Stats", "Player 1", "Games", "Game 1"):
        reader.page.get_by_role("link", name=link).first.click()
        reader.page.wait_for_load_state()
        assert_fits_phones(reader.page)
        assert_accessible(reader.page)
    with reader.page.expect_download() as download:
        reader.page.get_by_role("link", name="Transcript").click()
    assert "Winner: Player 2" in download.value.path().read_text()


def test_a_player_looks_back_from_their_seat_and_is_told_of_their_turn(server, visit):
    host, ann = server.guest(), visit(server, PHONE)
    table_id = server.table(host, n_player=2, bots=1, threshold=9, pace=BY_HAND, turn_seconds=600)
    ann.page.goto(f"/tables/{table_id}/")
    ann.sit("Ann")
    with server.socket(table_id, host) as hosting:
        for order in ("start", "step", "resume"):
            hosting.send(order)
        expect(ann.page.locator(".is-own .card")).to_have_count(2)
        own_cards = ann.cards(".is-own")
        ann.act("Fold")
        ann.sees("#detail", "Player 2 to act")
        for order in ("step", "step"):
            hosting.send(order)
        ann.press("Menu")
        ann.page.get_by_role("link", name="Replay the last game").click()
        replay = ann.page.frame_locator("iframe")
        expect(replay.locator("#said")).to_have_text("Round 1")  # so its script has run
        cards = replay.locator(".seat .card").evaluate_all("all => all.map(it => it.dataset.card)")
        assert (cards[:2], len(set(cards) - {""})) == (own_cards, 4)  # she played the bot alone
        replay.get_by_role("button", name="A step on").click()
        expect(replay.locator("#said")).to_have_text("Ann folds")
        expect(replay.locator("#aside")).to_have_text(re.compile(r"Equity \S+%"))
        expect(replay.locator(".is-own .card")).to_have_count(0)

        for order in ("step", "step", "resume"):
            hosting.send(order)
        expect(ann.page.locator("#replay-dialog .turn-reminder")).to_be_visible()
        ann.press("Back to the table")
        ann.page.wait_for_function("() => history.state === null")
        ann.page.get_by_role("link", name="Replay the last game").click()
        replay.locator("#said").wait_for()
        ann.page.evaluate("history.back()")
        expect(ann.page.locator("#replay-dialog")).to_be_hidden()
        ann.act("Bet $1")
        hosting.until(lambda table: table["pot"] == 2)


def test_an_open_table_shows_live_odds_and_money_by_game(server, visit):
    host = visit(server)
    host.make_table(n_player=3, pace=BY_HAND)
    host.step()
    expect(host.page.locator(".equity:visible")).to_have_count(3)
    shares = host.page.locator(".equity").evaluate_all(
        "all => all.map(it => Number(it.style.getPropertyValue('--share')))"
    )
    assert sum(shares) == pytest.approx(1, abs=1e-5)
    host.step(8)
    host.sees("#headline", re.compile("wins|share"))
    expect(host.page.locator(".equity:visible")).to_have_count(0)
    host.open_tab("Settle up")
    expect(host.page.locator("#money-chart polyline")).to_have_count(3)
