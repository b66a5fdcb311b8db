"""The equity calculator, by mouse, finger and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.visitor import PHONE
from tests.support.site import CASES

pytestmark = pytest.mark.long

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


def cell(page, name):
    return page.locator(f'[data-name="{name}"]')


def centre(page, name):
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def hand(page, number):
    return page.get_by_role("textbox", name=f"Hand {number}")


def figures(page):
    return page.locator('[data-slot="equity"]')


def test_a_range_is_painted_by_mouse_and_keys_and_its_link_opens_it(server, visit):
    reader = visit(server)
    page = reader.page
    page.goto("/")
    page.get_by_role("link", name="Equity calculator").click()
    reader.sees("#note", "Hand 1 is empty")
    page.mouse.move(**centre(page, "AKs"))
    page.mouse.down()
    page.mouse.move(**centre(page, "ATs"))
    page.mouse.up()
    expect(hand(page, 1)).to_have_value("ATs+")
    cell(page, "AJs").click()
    for key in ("ArrowDown", "Space", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(hand(page, 1)).to_have_value("AQs+, ATs, KJs-KTs")

    hand(page, 1).fill("AA, 7x7")
    expect(page.locator("mark").first).to_have_text("7x7")
    hand(page, 1).fill("AA")
    hand(page, 2).fill("KhKd")
    expect(page.locator("#range .is-partial")).to_have_text("KK")
    cell(page, "KK").click()
    for card in ("2c", "7d", "9h", "Js", "Js", "3s"):
        cell(page, card).click()
    expect(page.locator("#hands")).to_have_attribute("aria-busy", "false")
    expect(figures(page)).to_have_text(["95.45%", "4.55%"])
    assert_accessible(page)

    friend = visit(server).page
    friend.goto(page.locator("#link").input_value())
    expect(figures(friend)).to_have_text(["95.45%", "4.55%"])
    expect(friend.locator('[aria-selected="true"]')).to_have_count(5)


def test_a_finger_paints_on_the_smallest_phone_even_while_offline(server, visit):
    reader = visit(server, SMALL_PHONE)
    page = reader.page
    page.goto("/equity/?hand=AhKh:0.5&hand=22&board=2c2d9h")
    reader.sees("#note", "Exact")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.context.set_offline(True)
    page.locator("#range").scroll_into_view_if_needed()
    fingers = page.context.new_cdp_session(page)
    for kind, names in (("touchStart", ["QQ"]), ("touchMove", ["Q9s"]), ("touchEnd", [])):
        points = [centre(page, name) for name in names]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    reader.sees("#problem", "cannot be reached")
    page.context.set_offline(False)
    expect(hand(page, 1)).to_have_value("QQ, Q9s+, AhKh:0.5")
    reader.sees("#hands", "18 combos")
    reader.errors[:] = [error for error in reader.errors if "DISCONNECTED" not in error]


def test_a_replays_step_opens_in_it(server, visit):
    script = CASES / "worked-example.jsonl"
    table = re.search(r"/tables/\w+/", server.run("play", "--script", script).stderr)[0]
    page = visit(server).page
    page.goto(f"{table}games/1/#round-2")
    rings = page.locator(".equity:visible").all_inner_texts()
    page.goto(page.get_by_role("link", name="equity calculator").get_attribute("href"))
    expect(figures(page).first).to_contain_text("%")
    shown = [f"{float(text[:-1]):.0f}%" for text in figures(page).all_inner_texts()]
    assert shown == rings
