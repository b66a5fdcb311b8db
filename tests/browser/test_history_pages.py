"""An evening in cents with every option, read back on the smallest phone."""

import pytest

from tests.browser.checks import assert_accessible, at_each_size

pytestmark = pytest.mark.long

EVENING = {
    **{"rotation": ["holdem", "omaha_hi_lo"], "small_blind": 0.25, "money": 1234.5, "pace": 0},
    **{"bomb_pot_every": 2, "double_board": True, "run_twice": "always", "rebuys": True},
    **{"n_player": 3, "n_games": 4, "strategies": ["caller"] * 3},
}
FIND_SPILLS = """() => {
  const {scrollWidth, clientWidth} = document.documentElement;  // innerWidth grows on a phone
  const found = scrollWidth > clientWidth ? ["scrolls sideways"] : [];
  for (const each of document.querySelectorAll(".stat, .box, .row-link, .tabs, .sections a")) {
    if (each.scrollWidth > each.clientWidth + 1) found.push(`${each.innerText} spills`);
  }
  return found;
}"""


def play_an_evening(server):
    host = server.guest()
    table_id = server.table(host, **EVENING)
    with server.socket(table_id, host) as socket:
        socket.send("start")
        socket.until_finished()
    return f"/tables/{table_id}/"


@pytest.mark.exhaustive
def test_the_history_pages_fit_the_smallest_phone(server, visit):
    at, reader = play_an_evening(server), visit(server)
    page = reader.page

    def check():
        assert at_each_size(page, FIND_SPILLS, [(320, 568)]) == {}
        assert_accessible(page)

    page.goto(f"{at}games/")
    reader.sees("#download", "PHH leaves out")
    assert page.locator(".two-boards").count() == 2
    check()
    page.goto(f"{at}standings/")
    page.locator(".player-line").first.click()
    reader.sees("main", "Mixed games")
    check()
    reader.log_in_to_admin()
    check()
