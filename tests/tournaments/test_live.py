"""A tournament's socket and `pokersite connect`, on a real server."""

import re

import pytest

from tests.support.connected import Classroom
from tests.support.site import Socket, wait_until


def make(server, host, **choices):
    return server.http.post("/api/tournaments/", json=choices, headers=host).json()["id"]


def until(socket, condition):
    while not condition(update := socket.next_of("update")):
        pass
    return update


def test_the_socket_takes_commands_and_gives_each_viewer_their_own_view(server):
    host, ann = server.guest(), server.guest("Ann")
    made = make(server, host, bots=120)
    with (
        server.tournament_socket(made, host) as hosting,
        server.tournament_socket(made, ann) as playing,
    ):
        first = hosting.next_of("update")
        assert (first["is_host"], first["n_players"], len(first["players"])) == (True, 120, 100)
        playing.send("enter", id=1)
        assert playing.next_of("done")["id"] == 1
        playing.send("chat", text="<b>Hello</b>")
        for message, code in (("start", "not_host"), ("sit", "unknown_type")):
            playing.send(message)
            assert playing.next_of("error")["code"] == code
        seen = until(hosting, lambda view: view["chat"][-1:] and not view["chat"][-1]["notice"])
        assert (seen["chat"][-1]["text"], seen["you"]) == ("<b>Hello</b>", None)
        hosting.send("end")
        last = until(playing, lambda view: view["status"] == "finished")
        assert (last["you"]["name"], last["is_host"]) == ("Ann", False)


def test_a_brief_socket_follows_the_field_and_leaves_out_the_lists(server):
    host, ann = server.guest(), server.guest("Ann")
    made = make(server, host, bots=120)
    with Socket(server, f"/ws/tournaments/{made}/?brief=on", ann) as socket:
        assert socket.next_of("update")["you"] is None
        server.http.post(f"/api/tournaments/{made}/entries/", headers=ann)
        update = socket.next_of("update")
    assert (update["players_left"], update["you"]["rank"], "players" in update) == (121, 1, False)


def test_a_socket_to_no_tournament_is_closed(server):
    with server.tournament_socket("nosuchthing") as socket:
        assert socket.next()["code"] == "unknown_tournament"


@pytest.mark.long
def test_connected_bots_follow_their_moves_to_the_end(server, tmp_path):
    with Classroom(server, tmp_path) as room:
        levels = [[10, 20], [50, 100]]
        made = make(server, room.host, seats=2, money=100, pace=0, levels=levels, level_hands=2)
        link = f"{server.url}/tournaments/{made}/"
        bots = [room.connect("caller", "--name", name, link=link) for name in "ABC"]
        for bot in bots:
            bot.until_told("Waiting for the start")
        server.http.post(f"/api/tournaments/{made}/start/", headers=room.host)
        wait_until(lambda: all(bot.process.poll() is not None for bot in bots), "the end")
    places = [re.search(r"place (\d) of 3", bot.ends_with(0).stdout)[1] for bot in bots]
    assert sorted(places) == ["1", "2", "3"]
    assert sum("You were moved for the final table" in bot.stderr for bot in bots) == 2
    assert not any("ran out of time" in bot.stderr for bot in bots)


@pytest.mark.long
def test_a_connected_bot_stops_if_entry_closes_before_the_host_answers(server, tmp_path):
    with Classroom(server, tmp_path) as room:
        made = make(server, room.host, bots=2, pace=3600, approve_buy_ins=True)
        bot = room.connect("caller", link=f"{server.url}/tournaments/{made}/")
        bot.until_told("Waiting for the host's approval")
        server.http.post(f"/api/tournaments/{made}/start/", headers=room.host)
        assert "not approved in time" in bot.ends_with(1).stderr
