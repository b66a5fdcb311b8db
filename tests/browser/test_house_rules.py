"""House rules on the felt: any number of cards fits, and a table that waits says for what."""

import pytest
from playwright.sync_api import expect

from tests.support.rules_files import RulesFile

pytestmark = pytest.mark.long

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
SEVENS = """
    '''Seven cards each, and <b>seven</b> for all.'''
    hole_cards = 7
    streets = [Street("pre-flop", 0), Street("flop", 3), Street("ocean", 4)]
    def winners(self, players):
        return super().winners(players) if len(players) > 2 else 1 / 0
"""


def test_seven_cards_fit_a_small_phone_and_a_fault_is_named(site, visit, tmp_path):
    site.serve("--no-demo", "--rules", RulesFile(tmp_path / "mine.py").write(SEVENS))
    host, phone = site.guest(), visit(site, SMALL_PHONE)

    def played(n_player):
        bots = ["caller"] * n_player
        table = site.table(
            host, rules="Mine", n_player=n_player, strategies=bots, pace=0, n_games=1
        )
        with site.socket(table, host) as socket:
            socket.send("start")
            socket.until(lambda table: table["status"] in ("finished", "paused"))
        return f"/tables/{table}/"

    phone.page.goto(f"{played(3)}games/1/#result")
    phone.sees("#house-rules", "and <b>seven</b> for all.")
    cards = phone.page.locator("#board .card")
    expect(cards).to_have_count(7)
    first, last = cards.first.bounding_box(), cards.last.bounding_box()
    assert 0 < first["x"] < last["x"] + last["width"] < 320

    phone.page.goto(played(2))
    phone.sees("#notice", "A fault in mine.py, line 7: ZeroDivisionError.")


@pytest.mark.exhaustive
def test_a_player_can_size_a_bet_that_the_rules_allow_despite_a_fixed_bet(site, visit, tmp_path):
    spread = "def bet_limits(self, player, round_): return 2, 5"
    site.serve("--no-demo", "--rules", RulesFile(tmp_path / "m.py").write(spread, "ClassicRules"))
    host, phone = site.guest(), visit(site, SMALL_PHONE)
    table = site.table(host, rules="Mine", n_player=2, strategies=["caller"], fixed_bet=1, pace=0)
    phone.page.goto(f"/tables/{table}/")
    phone.sit("Ann")
    with site.socket(table, host) as socket:
        socket.send("start")
        expect(phone.button("Bet $2")).to_be_enabled()
    phone.page.get_by_label("Amount in dollars").fill("3")
    expect(phone.button("Bet $3")).to_be_enabled()
