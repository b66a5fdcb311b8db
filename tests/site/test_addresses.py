"""Invites from a server on the local network, and from one behind a proxy."""

import re
from argparse import ArgumentTypeError
from urllib.parse import urlsplit

import ifaddr
import pytest

from pokersite.environment import public_url
from tests.support.refusals import assert_refused
from tests.support.site import session_cookie

PUBLIC = "https://poker.example"


def invite(site, **settings):
    return site.http.get(f"/tables/{site.table(site.guest(), **settings)}/invite/").json()


@pytest.mark.long
def test_on_the_network_an_invite_has_this_machines_address(site):
    site.serve("--no-demo", "--host", "0.0.0.0")
    # The host's cookie belongs to the address that a plain start prints.
    assert f"running at http://127.0.0.1:{site.port}/" in site.output
    own = {ip.ip for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4}
    outward = {ip for ip in own if not ip.startswith(("127.", "169.254."))}
    link = invite(site)
    url = urlsplit(link["url"])
    assert url.hostname in (outward or {"127.0.0.1"})
    assert (url.port, link["reach"]) == (site.port, "network" if outward else "machine")


def test_behind_a_proxy_links_cookies_forms_and_sockets_use_the_public_address(site):
    site.serve("--no-demo", "--public-url", f"{PUBLIC}/")
    assert f"friends open {PUBLIC}/" in site.output
    assert "all visitors through it count as one client" in site.output
    assert invite(site)["url"].startswith(f"{PUBLIC}/tables/")
    made = site.http.post("/api/tables/", json={}, headers=site.guest()).json()
    assert made["url"] == f"{PUBLIC}/tables/{made['id']}/"

    for host in ("poker.example", f"127.0.0.1:{site.port}"):  # proxies send either
        lobby = site.http.get("/", headers={"Host": host, "Cookie": ""})
        ((name, csrf),) = lobby.cookies.items()
        proxied = {"Host": host, "Cookie": f"{name}={csrf}", "X-CSRFToken": csrf}
        assert site.http.post("/new/", headers=proxied | {"Origin": "https://x.example"}).is_error
        made = site.http.post(
            "/new/", data={"who": "friends"}, headers=proxied | {"Origin": PUBLIC}
        )
        assert all("Secure" in each.headers["Set-Cookie"] for each in (lobby, made))

    table_id = re.fullmatch(r"/tables/(\w+)/", made.headers["Location"])[1]
    cookie = {"Cookie": session_cookie(made.cookies)}
    for origin, is_host in [
        (PUBLIC, True),
        ("http://poker.example", False),
        (f"{PUBLIC}:8", False),
    ]:
        with site.socket(table_id, cookie | {"Origin": origin}) as socket:
            assert socket.next()["is_host"] == is_host


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Poker.Example:443/ ", PUBLIC),
        ("http://poker.example:8080", "http://poker.example:8080"),
        ("https://pöker.example", "https://xn--pker-5qa.example"),
        ("https://[fd00::9]:8443", "https://[fd00::9]:8443"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_write_it(typed, origin):
    assert public_url(typed) == origin


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("poker.example", "expected one like https://poker.example"),
        ("https://poker.example:port", "expected one like"),
        ("https://po ker.example", "expected one like"),
        ("https://poker.example:0", "expected one like"),
        ("https://ann:secret@poker.example", "with no user or password$"),
        ("https://example.org/poker", "with no path"),
    ],
)
def test_a_bad_public_url_is_named(typed, cause):
    with pytest.raises(ArgumentTypeError, match=cause):
        public_url(typed)


def test_serve_refuses_a_bad_public_url_in_one_line(site):
    assert_refused(site.run("serve", "--public-url", "poker.example"), "--public-url: expected")


@pytest.mark.long
@pytest.mark.parametrize("variable", ["POKERSITE_PUBLIC_URL", "POKERSITE_TRUSTED_PROXY"])
def test_a_bad_variable_is_named_in_one_line(site, variable):
    site.environment[variable] = "poker.example"
    assert_refused(site.run("serve", "--port", 0), f"{variable}: expected")


@pytest.mark.long
def test_the_flags_win_over_the_variables(site):
    site.environment["POKERSITE_PUBLIC_URL"] = "http://old.example"
    site.environment["POKERSITE_TRUSTED_PROXY"] = "192.0.2.1"
    site.serve("--public-url", PUBLIC, "--trusted-proxy", "127.0.0.1", "--trusted-proxy", "::1")
    assert "one client" not in site.output
    assert site.http.get("/arena/").headers["Location"] == f"{PUBLIC}/arena/"
    proxied = {"X-Forwarded-Proto": "https"}
    assert "max-age" in site.http.get("/", headers=proxied).headers["Strict-Transport-Security"]
    assert site.http.get("/", headers=proxied | {"Host": "old.example"}).status_code == 400
