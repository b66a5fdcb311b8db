"""A club's first night, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import at_each_size
from tests.browser.test_history_pages import FIND_SPILLS
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.long


def test_friends_found_a_club_and_one_who_is_removed_loses_the_table(server, visit):
    ann, ben = visit(server), visit(server, PHONE)
    ann.page.goto("/clubs/new/")
    ann.page.get_by_label("The club's name").fill("Thursdays")
    ann.type_name("Ann")
    ann.page.wait_for_url(re.compile(r"/clubs/\w{20}/$"))
    club = ann.page.url
    ann.page.wait_for_load_state()
    ann.press("Invite")
    expect(ann.page.locator("#link-dialog")).to_be_visible()
    ben.page.goto(ann.page.locator("#link-url").input_value())
    ben.type_name("Ben")
    ben.page.wait_for_url(club)

    ben.page.get_by_role("link", name="New tournament").click()
    ben.press("Create tournament")
    ben.sees(".bar", "TV clock")
    assert at_each_size(ben.page, FIND_SPILLS, [(320, 568)]) == {}
    ben.press("End the tournament")
    ben.confirm("End it")
    expect(ben.button("End the tournament")).to_be_hidden()
    ben.page.goto(club)

    ann.page.goto(f"{club}new-table/")
    ann.press("Save as a setup")
    ann.page.get_by_role("button", name="Start “$1/$2").click()
    expect(ben.page.get_by_text("Go to the game")).to_be_visible()
    ben.page.reload()  # for the setup's button
    gold = ben.page.get_by_text("Go to the game").evaluate("e => getComputedStyle(e).background")
    expect(ben.button("Start “$1/$2")).not_to_have_css("background", gold)
    ben.page.get_by_role("link", name="seats taken").click()
    ben.sit("Ben")

    ann.page.goto(f"{club}members/")
    ann.page.locator("summary", has_text="Ben").click()
    ann.press("Remove")
    ann.confirm("Yes")
    ben.sees("#notice", "closed to you")
