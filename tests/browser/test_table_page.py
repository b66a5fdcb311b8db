import json

import pytest
from playwright.sync_api import expect

from tests.browser.timing import (
    BRISK,
    BY_HAND,
    draw_every_update,
)
from tests.browser.visitor import PHONE
from tests.support.site import CASES

RECORD_CAPTIONS = """() => {
  window.captions = [];
  const caption = document.querySelector(".caption");
  new MutationObserver(() => captions.push(caption.innerText))
    .observe(caption, {subtree: true, childList: true});
}"""


def test_a_table_plays_live_to_its_winner_and_is_then_in_the_admin(server, visit):
    host = visit(server)
    table_id = host.make_table(n_player=3, n_games=1, pace=BY_HAND, name="Friday night")
    host.page.evaluate("window.wasNeverReloaded = true")

    host.step(4)
    host.sees("#detail", "Round 1 · everybody has acted")
    first_board = host.cards("#board")
    host.step(4)
    host.sees("#detail", "Round 2 · everybody has acted")
    bets = host.page.locator(".seat .move").all_inner_texts()
    host.step()
    host.sees("#panel-game", "Result")

    (game,) = server.games(table_id)
    winners = [player for player in game["players"] if player["name"] in game["winners"]]
    assert (first_board, host.cards("#board")) == (game["board"][:3], game["board"])
    assert bets == [f"${action['amount']}" for action in game["rounds"][1]["actions"]]
    host.sees("#detail", winners[0]["hand"].capitalize())
    host.sees("#headline", f"{winners[0]['name']} wins" if len(winners) == 1 else "share")
    lit = host.page.locator("#scene .is-best").evaluate_all("all => all.map(c => c.dataset.card)")
    assert set(lit) == {card for winner in winners for card in winner["best_five"]}
    for player in game["players"]:
        seat = f'[data-seat="{player["seat"]}"]'
        assert host.cards(seat) == player["cards"]
        expect(host.page.locator(f"{seat} .money")).to_have_text(f"${player['money_after']}")
        host.sees(f"{seat} .tag", f"Rank {player['rank']}")
    assert host.page.evaluate("window.wasNeverReloaded")

    host.log_in_to_admin()
    host.page.get_by_role("link", name="Tables").click()
    host.page.get_by_role("link", name="Friday night").click()
    host.page.get_by_role("link", name="Game 1").click()
    host.sees(".outcome", winners[0]["hand"].capitalize())
    expect(host.page.locator(".outcome .card")).to_have_count(5)
    host.page.get_by_role("link", name="Round 2").click()
    expect(host.page.locator("tbody tr")).to_have_count(3)


@pytest.mark.long
def test_both_rounds_and_the_result_arrive_by_themselves_and_cards_and_chips_move(server, visit):
    host = server.guest()
    table_id = server.table(host, n_player=5, n_games=1, threshold=9, pace=BRISK)
    watcher = visit(server, PHONE)
    draw_every_update(watcher.page)
    watcher.page.add_init_script("""
        const animate = Element.prototype.animate;
        window.moved = [];
        Element.prototype.animate = function (...all) {
          moved.push(this.classList[0]);
          return animate.apply(this, all);
        };""")
    watcher.page.goto(f"/tables/{table_id}/")
    watcher.sees("#status", "Waiting")
    watcher.page.evaluate(RECORD_CAPTIONS)
    with server.socket(table_id, host) as hosting:
        hosting.send("start")
        expect(watcher.page.locator("#final")).to_be_visible()

    captions = " ".join(watcher.page.evaluate("captions"))
    players = server.games(table_id)[0]["players"]
    shown = max(captions.find(player["hand"].capitalize()) for player in players)
    assert 0 < captions.find("Round 1") < captions.find("Round 2") < shown
    assert {"card", "chip"} <= set(watcher.page.evaluate("moved"))


