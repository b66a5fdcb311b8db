"""What a player's devices are held to, on one server or on two."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest
from websockets import ConnectionClosed

from tests.support.faults import fold, players_turn
from tests.support.site import PATIENCE, csrf_token

RACERS = 8


def code_of(site, guest):
    return site.http.post("/api/players/devices/", headers=guest).json()["code"]


def check_one_racer_gets_the_code(*sites):
    code, start = code_of(sites[0], sites[0].guest()), Barrier(RACERS)

    def race(number):
        start.wait()
        return sites[number % len(sites)].http.post("/api/players/", json={"code": code})

    with ThreadPoolExecutor(RACERS) as racers:
        statuses = sorted(answer.status_code for answer in racers.map(race, range(RACERS)))
    assert statuses == [201] + [403] * (RACERS - 1)
    assert all(code not in site.output for site in sites)


def check_a_dropped_device_is_shut_out(site, other):
    """A token plays on `site`. A second token on `site` is dropped by a browser on `other`."""
    with (
        players_turn(site, turn_seconds=600) as (first, update),
        httpx.Client(base_url=other.url, trust_env=False, timeout=PATIENCE) as browser,
    ):
        added = other.http.post("/api/players/", json={"code": code_of(site, first.guest)})
        token = {"Authorization": f"Bearer {added.json()['token']}"}
        [(device, player)] = site.query(
            "select id, player_id from games_device order by id desc limit 1"
        )
        browser.get("/link/")
        browser.headers["X-CSRFToken"] = csrf_token(browser.cookies)
        browser.post("/link/", data={"code": code_of(site, first.guest)})
        browser.post("/link/confirm/", data={"player": player})

        with site.socket(first.table_id, token) as second:
            assert second.next_of("update")["you"] == update["you"]
            assert browser.post(f"/me/devices/{device}/drop/").status_code == 302
            assert second.next_of("error")["code"] == "bad_token"
            with pytest.raises(ConnectionClosed) as closed:
                second.receive()
        assert closed.value.rcvd.code == 4401
        assert site.http.get(f"/api/tables/{first.table_id}/", headers=token).status_code == 401
        fold(first, update)
        assert first.until_finished()[-1]["you"]["seat"] == update["you"]["seat"]
