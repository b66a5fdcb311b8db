"""What the felt says as the game, the options and the settings change under an open page."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.crowd import NAMES, Crowd

pytestmark = pytest.mark.long

CENTS = {"small_blind": 0.1, "big_blind": 0.2, "money": 20}


def test_a_rotation_with_a_straddle_a_fold_and_a_rabbit_hunt(server, visit):
    ann, options = visit(server, reduced_motion="reduce"), {"straddle": True, "rabbit": True}
    with Crowd(server, ann, [20] * 3, rotation=["holdem", "omaha5"], **CENTS, **options) as crowd:
        for seat in (1, 2, 3):
            crowd.send(seat, "straddle")
        crowd.step()
        page = crowd.drawn()
        ann.sees("#progress", "Hand 1")
        ann.sees("#spectators", "1 spectator")  # the host, who has no seat
        expect(page.locator("#headline")).to_have_text("Pot $0.70")
        expect(page.locator("#specials")).to_have_text("Straddle $0.40")
        expect(page.locator("#sign-title")).to_have_text("Hold'em")
        own = sorted(ann.cards(".is-own"), key=lambda card: "AKQJT98765432".index(card[0]))
        if crowd.table["button"] != 1:
            ann.sees(".is-own .tag", own[0][0] + own[1][0])

        folder = crowd.table["to_act"]
        crowd.act("fold")
        expect(crowd.drawn().locator(f'[data-seat="{folder}"] .card')).to_have_count(0)
        crowd.act("fold")
        crowd.step()
        crowd.send(1, "rabbit")
        ann.sees("#announcer", "Rabbit hunt")
        assert crowd.drawn().locator("#board .card").count() == 0
        assert [ann.cards(".rabbit")] == crowd.table["rabbit_cards"]

        while not crowd.table["next_game"]:
            crowd.act("fold") if crowd.table["to_act"] else crowd.step()
        ann.sees("#next-up", "Next hand: Pot-Limit Five-Card Omaha")
        while crowd.table["game"] < 4:
            crowd.act("fold") if crowd.table["to_act"] else crowd.step()
        expect(ann.sees(".sign", "New gamePot-Limit Five-Card Omaha")).to_be_visible()
        ann.sees("#announcer", "The game is now Pot-Limit Five-Card Omaha.")
        assert len(ann.cards("#seats")) == 15
        ann.open_rules()
        ann.sees("#rules-text", "gets five cards")


def test_each_share_of_two_runs_is_paid_alone_with_its_cards_and_its_reason(server, visit):
    ann = visit(server, reduced_motion="reduce")
    settings = {"rules": "omaha_hi_lo", "betting": "no_limit", "run_twice": "always"}
    with Crowd(server, ann, [20] * 4, **settings, **CENTS) as crowd:
        crowd.step()
        crowd.play_round("raise", "call")
        crowd.call_until(lambda table: len(table["board"]) == 5)
        expect(crowd.drawn().locator("#specials")).to_have_text("Run twice")
        assert [ann.cards("#board"), ann.cards("#second-board")] == crowd.table["boards"]
        expect(crowd.page.locator(".is-own .tag")).to_have_count(2)

        paid = []
        while not crowd.table["game_over"]:
            crowd.step()
            page, awards = crowd.drawn(), crowd.table["pots"][0]["winners"][len(paid) :]
            ((board, half),) = {(each["board"], each["half"]) for each in awards}
            names = [each["player"] for each in awards]
            hands = [[seat, seat["second"]][board] for seat in crowd.table["seats"]]
            won = [hands[NAMES.index(name)] for name in names]
            five = "low_five" if half == "low" else "best_five"
            assert ann.lit_cards("#scene") == {card for hand in won for card in hand[five]}
            assert ann.lit_cards(["#second-board", "#board"][board]) == set()
            how = won[0]["low"].removesuffix(" low") if half == "low" else won[0]["hand"]
            part = half if any(hand["low"] for hand in hands) else "no low"
            detail = f"{['First', 'Second'][board]} run, {part} · {how}"
            expect(page.locator("#detail")).to_have_text(detail)
            ann.sees("#headline", f"${round(sum(each['amount'] for each in awards))}")
            paid += awards
        ann.sees("#pots", "Paid in all $80")
        assert_accessible(crowd.page)


def test_the_page_follows_a_change_of_game_seats_blinds_and_open_cards(server, visit):
    ann = visit(server, reduced_motion="reduce")
    with Crowd(server, ann, [200] * 2, rules="holdem", n_player=3) as crowd:
        crowd.step()
        ann.open_rules()
        ann.sees("#rules-text", "blinds of $1/$2")
        changes = {"rules": "omaha", "n_player": 6, "small_blind": 1.25, "big_blind": 2.5}
        crowd.send("host", "configure", **changes, chip=0.01, open_cards=True)
        ann.sees("#next-up", "Next hand: Pot-Limit Omaha, blinds $1.25/$2.50")
        crowd.act("fold")
        crowd.call_until(lambda table: table["game"] == 2)
        expect(crowd.drawn().locator(".seat")).to_have_count(6)
        expect(crowd.page.locator("#seats [data-suit]")).to_have_count(8)
        ann.sees("#blinds", "Blinds $1.25/$2.50")
        ann.sees(".table-facts", "Pot-Limit Omaha cash game Hand 2")
        ann.sees("#secrecy", "Open cards")
        for words in ("gets four cards", "blinds of $1.25/$2.50", "Everybody sees every hand"):
            ann.sees("#rules-text", words)
