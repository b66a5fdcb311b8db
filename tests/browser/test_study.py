"""From an upload to its review, along its mistakes, and on to the finder, on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, at_each_size
from tests.browser.test_history_pages import FIND_SPILLS
from tests.browser.visitor import PHONE
from tests.support.phh import many
from tests.support.site import wait_until
from tests.web.test_study import BENS_HANDS

pytestmark = pytest.mark.long

IS_BELOW_THE_FOLD = """() =>
  document.querySelector(".controls").getBoundingClientRect().bottom + scrollY > innerHeight"""


def test_a_player_follows_their_mistakes_and_finds_a_hand(server, visit):
    ben = visit(server, PHONE)
    page = ben.page

    def check():
        assert at_each_size(page, FIND_SPILLS, [(320, 568)]) == {}
        assert_accessible(page)

    page.goto("/imports/")
    file = {"name": "day.phhs", "mimeType": "text/plain", "buffer": many(*BENS_HANDS).encode()}
    page.set_input_files("[name=hands]", file)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="day.phhs").click()
    page.get_by_role("link", name="Review").click()
    ben.sees("#found", "2 clear mistakes in 4 hands")
    check()

    held = []
    page.route("**/mistakes/", lambda route: held.append(route), times=1)
    page.locator(".mistake-line").last.click()
    wait_until(lambda: page.locator("#said").inner_text() and held, "the request for the mistakes")
    felt = page.locator("#stage").bounding_box()
    held[0].continue_()
    ben.sees("#aside", "equity when the call needed 33%, so folding was better")
    assert page.locator("#stage").bounding_box()["height"] == felt["height"]
    assert page.locator(".commentary").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    check()
    assert at_each_size(page, IS_BELOW_THE_FOLD, [(320, 568), (568, 320)]) == {}
    page.keyboard.press("Home")
    page.get_by_role("link", name="Next mistake").click()
    expect(page).to_have_url(re.compile("/games/1/#action-11$"))
    page.get_by_role("link", name="Next mistake").click()
    ben.sees(".log-mistake", "so calling $98 was better")
    page.get_by_role("link", name="Review", exact=True).click()

    page.get_by_role("link", name="Find a hand").click()
    page.get_by_label("Your cards").fill("qq+")
    page.get_by_role("button", name="Find").click()
    ben.sees("#count", "1 hand")
    check()
