"""One evening in Safari's engine and in Firefox. Its screenshots stay in the test's folder."""

from contextlib import ExitStack

import pytest
from selenium.webdriver import Keys

from tests.browser.crowd import NAMES
from tests.browser.other_browsers import firefox, webkit
from tests.browser.test_layout import FIND_FAULTS
from tests.browser.timing import set_pace, turns_at

pytestmark = pytest.mark.exhaustive

PHONE, SIZES = (375, 553), [(1280, 800), (667, 331), (320, 568)]

_CONTROLS_OUT_OF_SIGHT = """() => [...document.querySelectorAll(".controls :is(button, input)")]
  .filter((each) => {
    const {right, bottom} = each.getBoundingClientRect();
    return right > innerWidth || bottom > innerHeight;
  }).map((each) => each.outerHTML)"""


@pytest.mark.parametrize("browser", [webkit, firefox], ids=["webkit", "firefox"])
def test_an_evening_from_the_front_door_to_the_settle_up(server, browser, tmp_path):
    with browser(tmp_path) as ann, ExitStack() as stack:
        faults = {}

        def look(name):
            ann.save_screenshot(tmp_path / f"{name}.png")

        def measure(name):
            for size in (*SIZES, PHONE):
                ann.resize(*size)
                look(f"{name}-{size[0]}")
                if found := ann.run(FIND_FAULTS) + ann.run(_CONTROLS_OUT_OF_SIGHT):
                    faults[name, size] = found

        stack.callback(look, "last")
        ann.driver.get(server.url)
        ann.resize(*PHONE)
        look("lobby")
        ann.press("Host a game")
        ann.type("[name=small_blind]", "25c")
        ann.type("[name=n_player]", "6")
        ann.choose("rules", "omaha_hi_lo")
        look("form")
        ann.press("Home-game options")
        ann.type("[name=bomb_pot_every]", "1")
        ann.press("Double board")
        look("options")
        ann.press("Clock and length")
        ann.type("[name=turn_seconds]", "600")
        ann.press("Create table")
        ann.type("#name", "Ann" + Keys.ENTER)
        ann.sees(".is-own", "$50")
        ann.keep_errors()

        table_id, friends = ann.driver.current_url.split("/")[-2], []
        set_pace(server, table_id, 0.05)
        for name in NAMES[1:6]:
            friends.append(stack.enter_context(server.socket(table_id, server.guest())))
            friends[-1].send("sit", name=name, id=1)
            friends[-1].next_of("done")
        ann.sees("#detail", "6 of 6")  # Start moves when the last seat is taken
        ann.press("Start")
        ann.sees("#detail", "Flop")
        ann.press(selector="#open-menu")
        ann.press("Change the settings")
        assert ann.sees("#setting-small_blind") == ann.driver.switch_to.active_element
        look("settings")
        ann.press("Cancel")
        ann.press("End after this hand")
        ann.press("End it")
        ann.sees("button", "Keep playing")
        look("menu")
        ann.press(selector="#open-menu")

        turns = {friend: turns_at(friend) for friend in friends}

        def friends_act(action, who):
            for friend in who:
                friend.send("act", turn=next(turns[friend])["turn"], action=action)

        friends_act("check", friends)  # Ann has the button
        ann.sees(".action", "Check")
        measure("turn")
        ann.type("#amount", "2,75")
        ann.press("$2.75", ".action")
        friends_act("fold", friends[:-1])
        friends_act("call", friends[-1:])
        for _ in ("turn", "river"):
            friends_act("check", friends[-1:])
            ann.press("Check", ".action")

        ann.sees("#final .payments", "pays")
        look("final")
        ann.press("Last hand")
        measure("showdown")
        assert ann.run("() => errors") == []

        ann.driver.get(f"{server.url}/tables/{table_id}/games/1/#result")
        ann.sees("#said", "$")
        measure("replay")
        assert faults == {}
