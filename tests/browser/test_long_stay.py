import pytest
from playwright.sync_api import expect

from tests.browser.timing import BY_HAND

STEPS_A_GAME = 7  # for two bots who never fold
FULL_AFTER = 13  # games: by then the history's page and the announcer's log are full


@pytest.mark.long
def test_the_page_does_not_grow_with_the_games_that_it_has_drawn(server, visit):
    host, watcher = server.guest(), visit(server)
    settings = {"n_player": 2, "n_games": None, "money": 1000, "threshold": 9, "pace": BY_HAND}
    table_id = server.table(host, **settings)
    watcher.page.goto(f"/tables/{table_id}/")
    watcher.sees("#status", "Waiting")
    # The chart's marks come and go with its scale.
    elements = watcher.page.locator("*:not(#money-chart *)")

    def count_at_deal_of(game, steps):
        for _ in range(steps - 1):
            hosting.send("step")
        watcher.sees("#announcer", f"Game {game - 1}:")
        watcher.sees("#panel-game", "Result")  # so the pot's chips have flown
        hosting.send("step")
        watcher.sees("#progress", f"Game {game}")
        watcher.open_history()
        watcher.sees(".past-game >> nth=0", f"Game {game - 1}")
        watcher.press("This game")
        expect(watcher.page.locator(".is-flying")).to_have_count(0)
        return elements.count()

    watcher.open_tab("Settle up")
    expect(watcher.page.locator(".ledger-entry")).to_have_count(2)
    watcher.open_tab("Games")
    with server.socket(table_id, host) as hosting:
        hosting.send("start")
        before = count_at_deal_of(FULL_AFTER + 1, 1 + FULL_AFTER * STEPS_A_GAME)
        assert count_at_deal_of(FULL_AFTER + 4, 3 * STEPS_A_GAME) == before
