import asyncio
import json

import httpx
import pytest
from django.utils.html import escape
from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPChannel

from games import limits
from pokersite.server.daphne_internals.http import waiting_for_reader
from tests.support.tables import finished_table


class Request:
    def __init__(self):
        self.channel = HTTPChannel()
        self.channel.timeOut = None
        self.channel.makeConnection(StringTransport())

    async def write_more_than_fits(self):
        async with waiting_for_reader(self):
            self.channel.pauseProducing()  # as a connection does when its buffer is full


def test_a_write_waits_until_the_reader_has_caught_up():
    async def write_and_catch_up(request):
        writing = asyncio.create_task(request.write_more_than_fits())
        for _ in range(10):
            await asyncio.sleep(0)
        assert not writing.done()
        request.channel.resumeProducing()
        await writing

    asyncio.run(write_and_catch_up(request := Request()))
    assert not request.channel.transport.disconnecting


def test_a_reader_who_never_catches_up_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "STALLED_DOWNLOAD_SECONDS", 0)
    asyncio.run((request := Request()).write_more_than_fits())
    assert request.channel.transport.disconnecting


def test_the_server_sends_an_export_whole_and_in_chunks(server):
    table_id = played(server, 150)
    response = server.http.get(f"/api/tables/{table_id}/export/?format=json")
    assert response.headers["Transfer-Encoding"] == "chunked"
    assert [json.loads(line)["number"] for line in response.iter_lines()] == list(range(1, 151))


def played(site, n_games):
    return site.run("play", 6, n_games, "--money", 10**6).stderr.split("/")[-2]


@pytest.mark.long
def test_a_download_that_fails_midway_is_cut_off_and_the_server_goes_on_tidying(site):
    site.serve("--no-demo")
    url = f"/api/tables/{played(site, 150)}/export/?format=json"
    last_game = "(select max(id) from games_game)"
    site.query(f"update games_hand set cards = 'nonsense' where game_id = {last_game}")
    for _ in range(2):  # it is Daphne's clean-up loop that cuts it off
        with site.http.stream("GET", url) as response:
            assert response.status_code == 200
            with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
                response.read()
    assert site.output.count("Exception inside application") == 2
    assert site.http.get(f"{url}&game=150").status_code == 500


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("format=phh", 400, "wrong_format"),
        ("format=json&game=99", 404, "unknown_game"),
        ("format=<b>", 400, "invalid"),
        ("", 400, "invalid"),
    ],
)
def test_a_download_that_cannot_be_made_is_a_page_for_a_browser_and_json_for_a_program(
    client, query, status, cause
):
    table = finished_table(n_games=1, n_player=2).row
    url = f"/api/tables/{table.pk}/export/?{query}"
    refusal = client.get(url, headers={"Accept": "*/*"})
    assert (refusal.status_code, refusal.json()["code"]) == (status, cause)
    page = client.get(url, headers={"Accept": "text/html,application/xml;q=0.9,*/*;q=0.8"})
    assert (page.status_code, page["Content-Type"]) == (status, "text/html; charset=utf-8")
    assert escape(refusal.json()["message"][1:]) in page.text
    assert f'href="/tables/{table.pk}/"' in page.text
