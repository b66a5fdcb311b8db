"""Players who tap twice, leave and come back, reload and go offline."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, Visitor
from tests.support.site import wait_until

pytestmark = pytest.mark.long

# As a browser that does not count taps reports them, with time for the server to answer the first.
TAP_TWICE = """(button) => new Promise((done) => {
  button.click();
  setTimeout(() => done(button.click()), 200);
})"""


class Table:
    """A program hosts it and has seat 1, which is first to act. Ben's browser has seat 2."""

    def __init__(self, server, ben, socket, table_id):
        self.server, self.ben, self.socket, self.id = server, ben, socket, table_id

    @property
    def now(self):
        return self.server.view(self.id)["table"]

    def order(self, type, **fields):
        self.socket.send(type, id=1, **fields)
        while (answer := self.socket.receive())["type"] != "done":
            assert answer["type"] != "error", answer

    def start(self):
        self.order("add_bot", strategy="caller")
        self.order("start")
        self.ben.sees("#prompt-title", "Waiting for Ann")

    def ann_calls(self):
        you = self.server.http.get(f"/api/tables/{self.id}/", headers=self.ann).json()["you"]
        self.order("act", turn=you["turn"], action="call")

    def bens_actions(self):
        actions = self.now["rounds"][0]["actions"]
        return [each["action"] for each in actions if each["player"] == "Ben"]

    def ledger(self):
        entries = self.server.http.get(f"/api/tables/{self.id}/ledger/").json()["entries"]
        return [(each["kind"], each["amount"]) for each in entries if each["name"] == "Ben"]


@pytest.fixture
def table(server, visit):
    ann = server.guest("Ann")
    table_id = server.table(
        ann, rules="holdem", n_player=5, bots=0, rebuys=True, pace=0.05, turn_seconds=600
    )
    with server.socket(table_id, ann) as socket:
        table = Table(server, visit(server, PHONE), socket, table_id)
        table.ann, table.network = ann, table.ben.network()
        table.order("sit")
        table.ben.page.goto(f"/tables/{table_id}/")
        table.ben.page.get_by_label("Your buy-in in dollars").fill("60")
        table.ben.sit("Ben")
        yield table


def open_menu(visitor):
    visitor.press("Menu")
    visitor.open_tab("Table")


def test_one_who_leaves_with_sixty_dollars_sits_down_again_with_sixty(table):
    ben = table.ben
    open_menu(ben)
    ben.press("Leave the table")
    ben.confirm("Leave")
    ben.sees("#prompt-title", "You have left your seat")
    ben.page.reload()
    ben.sees("#prompt-line", "you have your $60 back")
    expect(ben.page.get_by_label("Your buy-in in dollars")).to_be_hidden()
    ben.sit("Ben")
    assert table.ledger() == [("buy_in", 60), ("cash_out", 60), ("buy_in", 60)]


def test_a_choice_in_advance_outlasts_a_reload_and_shows_in_another_tab(table):
    table.start()
    table.ben.choose_in_advance("Call $1")
    table.ben.page.reload()
    other_tab = Visitor(table.ben.page.context)
    other_tab.page.goto(table.ben.page.url)
    for tab in (table.ben, other_tab):
        tab.sees("#pre-actions [aria-pressed=true]", "Call $1")
    table.ann_calls()
    for tab in (table.ben, other_tab):
        tab.sees("#detail", "Flop")
        expect(tab.page.locator("#notice")).to_be_hidden()
    assert table.bens_actions() == ["small_blind", "call"]


def test_sitting_out_cancels_a_choice_in_advance(table):
    table.start()
    table.ben.choose_in_advance("Call $1")
    open_menu(table.ben)
    table.ben.press("Sit out")
    expect(table.ben.page.locator("#pre-actions button")).to_have_count(0)
    table.ann_calls()
    table.ben.sees("#prompt-title", "Your turn")
    assert table.bens_actions() == ["small_blind"]


def test_a_waiting_top_up_shows_after_a_reload_and_can_be_cancelled(table):
    ben = table.ben
    table.start()
    open_menu(ben)
    ben.press("Top up")
    ben.confirm("Top up")
    ben.was_told("your stack is brought up to $200")
    ben.page.reload()
    open_menu(ben)
    ben.press("Cancel the top-up to $200")
    ben.was_told("Top-up cancelled")
    expect(ben.button("Top up")).to_be_visible()


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_leave_that_is_confirmed_offline_is_sent_when_the_connection_is_back(table, is_noticed):
    ben = table.ben
    open_menu(ben)
    ben.press("Leave the table")
    if is_noticed:
        table.network.drop()
        ben.was_told("Connection lost")
        ben.confirm("Leave")
    else:
        table.network.hold("leave")
        ben.confirm("Leave")
        wait_until(lambda: ben.page.title() and table.network.lose(), "the order")
        table.network.drop()
    ben.sees("#notice", "You leave once the connection is back")
    table.network.restore()
    ben.sees("#prompt-title", "You have left your seat")
    assert table.ledger() == [("buy_in", 60), ("cash_out", 60)]


def test_any_other_order_says_that_it_was_not_sent(table):
    open_menu(table.ben)
    table.network.drop()
    table.ben.was_told("Connection lost")
    table.ben.press("Top up")
    table.ben.confirm("Top up")
    table.ben.sees("#notice", "That was not sent")


def test_a_latecomer_is_promised_no_hand_after_the_last(table):
    table.start()
    table.order("add_bot", strategy="caller")
    latecomer = table.ben.page.locator(".seat", has_text="Next hand")
    expect(latecomer).to_have_count(1)
    table.order("end")
    expect(latecomer).to_have_count(0)


def test_a_removed_player_is_not_invited_to_sit_until_they_are_let_back(table):
    ben = table.ben
    table.order("remove", seat=2)
    for _ in range(2):
        ben.sees("#prompt-title", "The host has removed you")
        expect(ben.page.locator("#join")).to_be_hidden()
        ben.page.reload()
    table.order("readmit")
    expect(ben.page.locator("#join")).to_be_visible()
    expect(ben.page.locator("#controls")).not_to_contain_text("removed")


def test_start_needs_two_players_and_two_taps_give_one_order(server, visit):
    host = visit(server)
    network = host.network()
    table_id = host.make_table("Friends", n_player=5)
    host.sit("Ann")
    expect(host.button("Add a bot")).to_be_enabled()
    expect(host.page.locator("[data-command=start]")).to_be_hidden()
    host.button("Add a bot").dblclick()
    host.sees("#detail", "2 of 5")
    expect(host.button("Add a bot")).to_be_enabled()
    host.button("Add a bot").evaluate(TAP_TWICE)
    host.sees("#detail", "3 of 5")

    network.hold("start")  # as a slow network would
    for _ in range(2):
        host.press("Start")
    wait_until(lambda: host.page.title() and network.release(), "the order")
    host.sees("#prompt-title", "Your turn")
    assert not network.release()
    assert len(server.view(table_id)["table"]["seats"]) == 3
