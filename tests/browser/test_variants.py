"""Replays of the variants with more than two hole cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import PHONE_SIZES, assert_accessible, assert_fits_phones, at_each_size
from tests.browser.test_layout import assert_readable

pytestmark = pytest.mark.long

SIZES = [*PHONE_SIZES, (1280, 800)]

FIND_HIDDEN_CARDS_AND_WORDS = """() => {
  const found = [];
  for (const card of document.querySelectorAll(".seat .card, #log .card")) {
    const box = card.getBoundingClientRect();
    const next = card.nextElementSibling?.getBoundingClientRect();
    const room = card.closest(".log-hand, .log-part, .stage").getBoundingClientRect();
    if (next?.top < box.bottom && next.left < box.right) found.push(`${card.ariaLabel} is covered`);
    const isInside = box.left > room.left - 1 && box.right < room.right + 1;
    if (!isInside) found.push(`${card.ariaLabel} is cut`);
  }
  for (const words of document.querySelectorAll(".replay-facts, #headline, #detail, .tag")) {
    if (words.scrollWidth > words.clientWidth) found.push(`${words.innerText} is cut`);
  }
  return found;
}"""


def replay_of(server, rules, n_player):
    code = f"from tests.browser.stored_games import store; store({rules!r}, {n_player})"
    stored = server.run("shell", "--verbosity", "0", "--command", code)
    assert stored.returncode == 0, stored.stderr
    return stored.stdout.strip()


TABLES = [
    pytest.param(rules, hole_cards, n, marks=() if n == most else pytest.mark.exhaustive)
    for rules, hole_cards, most in [("omaha5", 5, 9), ("omaha_hi_lo", 4, 10)]
    for n in range(2, most + 1)
]


@pytest.mark.parametrize(("rules", "hole_cards", "n_player"), TABLES)
@pytest.mark.exhaustive
def test_no_card_is_covered_or_cut(server, visit, rules, hole_cards, n_player):
    """With every bet on the felt, and at the showdown."""
    reader = visit(server, reduced_motion="reduce")
    page, replay = reader.page, replay_of(server, rules, n_player)
    for anchor, words in [(f"action-{n_player + 2}", "checks"), ("result", "$")]:
        page.goto(f"{replay}#{anchor}")
        reader.sees("#said", words)
        assert [len(reader.cards(f'[data-seat="{n + 1}"]')) for n in range(n_player)] == [
            hole_cards
        ] * n_player
        expect(page.locator(".log-hand .card")).to_have_count(hole_cards * n_player)
        assert at_each_size(page, FIND_HIDDEN_CARDS_AND_WORDS, SIZES) == {}
        assert_readable(page)


def test_a_hi_lo_split_says_who_won_each_half_and_with_what(server, visit):
    reader = visit(server, {"viewport": {"width": 360, "height": 640}}, reduced_motion="reduce")
    page, replay = reader.page, replay_of(server, "omaha_hi_lo", 3)
    page.goto(f"{replay}#result")
    expect(reader.sees(".replay-facts", "Pot-Limit Omaha Hi-Lo")).to_be_in_viewport(ratio=1)
    reader.sees("#detail", "Low · 8-4-3-2-A")
    reader.sees("#headline", "Player 1 wins $3")
    expect(page.locator(".seat .low")).to_have_text(["8-4-3-2-A", "", "8-7-4-3-A"])
    assert reader.lit_cards(".seat") == {"Ah", "2d"}
    reader.press("A step back")
    reader.sees("#detail", "High · three of a kind, kings")
    assert reader.lit_cards(".seat") == {"Ks", "Kh"}
    assert_fits_phones(page)
    assert_accessible(page)

    def check_log(selector):
        rows = [" ".join(row.split()) for row in page.locator(selector).all_inner_texts()]
        assert {"Player 2 pot, high wins $3", "Player 1 pot, low wins $3"} <= set(rows)
        assert "Player 1 A 2 J J one pair, jacks; 8-4-3-2-A low +$1" in rows

    check_log("#log .log-row")
    page.goto(replay.removesuffix("1/"))
    reader.sees(".game-outcome", "(low, 8-4-3-2-A low)")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(replay.removesuffix("games/1/"))
    check_log("#panel-game .log-row")
    reader.open_rules()
    for words in ("gets four cards", "The maximum is the size of the pot", "the best low"):
        reader.sees("#panel-rules", words)
