import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from games.bots.remote.address import address_of
from games.bots.remote.client import Api, TableSocket
from games.bots.remote.errors import RemoteError
from tests.support.site import free_port


@pytest.mark.parametrize(
    ("link", "socket"),
    [
        ("http://127.0.0.1:8000/tables/a1/", "ws://127.0.0.1:8000"),
        (" HTTPS://Poker.Example/tables/a1\n", "wss://poker.example"),
        ("https://poker.example/tables/a1?from=mail#seat=x", "wss://poker.example"),
        ("https://poker.example/tables/a1/games/7/", "wss://poker.example"),
        ("ws://[::1]:8000/ws/tables/a1/", "ws://[::1]:8000"),
        ("wss://poker.example/ws/tables/a1/?odds=on", "wss://poker.example"),
        ("poker.example/tables/a1/", "wss://poker.example"),
        ("bücher.example/tables/a1/", "wss://xn--bcher-kva.example"),
        ("localhost/tables/a1/", "ws://localhost"),
        ("teacher.local:8000/tables/a1", "ws://teacher.local:8000"),
        ("192.0.2.7/tables/a1", "ws://192.0.2.7"),
    ],
)
def test_a_link_as_it_is_pasted(link, socket):
    assert address_of(link).socket == f"{socket}/ws/tables/a1/"


@pytest.mark.parametrize(
    "link",
    [
        *("", "a1", "bot.py:Bot", "http://poker.example/", "http://poker.example/tables/"),
        *("ftp://poker.example/tables/a1/", "file:///tables/a1/", "http:///tables/a1/"),
        *("http://poker.example:port/tables/a1/", "http://poker.example:99999/tables/a1/"),
        *("http://[::1/tables/a1/", "http://a b/tables/a1/", "http://a..b/tables/a1/"),
        *("http://poker.example/tables/ä/", "http://me:secret@poker.example/tables/a1/"),
    ],
)
def test_what_is_no_tables_link(link):
    with pytest.raises(RemoteError, match="a table's link") as refusal:
        address_of(link)
    assert "secret" not in str(refusal.value)


@contextmanager
def other_site(status, body="", **headers):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.server.asked.append(self.path)
            self.send_response(status)
            for name, value in (headers | {"Connection": "close"}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as site:
        site.asked, site.url = [], f"http://127.0.0.1:{site.server_port}"
        Thread(target=site.serve_forever, args=[0.01]).start()
        try:
            yield site
        finally:
            site.shutdown()


def api_at(url):
    return Api(address_of(f"{url}/tables/a1/"))


@pytest.mark.parametrize(
    ("status", "body"), [(200, "<h1>Shop</h1>"), (200, "[]"), (200, '{"table": 1}'), (502, "")]
)
def test_a_site_that_is_no_pokersite(status, body):
    with other_site(status, body) as site:
        with pytest.raises(RemoteError, match=f"not answer as Pokersite does .HTTP {status}"):
            api_at(site.url).table()
        with pytest.raises(RemoteError, match=f"cannot reach ws:.*HTTP {status}"):
            TableSocket(api_at(site.url)).open()


def test_a_port_with_no_server():
    with pytest.raises(RemoteError, match=r"^cannot reach http://[\d.:]+: Connection refused$"):
        api_at(f"http://127.0.0.1:{free_port()}").table()


def test_a_redirect_takes_the_token_nowhere():
    with other_site(200) as elsewhere, other_site(302, Location=elsewhere.url) as site:
        api = api_at(site.url)
        api.token = "secret"
        with pytest.raises(RemoteError, match=f"redirects to {elsewhere.url}"):
            api.table()
        assert elsewhere.asked == []


def test_this_machine_is_not_reached_through_a_proxy(monkeypatch):
    answer = json.dumps({"table": {"name": "Direct"}})
    with other_site(502) as proxy, other_site(200, answer) as site:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert api_at(site.url).table() == {"name": "Direct"}
        with pytest.raises(RemoteError, match="HTTP 200"):
            TableSocket(api_at(site.url)).open()
    assert site.asked == ["/api/tables/a1/", "/ws/tables/a1/"]


def test_another_machine_is_reached_through_the_environments_proxy(monkeypatch):
    with other_site(200, json.dumps({"table": {"name": "Far"}})) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{free_port()}")  # often set as well
        monkeypatch.setenv("no_proxy", "localhost")
        assert api_at("http://poker.example").table() == {"name": "Far"}
    assert proxy.asked == ["http://poker.example/api/tables/a1/"]


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://me:secret@127.0.0.1:1")
    monkeypatch.setenv("no_proxy", "localhost")
    with pytest.raises(RemoteError, match="or its proxy: Unknown scheme") as refusal:
        api_at("http://poker.example")
    assert "secret" not in str(refusal.value)
