"""Whose word is taken for a client's address and scheme."""

from argparse import ArgumentTypeError

import pytest
from asgiref.sync import async_to_sync

from pokersite.server.proxies import behind_trusted_proxy, trusted_proxies

PROXY, VISITOR, FORGED = "127.0.0.1", "203.0.113.7", "198.51.100.1"


@pytest.fixture(autouse=True)
def proxies(settings):
    settings.TRUSTED_PROXIES = trusted_proxies("127.0.0.1, 10.0.0.0/24 fd00::/64")


def seen(peer, *chains, proto=None, **scope):
    """The scope that the site gets. Each chain is an X-Forwarded-For header."""
    headers = [(b"x-forwarded-for", chain.encode()) for chain in chains]
    headers += [(b"x-forwarded-proto", proto.encode())] if proto else []
    scope = {"type": "http", "scheme": "http", "client": [peer, 5000], "headers": headers} | scope
    scopes = []

    async def site(scope, receive, send):
        scopes.append(scope)

    async_to_sync(behind_trusted_proxy(site))(scope, None, None)
    return scopes[0]


@pytest.mark.parametrize(
    ("peer", "chains", "client"),
    [
        (PROXY, [VISITOR], VISITOR),
        (PROXY, [], PROXY),
        (PROXY, [f"{FORGED}, {VISITOR}"], VISITOR),
        (PROXY, [f"{PROXY}, {VISITOR}"], VISITOR),
        (PROXY, [f"{FORGED}, {VISITOR}, 10.0.0.9"], VISITOR),
        (PROXY, [FORGED, VISITOR], VISITOR),
        (PROXY, ["10.0.0.8, 10.0.0.9"], "10.0.0.8"),
        (PROXY, [f"{FORGED}, unknown"], PROXY),
        (PROXY, [f"{FORGED},"], PROXY),
        (PROXY, [f"{VISITOR}:4711"], VISITOR),
        (f"::ffff:{PROXY}", [f"::ffff:{VISITOR}"], VISITOR),
        ("fd00::2", ["[2001:DB8:0::1]:4711"], "2001:db8::1"),
        (PROXY, ["2001:db8::1%any text"], "2001:db8::1"),
        (VISITOR, [FORGED], VISITOR),
        (VISITOR, [f"{FORGED}, {PROXY}"], VISITOR),
    ],
)
@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_the_client_is_the_right_most_address_that_is_no_proxy(peer, chains, client, kind):
    assert seen(peer, *chains, type=kind)["client"][0] == client


def test_only_a_proxy_can_say_that_a_request_was_encrypted():
    assert seen(PROXY, VISITOR, proto="https")["scheme"] == "https"
    assert seen(PROXY, VISITOR, proto="https", type="websocket")["scheme"] == "wss"
    assert seen(PROXY, VISITOR, proto="https, http")["scheme"] == "http"
    assert seen(VISITOR, proto="https")["scheme"] == "http"


def test_a_proxy_that_names_no_scheme_is_taken_to_serve_the_public_one(settings):
    settings.PUBLIC_URL = "https://poker.example"
    assert (seen(PROXY, VISITOR)["scheme"], seen(PROXY)["scheme"]) == ("https", "http")


def test_nobody_is_trusted_by_default(settings):
    settings.TRUSTED_PROXIES = []
    scope = seen(PROXY, FORGED, proto="https", root_path="/chosen")
    assert (scope["client"][0], scope["scheme"], scope["root_path"]) == (PROXY, "http", "")


@pytest.mark.parametrize("typed", ["", ",", "localhost", "10.0.0.1/24", "::1, x", "0.0.0.0/0"])
def test_a_bad_proxy_is_refused(typed):
    with pytest.raises(ArgumentTypeError, match=r"expected an address|every visitor"):
        trusted_proxies(typed)
