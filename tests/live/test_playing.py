"""Programs play over real sockets."""

import httpx
import pytest

from tests.support.site import PATIENCE, session_cookie, wait_until


def own_turn(socket):
    while not (you := socket.next()["you"])["turn"]:
        pass
    return you


def test_a_program_sits_and_plays_a_table_with_bots_to_its_end(server):
    program = server.guest("Robo")
    table_id = server.table(program, n_player=3, bots=2, n_games=3, pace=0)
    with server.socket(table_id, program) as socket:
        assert socket.next()["you"] is None
        assert socket.ask("sit")["you"]["seat"] == 1
        socket.send("start")
        taken = None  # after a stall, the open turn comes again with a new clock
        while (update := socket.next())["table"]["status"] != "finished":
            table, you = update["table"], update["you"]
            assert table["pot"] + sum(seat["money"] for seat in table["seats"]) == 30
            if you["turn"] not in (None, taken):
                taken = you["turn"]
                socket.send("act", turn=taken, action="fold")

    own = server.http.get(f"/api/tables/{table_id}/games/", headers=program)
    assert "no-store" in own.headers["Cache-Control"]
    assert [len(game["players"][0]["cards"]) for game in own.json()["games"]] == [2, 2, 2]
    assert [game["players"][0]["cards"] for game in server.games(table_id)] == [None] * 3


def test_two_tabs_stay_in_step_and_act_once_between_them(server):
    ann = server.guest("Ann")
    table_id = server.table(ann, n_player=2, bots=1, threshold=9, pace=0)
    with server.socket(table_id, ann) as one, server.socket(table_id, ann) as other:
        one.next(), other.next()
        assert one.ask("sit") == other.next()
        assert other.ask("sit")["code"] == "already_seated"
        one.send("start")
        you = own_turn(one)
        assert own_turn(other) == you
        for tab in (one, other, one):
            tab.send("act", turn=you["turn"], action="bet", amount=1)

        def refusals_until_pong(tab):
            tab.send("ping")
            return [each for each in iter(lambda: tab.next()["type"], "pong") if each == "error"]

        assert len(refusals_until_pong(one) + refusals_until_pong(other)) == 2
    assert server.view(table_id)["table"]["seats"][0]["money"] == 9


def test_the_server_folds_for_a_player_whose_socket_has_gone(server):
    ann = server.guest("Ann")
    table_id = server.table(ann, n_player=2, bots=1, pace=0, turn_seconds=1, time_bank=0, n_games=1)
    with server.socket(table_id, ann) as socket:
        socket.send("sit")
        socket.send("start")
        socket.until(lambda table: table["clock"])
    (game,) = wait_until(lambda: server.games(table_id), "the time-out")
    assert game["rounds"][0]["actions"][0]["action"] == "fold"


@pytest.mark.long
def test_a_seat_its_cards_and_its_decision_outlast_a_killed_server(site):
    site.serve("--no-demo")
    ann = site.guest("Ann")
    table_id = site.table(ann, n_player=2, bots=1, pace=0, turn_seconds=600)
    with site.socket(table_id, ann) as socket:
        socket.next()
        socket.send("sit")
        socket.send("start")
        you = own_turn(socket)
        site.kill()
    site.serve("--no-demo")
    with site.socket(table_id, ann) as socket:
        assert socket.next()["you"] == you
        socket.send("act", turn=you["turn"], action="bet", amount=1)
        assert socket.until(lambda table: table["pot"])[-1]["table"]["pot"] == 1


def test_opening_the_page_is_all_that_a_browser_needs_to_sit(server):
    table_id = server.table(server.guest(), bots=0)
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as browser:
        browser.get(f"/tables/{table_id}/")
        cookie = {"Cookie": session_cookie(browser.cookies)}
        with server.socket(table_id, cookie | {"Origin": "http://other.example"}) as socket:
            socket.next()
            assert socket.ask("sit", name="Ann")["code"] == "unauthorized"
        with server.socket(table_id, cookie | {"Origin": server.url}) as socket:
            socket.next()
            assert socket.ask("sit", name="Ann")["you"]["seat"] == 1
        assert browser.get(f"/api/tables/{table_id}/").json()["you"]["seat"] == 1
        assert 'value="Ann"' in browser.get(f"/tables/{server.table(server.guest())}/").text


def test_a_seats_link_goes_to_the_one_socket_that_asked(server):
    ann, tablet = server.guest("Ann"), server.guest("Tablet")
    table_id = server.table(ann, bots=0)
    with server.socket(table_id, ann) as old, server.socket(table_id, tablet) as new:
        old.next(), new.next()
        old.ask("sit"), new.next()
        link = old.ask("seat_link")
        assert link["url"] == f"{server.url}/tables/{table_id}/#seat={link['token']}"
        assert new.ask("claim_seat", token=link["token"])["you"]["seat"] == 1
        assert old.next()["you"] is None
