"""The headers that hold a browser to this site. The browser tests fail on what they block."""

import pytest

from tests.support.tables import finished_table

pytestmark = pytest.mark.django_db


def policy(response):
    directives = map(str.split, response["Content-Security-Policy"].split(";"))
    return {name: sources for name, *sources in directives}


def test_every_kind_of_answer_has_the_strict_policy(client, monkeypatch):
    client.raise_request_exception = False
    paths = ["/", "/admin/", "/admin/login/", "/api/docs", "/static/img/icon.svg", "/api/nothing/"]
    answers = [*map(client.get, paths), client.get("/nothing/"), client.get("/", HTTP_HOST="a b")]
    monkeypatch.setattr("games.web.tables.lobby.render", None)
    answers.append(client.get("/"))
    assert [each.status_code for each in answers] == [200, 302, 200, 200, 200, 404, 404, 400, 500]
    for answer in answers:
        found = policy(answer)
        assert found["default-src"] == found["base-uri"] == found["frame-ancestors"] == ["'none'"]
        assert found["script-src"] == found["style-src"] == found["form-action"] == ["'self'"]
        assert answer["Referrer-Policy"] == "same-origin"


def test_only_this_site_may_frame_a_replay(client):
    replay = client.get(f"/tables/{finished_table(n_games=1, n_player=2).row.pk}/games/1/")
    assert policy(replay)["frame-ancestors"] == ["'self'"]


@pytest.mark.parametrize(
    ("public_url", "host", "sockets"),
    [
        ("", "192.168.1.20:8000", ["ws://192.168.1.20:8000"]),
        ("", "[fd00::9]:8000", []),
        ("", "x; script-src *", []),
        ("https://poker.example:8443", "poker.example", ["wss://poker.example:8443"]),
        ("https://poker.example", "localhost:80", ["wss://poker.example", "ws://localhost:80"]),
    ],
)
def test_the_sites_own_sockets_are_named_for_safari(client, settings, public_url, host, sockets):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public_url, ["*"]
    found = policy(client.get("/favicon.ico", HTTP_HOST=host))
    assert found["connect-src"] == ["'self'", *sockets]