@pytest.mark.long
def test_the_host_pauses_and_changes_the_speed_and_a_watcher_only_sees_it(server, visit):
    host, watcher = visit(server), visit(server, PHONE)
    table_id = host.make_table(pace=BY_HAND)
    watcher.page.goto(host.page.url)
    host.press("Pause")
    watcher.sees("#controls", "The table is paused")
    host.sees("#status", "Paused")
    host.press("Speed 1\N{MULTIPLICATION SIGN}")
    host.sees("#speed", "Speed 2")
    host.press("Resume")
    watcher.sees("#status", "Live")
    assert server.view(table_id)["table"]["speed"] == 2
    expect(watcher.page.locator("#controls button:visible")).to_have_count(0)


@pytest.mark.long
def test_a_page_opened_in_mid_game_shows_the_present_before_its_socket_says_anything(server, visit):
    host, late = visit(server), visit(server)
    host.make_table(n_player=3, pace=BY_HAND)
    host.step(6)
    host.sees("#detail", "Round 2 · Player 2 to act")
    late.page.route_web_socket("**/ws/**", lambda socket: None)
    late.page.goto(host.page.url)
    expect(late.page.locator(".equity:visible")).to_have_count(3)
    expect(host.page.locator(".equity")).to_have_text(
        late.page.locator(".equity").all_inner_texts()
    )
    for part in ("#scene", "#panel-game"):
        expect(late.page.locator(part)).to_have_text(host.page.locator(part).text_content())


@pytest.mark.long
def test_hidden_cards_lie_face_down_until_the_showdown(server, visit):
    host, watcher = server.guest(), visit(server)
    table_id = server.table(host, n_player=3, bots=2, threshold=9, pace=BY_HAND)
    watcher.page.goto(f"/tables/{table_id}/")
    with server.socket(table_id, host) as hosting:
        for command in ["start"] + ["step"] * 6:
            hosting.send(command)
        watcher.sees("#detail", "Round 2 · everybody has acted")
        assert watcher.cards("#seats") == [""] * 4
        assert "rank" not in watcher.page.locator("#panel-game").inner_text()
        hosting.send("step")
        expect(watcher.page.locator("#seats [data-suit]")).to_have_count(4)


@pytest.mark.exhaustive
def test_a_finished_table_has_standings_history_rules_and_another_like_it(server, visit):
    host = visit(server)
    table_id = host.make_table(n_player=4, n_games=14, money=500, pace=0)
    seats = host.page.locator("#final .standing")
    expect(seats).to_have_count(4)
    money = sorted(
        (seat["money"] for seat in server.view(table_id)["table"]["seats"]), reverse=True
    )
    assert seats.locator("[data-slot=money]").all_inner_texts() == [
        f"stack ${each}" for each in money
    ]

    host.open_history()
    expect(host.page.locator(".past-game")).to_have_count(12)
    host.press("Older")
    expect(host.page.locator(".past-game summary .eyebrow")).to_have_text(["Game 2", "Game 1"])
    host.page.locator(".past-game summary").first.click()
    host.sees(".past-game[open]", "Round 2")
    host.open_rules()
    host.sees("#panel-rules", "Players start with $500")

    host.press("Last game")
    expect(host.page.locator("#final")).to_be_hidden()
    host.press("Final standings")
    host.press("Play again")
    host.page.wait_for_url(lambda url: table_id not in url and "again" not in url)
    host.sees("#final", "After game 14 of 14")


@pytest.mark.long
def test_names_full_of_html_are_shown_as_typed(server, visit):
    name = '<img src=x onerror="alert(1)"></script>'
    script = (CASES / "worked-example.jsonl").read_text().replace('"Player 1"', json.dumps(name))
    saved = server.run("play", "--script", "-", stdin=script).stderr
    visitor = visit(server)
    visitor.page.goto(saved.split()[-1])
    for part in ("#seats", "#panel-game", "#final"):
        visitor.sees(part, name)
    visitor.sees("#headline", "<img src=x oner…")
    visitor.open_history()
    visitor.sees("#history-games", name)
    for tab, part in [
        ("Table", "#players"),
        ("Settle up", "#ledger"),
    ]:
        visitor.open_tab(tab)
        visitor.sees(part, name)
    visitor.sees("#panel-rules", "come from a script")
    expect(visitor.page.locator("img[src=x]")).to_have_count(0)
