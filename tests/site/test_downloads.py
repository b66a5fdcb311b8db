import asyncio
import json

from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPChannel

from games import limits
from pokersite import daphne_internals


class Request:
    def __init__(self):
        self.channel = HTTPChannel()
        self.channel.timeOut = None
        self.channel.makeConnection(StringTransport())

    async def write_more_than_fits(self):
        async with daphne_internals.waiting_for_reader(self):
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
    saved = server.run("play", 6, 150, "--money", 10**6)
    table_id = saved.stderr.split("/")[-2]
    response = server.http.get(f"/api/tables/{table_id}/export/?format=json")
    assert response.headers["Transfer-Encoding"] == "chunked"
    assert [json.loads(line)["number"] for line in response.iter_lines()] == list(range(1, 151))
