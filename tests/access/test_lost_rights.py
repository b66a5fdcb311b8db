"""A socket that stays open keeps none of the rights that its guest has lost."""

import pytest

from tests.access.roles import MESSAGES
from tests.access.scenes import Scene
from tests.access.test_messages import message_of

pytestmark = pytest.mark.long


def check_is_refused_like_a_watcher(scene, line):
    scene.values.setdefault("request", 1)  # only a host is told that nobody has asked
    rows = [row for row in MESSAGES if row["watcher"] != "ok"]
    before = scene.cast.stored()
    found = {row["message"]: line.refusal(**message_of(row, scene)) for row in rows}
    assert found == {row["message"]: row["watcher"] for row in rows}
    assert scene.cast.stored() == before


def check_is_shut_out(scene, role):
    """From now on, of a table that forbids watchers."""
    line = scene.line(role)
    line.say("ping")
    line.heard.clear()
    scene.rival.do("chat", text="Has that one gone?")
    view = line.view()
    assert (view["you"], view["is_host"], view["events"]) == (None, False, [])
    assert (view["table"]["seats"], line.cards_heard()) == ([], set())
    answer = scene.cast.request(role, "GET", f"/api/tables/{scene.id}/games/")
    assert answer.json()["code"] == "no_watchers"


def test_after_its_seat_has_moved_to_another_device(cast):
    with Scene(cast, "linked", watchers=False) as scene:
        scene.host.do("hand_over", seat=1)  # so there is the most to lose
        new_device = scene.line("watcher")
        new_device.do("claim_seat", token=scene.values["link"])

        check_is_refused_like_a_watcher(scene, scene.player)
        assert scene.player.refusal("claim_seat", token=scene.values["link"]) == "bad_link"
        check_is_shut_out(scene, "player")
        new_device.act("call")
        new_device.do("pause")


def test_after_its_player_was_removed(cast):
    with Scene(cast, "between", watchers=False) as scene:
        link = scene.player.link()
        scene.host.do("remove", seat=1)

        check_is_refused_like_a_watcher(scene, scene.player)
        assert scene.player.refusal("sit") == "removed"
        assert scene.player.refusal("claim_seat", token=scene.rival.link()) == "removed"
        assert scene.line("watcher").refusal("claim_seat", token=link) == "bad_link"
        check_is_shut_out(scene, "player")
        scene.host.do("readmit")
        scene.player.do("sit")


def test_while_its_removed_player_still_holds_cards(cast):
    with Scene(cast, "linked") as scene:
        scene.host.do("remove", seat=1)

        before = cast.stored()
        for type in ("come_back", "sit_out", "top_up", "rebuy", "seat_link"):
            assert scene.player.refusal(type) == "wrong_seat", type
        assert scene.player.refusal("act", turn=scene.values["turn"], action="call")
        assert scene.player.refusal("chat", text="Nobody can mute me now") == "removed"
        other_device = scene.line("watcher")
        assert other_device.refusal("claim_seat", token=scene.values["link"]) == "wrong_seat"
        assert cast.stored() == before


def test_after_the_hosts_role_was_handed_over(cast):
    with Scene(cast, "turn", watchers=False) as scene:
        scene.host.do("hand_over", seat=1)

        check_is_refused_like_a_watcher(scene, scene.host)
        check_is_shut_out(scene, "host")
        scene.player.do("pause")


def test_after_watchers_were_shut_out(cast):
    with Scene(cast, "turn") as scene:
        assert scene.line("watcher").view()["table"]["seats"]
        scene.host.do("watchers", on=False)

        check_is_shut_out(scene, "watcher")
