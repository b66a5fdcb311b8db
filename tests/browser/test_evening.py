"""A home game on phones, from 25c/50c to the settle-up in the group chat."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, at_each_size
from tests.browser.timing import BRISK, turns_at
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.long

SMALL_PHONES = [(320, 568), (360, 640), (375, 553), (390, 664), (667, 331)]

_FIND_FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({visibilityProperty: true}));
  const box = (each) => each.getBoundingClientRect();
  const {scrollWidth, clientWidth} = document.documentElement;  // innerWidth grows on a phone
  const found = scrollWidth > clientWidth ? ["scrolls sideways"] : [];
  const parts = ".sheet, .settings-fields, .final-results, .standing, .payments li, .requests";
  for (const each of shown(`${parts}, .box, .requests .button, .final-actions .button`)) {
    if (each.scrollWidth > each.clientWidth + 1) found.push(`${each.className} is cut`);
  }
  const needed = ".requests .button, .final-actions > *, .sheet-buttons > *, #final .payments li";
  for (const each of shown(needed)) {
    const {top, left, width, height} = box(each);
    const isOnTop = each.contains(document.elementFromPoint(left + width / 2, top + height - 2));
    if (!isOnTop) found.push(`${each.textContent} is out of sight`);
  }
  for (const strip of shown(".requests").map(box)) {
    for (const each of shown(".stage .card, .controls .button")) {
      const {top, left, bottom, right} = box(each);
      const isApart = top >= strip.bottom || bottom <= strip.top || left >= strip.right;
      if (right > left && !isApart) found.push(`the request covers ${each.className}`);
    }
  }
  return found;
}"""


def assert_fits(visitor):
    assert at_each_size(visitor.page, _FIND_FAULTS, SMALL_PHONES) == {}


def toggle_menu(visitor):
    visitor.page.locator("#panel-buttons [data-open-tab=table]").tap()


def type_amount(visitor, text):
    expect(visitor.page.locator("#question-amount")).to_be_focused()
    visitor.page.keyboard.type(text)
    visitor.page.keyboard.press("Enter")


def test_an_evening_from_cents_to_the_pasted_settle_up(server, visit):
    ann, ben = visit(server, PHONE), visit(server, PHONE, permissions=["clipboard-read"])
    stakes = {"small_blind": "25c", "big_blind": "0,50", "name": "Friday", "n_player": 2}
    table_id = ann.make_table("Friends", game="cash", pace=BRISK, turn_seconds=600, **stakes)
    ann.sit("Ann")
    toggle_menu(ann)
    ann.page.locator("#approve-buy-ins").tap()
    ann.was_told("Ann now approves each buy-in")
    toggle_menu(ann)

    ben.page.goto(f"/tables/{table_id}/")
    ben.type_name("Ben")
    ben.sees("#requests", "You asked for a seat with $50")
    ben.sees("#prompt-title", "You have asked for a seat")
    ann.page.reload()
    expect(ann.page).to_have_title("● 1 request · Friday · Pokersite")
    ann.press("Change the amount, $50")
    type_amount(ann, "40.5055")
    ann.sees("#question-error", "finer than a cent")
    type_amount(ann, "40.50")
    expect(ben.page.locator(".is-own")).to_have_count(1)
    ann.press("Start")

    ann.sees("#prompt-title", "Your turn")
    toggle_menu(ben)
    ben.press("Top up")
    type_amount(ben, "45")
    ann.sees("#requests", "wants to top up to")
    assert_fits(ann)
    ann.press("Decline")
    ben.sees("#requests", "The host declined your request.")

    toggle_menu(ann)
    ann.press("Change the settings")
    expect(ann.page.locator("#setting-small_blind")).to_be_focused()
    ann.page.keyboard.type("2")
    ann.page.fill("#setting-big_blind", "1")
    ann.press("Save")
    ann.sees("#settings-error", "small blind cannot be more")
    assert_fits(ann)
    ann.page.fill("#setting-small_blind", ".50")
    ann.press("Save")
    ben.was_told("Blinds: $0.50/$1")
    ann.about_player("Ben", "Add chips")
    type_amount(ann, "9,50")
    ben.sees("#pending", "stack: +$9.50")

    ann.act("Fold")
    ben.sees("#prompt-title", "Your turn")
    ann.press("End after this hand")
    ann.confirm("End it")
    ben.was_told("Ann added $9.50 to Ben's stack")
    ann.open_tab("Settle up")
    ann.sees("#settle-up", "Ann pays Ben $0.25")
    ann.sees("#ledger", "Corrected by Ann")
    expect(ben.button("Fold")).to_be_enabled()
    ben.act("Fold")

    for each in (ann, ben):  # both have the menu open
        expect(each.page.locator("#final .payments")).to_be_visible()
    assert_fits(ben)
    assert_accessible(ben.page)
    ben.page.locator("#final").get_by_role("button", name="Copy").tap()
    ben.sees("#final .settle-buttons", "Copied")
    assert ben.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Settling up: Friday",
        "",
        "Ben pays Ann $0.25",
        "",
        "Ann: +$0.25 (bought in $50, stack $50.25)",
        "Ben: \N{MINUS SIGN}$0.25 (bought in $50, stack $49.75)",
    ]


def test_the_standings_fit_small_phones_with_long_names_and_large_amounts(server, visit):
    host = server.guest()
    stakes = {"small_blind": 625.25, "big_blind": 1250.5, "money": 12500.75}
    table_id = server.table(host, rules="holdem", bots=0, n_games=1, pace=0, **stakes)
    with server.socket(table_id, host) as first, server.socket(table_id, server.guest()) as second:
        for socket, name in ((second, "Alexander Hamilton"), (first, "Alexandra Hamilton")):
            socket.send("sit", name=name, id=1)
            socket.next_of("done")
        first.send("start")
        second.send("act", turn=next(turns_at(second))["turn"], action="fold")
        reader = visit(server, PHONE)
        reader.page.goto(f"/tables/{table_id}/")
        reader.sees("#final .payments", "Alexander Hamilton pays Alexandra Hamilton $625.25")
    assert_fits(reader)
    reader.page.get_by_role("link", name="Stats").click()
    reader.sees(".sheet-table", "$13,126")
    assert_fits(reader)
    name_width = "document.querySelector('.sheet-table tbody th').clientWidth < 100"
    assert at_each_size(reader.page, name_width, SMALL_PHONES) == {}
