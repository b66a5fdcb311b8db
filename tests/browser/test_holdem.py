"""Hold'em as people play it."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.timing import (
    BRISK,
    BY_HAND,
    draw_every_update,
    send_orders,
    set_pace,
)
from tests.browser.visitor import DESKTOP, PHONE
from tests.support.site import CASES, wait_until

pytestmark = pytest.mark.long

NOTE_WHAT_IS_SHOWN = """() => {
  window.shown = [];
  new MutationObserver(() => {
    const text = (selector) => document.querySelector(selector).innerText.replace(/\\s+/g, " ");
    const now = [document.querySelectorAll("#board .card").length, text("#pots"), text("#detail")];
    if (String(now) !== String(shown.at(-1))) shown.push(now);
  }).observe(document.querySelector(".centre"), {subtree: true, childList: true});
}"""


@pytest.fixture
def seated(server, visit):
    """A table that Ann hosts from a phone, with a browser for each buy-in.

    It is Ann's turn, and the last of them draws every update.
    """

    def seated(*buy_ins, game="cash", **fields):
        people = [
            visit(server, DESKTOP if number == 1 else PHONE) for number in range(len(buy_ins))
        ]
        fields = {"n_player": len(buy_ins), "pace": BRISK, "turn_seconds": 600} | fields
        draw_every_update(people[-1].page)
        table_id = people[0].make_table("Friends", game=game, **fields)
        for person, name, buy_in in zip(people, ["Ann", "Ben", "Cy"], buy_ins, strict=False):
            if person is not people[0]:
                person.page.goto(f"/tables/{table_id}/")
            if buy_in:
                person.page.get_by_label("Your buy-in in dollars").fill(str(buy_in))
            person.sit(name)
        people[0].start(seats_taken=len(people))
        people[0].sees("#prompt-title", "Your turn")
        return table_id, *people

    return seated


def shove_until_one_is_broke(server, table_id, *players):
    def news(since):
        view = server.view(table_id)
        is_broke = any(seat["out_in_game"] for seat in view["table"]["seats"])
        return view["version"] > since and (view["table"]["to_act"] or is_broke) and view

    view = {"version": 0}
    while to_act := (view := wait_until(partial(news, view["version"]), "a turn"))["table"][
        "to_act"
    ]:
        players[to_act - 1].shove()
    return next(players[seat["seat"] - 1] for seat in view["table"]["seats"] if not seat["money"])


def test_a_three_way_all_in_runs_out_and_awards_the_side_pot_and_then_the_main_pot(server, seated):
    table_id, ann, ben, cy = seated(40, 100, 200, n_games=1)
    ann.shove()
    ben.shove()
    cy.page.evaluate(NOTE_WHAT_IS_SHOWN)
    cy.act("Call $98")
    expect(cy.page.locator("#final")).to_be_visible()

    shown = cy.page.evaluate("shown")
    run_out = [(cards, pots) for cards, pots, detail in shown if "showdown" in detail]
    assert run_out == [(cards, "Main $120 Side $120") for cards in (0, 3, 4, 5)]
    assert [detail.partition(" ·")[0] for _, _, detail in shown[-2:]] == ["Side pot", "Main pot"]

    (game,) = server.games(table_id)
    assert [pot["players"] for pot in game["pots"]] == [["Ben", "Cy", "Ann"], ["Ben", "Cy"]]
    for seat, player in enumerate(game["players"], start=1):
        assert cy.cards(f'[data-seat="{seat}"]') == player["cards"]
        ben.sees(f'[data-seat="{seat}"] .money', f"${player['money_after']}")
    for pot in game["pots"]:
        for winner in pot["winners"]:
            words = rf"{winner['player']}\s+{pot['name']}\s+wins \${winner['amount']}"
            ben.sees("#panel-game", re.compile(words))


@pytest.mark.exhaustive
def test_a_sit_and_go_is_played_to_its_winner_as_the_blinds_rise(server, seated):
    table_id, ann, ben = seated(None, None, game="sit_and_go", money=20, games_per_level=1)
    ben.open_rules()
    ben.sees("#levels [aria-current=true]", "$1/$2")
    ann.sees("#blinds", "Blinds $1/$2")
    ann.sees("#next-up", "Next hand: blinds $2/$4")
    ann.act("Fold")
    ben.sees("#levels [aria-current=true]", "$2/$4")

    shove_until_one_is_broke(server, table_id, ann, ben)
    expect(ann.page.locator("#final")).to_be_visible()
    winner, loser = sorted(server.view(table_id)["table"]["seats"], key=lambda seat: seat["place"])
    assert (winner["money"], loser["money"]) == (40, 0)
    for player in (ann, ben):
        player.sees("#final-title", f"{winner['name']} wins the sit-and-go")
        player.sees("#final-standings li:last-child", re.compile(rf"2\s+{loser['name']}"))


@pytest.mark.exhaustive
def test_a_choice_in_advance_is_taken_at_its_price_and_cancelled_at_another(server, seated):
    table_id, ann, ben, cy = seated(200, 200, 200)

    def actions(round_):
        taken = server.view(table_id)["table"]["rounds"][round_]["actions"]
        return [f"{each['player']} {each['action']} {each['amount']}" for each in taken]

    ben.choose_in_advance("Call $1")
    cy.choose_in_advance("Check")
    ann.act("Call $2")
    ben.sees("#detail", "Flop · your turn")
    assert actions(0)[2:] == ["Ann call 2", "Ben call 1", "Cy check 0"]

    for waiting in (cy, ann):
        waiting.sees("#detail", "Flop")
    cy.choose_in_advance("Check or fold")
    ann.choose_in_advance("Check")
    ben.preset("½ pot")
    ben.press("A big blind more")
    ben.act("Bet $5")
    ann.sees("#controls", re.compile(r"Your turn.*The bet has changed", re.DOTALL))
    assert actions(1) == ["Ben bet 5", "Cy fold 0"]

    ann.act("Call $5")
    ben.act("Fold")
    ben.sees("#prompt-line", "Checking is free")
    ben.press("Back")
    ben.page.get_by_label("Amount in dollars").first.fill("40")
    ben.act("Bet $40")
    expect(ann.page.locator(".action-words")).to_have_text(["Fold", "Call $40", "Raise to $80"])
    before = ann.cards("#scene")
    ann.page.reload()
    ann.sees("#headline", "Pot $56")
    assert ann.cards("#scene") == before
    ann.act("Call $40")

    ben.act("Fold")
    set_pace(server, table_id, BY_HAND)  # so that the result stays
    ben.press("Confirm fold")
    ben.sees("#prompt-title", "You folded")
    send_orders(ann.page, "step", "resume")
    ann.sees("#prompt-title", "You are $49 up")


@pytest.mark.exhaustive
def test_showing_topping_up_and_rebuying_on_a_phone(server, seated):
    table_id, ann, ben = seated(200, 50)
    set_pace(server, table_id, BY_HAND)  # so that the offer to show stays
    ann.act("Fold")
    ann.sees("#prompt-title", "You folded")
    send_orders(ann.page, "step", "resume")
    ben.press("Show your cards")
    expect(ann.page.locator('[data-seat="2"] .is-face-down')).to_have_count(0)

    set_pace(server, table_id, BRISK)
    send_orders(ann.page, "pause", "resume")
    ben.sees("#prompt-title", "Your turn")
    ann.press("Menu")
    ann.open_tab("Table")
    ann.press("Top up")
    assert_fits_phones(ann.page)
    assert_accessible(ann.page)
    ann.confirm("Top up")
    ann.press("Menu")
    ben.shove()
    expect(ann.page.locator(".action")).to_have_count(2)
    ann.act("Fold")
    ben.open_tab("Settle up")
    ben.sees("#ledger", re.compile(r"Ann\s+\$3\s+Topped up · hand 2"))

    loser = shove_until_one_is_broke(server, table_id, ann, ben)
    loser.press("Rebuy")
    loser.page.get_by_role("dialog").get_by_label("Amount in dollars").fill("77")
    loser.page.keyboard.press("Enter")
    ben.sees("#ledger", re.compile(r"\$77\s+Rebought · hand \d+"))


@pytest.mark.exhaustive
def test_every_state_of_the_controls_fits_phones_and_is_accessible(server, seated, visit):
    table_id, ann, _, cy = seated(
        200, 200, 200, n_player=4, max_buy_in=5000, money=2000, small_blind=5
    )
    late = visit(server, PHONE)
    late.page.goto(f"/tables/{table_id}/")

    def check(visitor, words):
        visitor.sees("#controls", words)
        wait_until(
            lambda: not visitor.page.locator(".controls [aria-disabled=true]:visible").count(),
            "calm",
        )
        assert_fits_phones(visitor.page)
        assert_accessible(visitor.page)

    check(late, "buy in for $200 to $5,000")
    late.sit("Di")
    late.press("Post and play now")
    late.sees("#prompt-line", "You post a big blind")
    late.press("Wait for the big blind")
    check(late, "You play when the big blind reaches you")
    check(cy, "Check or fold")
    check(ann, "Raise to $20")
    ann.preset("All-in")
    ann.act("All-in")
    check(ann, "Confirm $200")


@pytest.mark.exhaustive
def test_an_uploaded_hand_is_read_in_the_admin_and_in_its_history(site, visit):
    site.serve("--no-demo")
    admin = visit(site, PHONE)
    admin.log_in_to_admin()
    admin.page.get_by_role("link", name="Import hands").click()
    files = [CASES / "legal" / "side-pot.phh", CASES / "illegal" / "min-raise.phh"]
    admin.page.get_by_label("Files, up to").set_input_files(files)
    admin.press("Import")
    admin.sees(".findings", "the minimum raise is to 60")
    assert_accessible(admin.page)

    admin.page.goto("/")
    admin.page.get_by_role("link", name="side-pot.phh and 1 more").click()
    admin.sees(
        ".game-line", re.compile(r"Player 1 \$200.*Player 3 \$180.*Pot \$380", re.DOTALL)
    ).click()
    admin.sees("#log", re.compile(r"Player 1\s+side pot\s+wins \$200"))
    assert_fits_phones(admin.page)
    assert_accessible(admin.page)
