"""Who pays whom, as a page and as text, and the host's dialog of settings."""

import pytest

from games.selectors.tables.settling import balance_sheet
from tests.support.room import Room, browser_of, highest_seat_wins, lowest_seat_wins
from tests.web.test_reviewing import words

pytestmark = pytest.mark.django_db

CENTS = {"rules": "holdem", "small_blind": 0.25, "big_blind": 0.5, "name": "Friday"}


def test_the_text_has_the_payments_and_each_persons_buy_ins_stack_and_net():
    room = Room("Ann", "Ben", "Cy", **CENTS).start()
    room.acts(("Ann", "raise", 10.75), ("Ben", "fold"), ("Cy", "call"))
    room.play_out()
    room.send("Host", "adjust", seat=1, amount=-55)
    assert balance_sheet(room.row).text.replace("\N{MINUS SIGN}", "-").splitlines() == [
        "Settling up: Friday (so far)",
        "",
        "Cy pays Ann $10.75",
        "Ben pays Ann $0.25",
        "",
        "Ann: +$11 (bought in -$5, stack $6)",
        "Ben: -$0.25 (bought in $50, stack $49.75)",
        "Cy: -$10.75 (bought in $50, stack $39.25)",
    ]
    page = browser_of(room, "Ben").get(f"/tables/{room.id}/standings/")
    assert "Ann by The host \N{MINUS SIGN}$55" in words(page)


@pytest.mark.parametrize(
    ("deck", "debts", "said"),
    [
        (lowest_seat_wins, [("Ben", "Ann", 50)], "hold $49.50, and are $0.50 down. So the winners"),
        (highest_seat_wins, [], "hold $51, and are $1 up."),
    ],
)
def test_bots_are_in_no_payment_and_the_sheet_says_what_they_hold(deck, debts, said):
    room = Room("Ann", "Ben", deck=deck, **CENTS)
    room.send("Host", "add_bot", strategy="caller")
    room.start().play_out()
    sheet = balance_sheet(room.row)
    assert [(each.payer, each.payee, each.amount) for each in sheet.payments] == debts
    assert said in sheet.text
    assert said in browser_of(room, "Ann").get(f"/tables/{room.id}/standings/settle-up/").text


def test_a_name_stays_text_in_the_settle_up():
    room = Room("</textarea><b>", "Ben", **CENTS).start()
    room.play_out()
    page = browser_of(room, "Ben").get(f"/tables/{room.id}/standings/settle-up/").text
    assert (page.count("</textarea>"), page.count("&lt;/textarea&gt;&lt;b&gt;")) == (1, 3)


def test_the_dialog_of_settings_has_what_waits_and_only_what_can_change():
    cash = Room("Ann", "Ben", **CENTS).start()
    cash.send("Host", "configure", big_blind=0.75)
    page = browser_of(cash, "Host").get(f"/tables/{cash.id}/settings/").text
    assert 'name="big_blind" value="0.75"' in page
    assert 'name="pace" value="1"' in page
    assert 'data-when-off="Hidden cards"' in page
    assert ('value="omaha"' in page, 'value="classic"' in page) == (True, False)
    for settings in ({}, {"rules": "holdem", "format": "sit_and_go"}):
        room = Room("Ann", "Ben", **settings).start()
        page = browser_of(room, "Host").get(f"/tables/{room.id}/settings/").text
        assert ('name="turn_seconds"' in page, 'name="big_blind"' in page) == (True, False)
