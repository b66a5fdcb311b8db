"""Boxes are measured on the smallest phones, at the fullest tables, with the longest amounts."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import at_each_size
from tests.browser.crowd import Crowd
from tests.browser.timing import BY_HAND

pytestmark = pytest.mark.long

FIND_FAULTS = Path(__file__).with_name("felt_faults.js").read_text().strip().removesuffix(";")
SMALL_PHONES = [(320, 568), (360, 640), (375, 553), (390, 664), (667, 331)]
SIZES = [*SMALL_PHONES, (390, 844), (1280, 800), (1366, 680)]
STAKES = {"small_blind": 50.25, "big_blind": 100.5, "money": 5000, "min_buy_in": 1000}


def assert_readable(page):
    assert at_each_size(page, FIND_FAULTS, SIZES) == {}


def only_in_full_run(*values):
    return pytest.param(*values, marks=pytest.mark.exhaustive)


@pytest.mark.parametrize("n_player", [n if n == 23 else only_in_full_run(n) for n in range(2, 24)])
def test_the_classic_game_with_every_bet_out_and_at_the_showdown(server, visit, n_player):
    host, player = server.guest(), visit(server, reduced_motion="reduce")
    settings = {"n_player": n_player, "threshold": 9, "fixed_bet": None, "pace": BY_HAND}
    table_id = server.table(host, bots=n_player - 1, money=200, turn_seconds=600, **settings)
    player.page.goto(f"/tables/{table_id}/")
    player.sit("Ann")
    with server.socket(table_id, host) as hosting:

        def host_sends(*orders):
            for order in orders:
                hosting.send(order)

        host_sends("start")
        for round_ in (1, 2):
            host_sends("step", "resume")
            player.press("Bet $1")
            player.sees("#detail", f"Round {round_} · Player 2 to act")
            host_sends(*["step"] * (n_player - 1))
        host_sends("resume")
        player.sees("#detail", "Round 2 · everybody has acted")
        assert_readable(player.page)
        host_sends("step")
        expect(player.page.locator(".is-winner").first).to_be_visible()
        assert_readable(player.page)


FULL_TABLES = [
    ("omaha_hi_lo", 10),
    only_in_full_run("omaha5", 8),  # the most that leave cards for two boards
    only_in_full_run("omaha5", 9),
    only_in_full_run("holdem", 10),
    *(only_in_full_run("omaha_hi_lo", n) for n in range(2, 10)),
]


@pytest.mark.parametrize(("rules", "n_player"), FULL_TABLES)
def test_a_bomb_pot_with_two_boards_and_side_pots_and_its_replay(server, visit, rules, n_player):
    buy_ins = [5000 - 250.25 * min(seat, 3) for seat in range(n_player)]
    bomb_pots = {"bomb_pot_every": 1, "bomb_pot_ante": 625.75, "double_board": True}
    player = visit(server, reduced_motion="reduce")
    with Crowd(server, player, buy_ins, rules=rules, **STAKES, **bomb_pots) as crowd:
        crowd.call_until(lambda table: table["to_act"])
        crowd.act("bet", amount=1250.75)
        while crowd.table["to_act"] != 1:
            crowd.act("call")
        expect(crowd.drawn().locator(".move[data-kind=bet]")).to_have_text(
            ["$1,250.75"] * (n_player - 1)
        )
        assert_readable(crowd.page)

        crowd.play_round("raise", "call")
        crowd.step()
        expect(crowd.drawn().locator(".equity:visible")).to_have_count(n_player)
        assert_readable(crowd.page)
        crowd.call_until(lambda table: table["winners"])
        assert_readable(crowd.drawn())
        crowd.call_until(lambda table: table["game_over"])
        assert_readable(crowd.drawn())

    for anchor, words in [(f"action-{2 * n_player}", "$"), ("result", "$")]:
        player.page.goto(f"/tables/{crowd.id}/games/1/#{anchor}")
        player.sees("#said", words)
        assert_readable(player.page)


def test_a_request_and_a_notice_leave_a_full_felt_readable(server, visit):
    player = visit(server, reduced_motion="reduce")
    with Crowd(server, player, [4000] * 10, rules="holdem", rebuys=True, **STAKES) as crowd:
        crowd.send("host", "configure", approve_buy_ins=True)
        crowd.step()
        crowd.act("call")
        crowd.send(2, "top_up", to=4250)
        crowd.send("host", "hand_over", seat=1)
        player.sees("#request-amount", "$4,250")
        expect(player.page.locator("#notice")).to_be_hidden()
        assert_readable(crowd.drawn())
        crowd.page.set_viewport_size({"width": 320, "height": 568})
        name = crowd.drawn().locator("#request-title")
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")

        crowd.send(1, "configure", turn_seconds=300)
        player.sees("#notice", "300")
        assert at_each_size(crowd.page, FIND_FAULTS, SMALL_PHONES) == {}
        expect(name).to_be_visible()  # once the notice has gone

        crowd.page.locator("#open-menu").click()
        expect(crowd.page.locator("#open-chat")).to_be_visible()
        player.press("Approve")
        expect(crowd.page.locator("#requests")).to_be_hidden()


def test_copy_is_in_sight_under_nine_payments(server, visit):
    player = visit(server, reduced_motion="reduce")
    with Crowd(server, player, [200] * 10, rules="holdem", ante=1, n_games=1) as crowd:
        crowd.step()
        crowd.play_round("fold")
        crowd.call_until(lambda table: table["status"] == "finished")
    expect(player.page.locator("#final .payments li")).to_have_count(9)
    for width, height in SMALL_PHONES:
        player.page.set_viewport_size({"width": width, "height": height})
        expect(player.page.locator("#final [data-settle=copy]")).to_be_in_viewport(ratio=0.95)


def test_the_form_to_sit_down_keeps_to_one_row_and_leads_to_entering_a_code(server, visit):
    player = visit(server)
    player.page.goto(f"/tables/{server.table(server.guest(), rules='holdem', bots=0)}/")
    wraps = "document.querySelector('#sit').offsetTop > document.querySelector('#name').offsetTop"
    assert at_each_size(player.page, wraps, SMALL_PHONES[:-1]) == {}
    player.page.set_viewport_size({"width": 320, "height": 568})
    expect(player.page.locator("#played-before")).to_be_in_viewport(ratio=1)
    player.page.locator("#played-before").click()
    player.page.wait_for_url(lambda url: "/link/?next=/tables/" in url)


def test_a_sit_and_go_shows_its_blinds_and_the_next_level(server, visit):
    stakes = {"small_blind": 1000, "big_blind": 2000, "ante": 250, "money": 150_000}
    player = visit(server, reduced_motion="reduce")
    with Crowd(server, player, [None] * 10, rules="holdem", format="sit_and_go", **stakes) as crowd:
        crowd.step()
        crowd.call_until(lambda table: table["to_act"] == 1)
        assert_readable(crowd.drawn())
        crowd.call_until(lambda table: table["board"])
        assert_readable(crowd.drawn())
        player.sees("#blinds", "Blinds $1,000/$2,000, ante $250")
        expect(player.sees("#next-up", " in 10 hands")).to_be_visible()


def test_a_notice_covers_nothing(server, visit):
    covered = """() => {
      const notice = document.querySelector("#notice").getBoundingClientRect();
      const isUnder = (box) => box.width > 0 && box.left < notice.right && notice.left < box.right
        && box.top < notice.bottom && notice.top < box.bottom;
      if (notice.width < 100 || notice.right > innerWidth) return ["the notice is out of sight"];
      return [...document.querySelectorAll(".card, .plate, .tab, button, a")]
        .filter((each) => isUnder(each.getBoundingClientRect())).map((each) => each.outerHTML);
    }"""
    player = visit(server, reduced_motion="reduce")
    network = player.network()
    player.page.goto(f"/tables/{server.table(server.guest(), n_player=6, pace=BY_HAND)}/")
    player.sees("#spectators", "1 spectator")
    network.drop()
    player.sees("#notice", "Connection lost")
    assert at_each_size(player.page, covered, SIZES) == {}
