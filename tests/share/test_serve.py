"""The real `serve --share`, visited through the stand-in."""

import json
import os
import re
import shutil
import signal
import socket

import pytest
import segno

from games import limits
from tests.share.stand_in import StandIn
from tests.support.refusals import assert_refused
from tests.support.site import PATIENCE, Site, csrf_token, session_cookie, wait_until


@pytest.fixture(scope="module")
def shared(tmp_path_factory, migrated_folder):
    folder = tmp_path_factory.mktemp("shared")
    variables = {"POKERSITE_RATE_LIMITS": "on", "POKERSITE_PUBLIC_URL": "https://old.example"}
    with Site(shutil.copytree(migrated_folder, folder / "data"), **variables) as site:
        yield site, StandIn(folder / "bin").share(site)
        assert "Traceback" not in site.output


def post(browser, path, data=None, **headers):
    browser.get("/")
    headers = {"X-CSRFToken": csrf_token(browser.cookies)} | headers
    return browser.post(path, data=data or {"who": "friends"}, headers=headers)


def table_of(made):
    return re.fullmatch(r"/tables/(\w+)/", made.headers["Location"])[1]


def test_it_prints_the_link_and_its_qr_code(shared):
    site, run = shared
    assert f"Friends anywhere open {run.url}/" in site.output
    assert f"Admin: {site.url}/admin/" in site.output
    assert "ignores POKERSITE_PUBLIC_URL" in site.output
    lines = re.findall("^█[█▀▄ ]+$", site.output, re.MULTILINE)
    drawn = [[each in dark for each in line] for line in lines for dark in (" ▄", " ▀")]
    code = [list(map(bool, row)) for row in segno.make_qr(run.url).matrix_iter()]
    assert drawn == code[: len(drawn)]
    assert len(drawn) == len(code) - 1  # the last half line is all border


def test_a_friend_gets_forms_secure_cookies_invites_and_sockets(shared):
    _, run = shared
    with run.browser() as ann:
        assert post(ann, "/new/", Origin="https://other.trycloudflare.com").status_code == 403
        table_id = table_of(post(ann, "/new/"))
        assert [cookie.secure for cookie in ann.cookies.jar] == [True, True]
        invite = ann.get(f"/tables/{table_id}/invite/")
        assert invite.json()["url"] == f"{run.url}/tables/{table_id}/"
        assert f"wss://{run.host}" in ann.get("/").headers["Content-Security-Policy"]
        cookie = {"Cookie": session_cookie(ann.cookies)}
    for origin, is_host in [(run.url, True), ("https://other.trycloudflare.com", False)]:
        with run.socket(table_id, cookie | {"Origin": origin}) as opened:
            assert json.loads(opened.recv(PATIENCE))["is_host"] == is_host


def test_the_hosts_own_browser_keeps_the_plain_address(shared):
    site, run = shared
    table_id = table_of(post(site.http, "/new/", Origin=site.url))
    assert [cookie.secure for cookie in site.http.cookies.jar] == [False, False]
    invite = site.http.get(f"/tables/{table_id}/invite/").json()
    assert (invite["url"], invite["reach"]) == (f"{run.url}/tables/{table_id}/", "anywhere")
    headers = {"Cookie": session_cookie(site.http.cookies), "Origin": site.url}
    with site.socket(table_id, headers) as opened:
        assert opened.next()["is_host"]


def test_plain_http_through_the_tunnel_is_redirected(shared):
    _, run = shared
    with run.browser("plain") as visitor:
        answer = visitor.get("/arena/?a=1", headers={"X-Forwarded-Proto": "https"})
    assert answer.headers["Location"] == f"{run.url}/arena/?a=1"


@pytest.mark.parametrize("path", ["/admin", "/admin/login/", "/%61dmin/login/"])
@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-For": "127.0.0.1", "Host": "localhost"}])
def test_the_admin_is_not_shared(shared, path, headers):
    site, run = shared
    assert "Password" in site.http.get(path, follow_redirects=True).text
    with run.browser() as ann:
        answer = ann.get(path, headers=headers, follow_redirects=True)
    assert (answer.status_code, "The admin is not shared" in answer.text) == (403, True)


def test_each_visitor_has_their_own_limits_and_cannot_choose_their_address(shared):
    site, run = shared

    def maker(visitor, **headers):
        with run.browser(visitor) as browser:
            table_id = table_of(post(browser, "/new/", **headers))
        return site.query(f"select maker from games_table where id = '{table_id}'")

    forged = {"X-Forwarded-For": "198.51.100.9, 127.0.0.1", "Cf-Connecting-IP": "198.51.100.9"}
    assert maker("ann", **forged) == maker("ann") != maker("bob")


def test_without_the_program_nothing_starts(site, tmp_path):
    site.environment["PATH"] = str(tmp_path)
    assert_refused(site.run("serve", "--share", "--port", 0), "cloudflared, which is not on your")


@pytest.mark.long
@pytest.mark.parametrize(
    ("flags", "debug", "cause"),
    [
        (["--public-url", "https://poker.example"], "", "leave them out"),
        (["--trusted-proxy", "10.0.0.1"], "", "leave them out"),
        (["--port", "0"], "1", "Unset POKERSITE_DEBUG"),
        ([], "", "already in use"),
    ],
)
def test_a_refusal_opens_no_tunnel(site, stand_in, flags, debug, cause):
    site.environment |= {"PATH": str(stand_in.folder), "POKERSITE_DEBUG": debug}
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = 0 if flags else other.getsockname()[1]
        assert_refused(site.run("serve", "--share", "--port", port, *flags), cause)
    assert not stand_in.has_run


@pytest.mark.long
def test_if_the_first_tunnel_fails_the_server_stops_and_says_why(site, stand_in):
    stand_in.plan("offline")
    site.environment["PATH"] = str(stand_in.folder)
    done = site.run("serve", "--share", "--port", 0)
    assert (done.returncode, "is running" in done.stdout) == (1, False)
    limits_are_off, failure = done.stderr.splitlines()
    assert "POKERSITE_RATE_LIMITS is off" in limits_are_off
    assert "no such host" in failure


@pytest.mark.long
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_the_tunnel_ends_with_the_server(site, stand_in, name):
    run = stand_in.share(site)
    site.process.send_signal(getattr(signal, name))
    site.process.wait(PATIENCE)
    if name == "SIGKILL":
        wait_until(run.has_ended, "cloudflared to end")
    else:
        assert (site.process.returncode, run.has_ended()) == (0, True)
    assert "dead" not in site.output


@pytest.mark.long
def test_ctrl_c_ends_a_tunnel_that_is_still_opening(site, stand_in):
    stand_in.plan("hangs")
    site.environment["PATH"] = str(stand_in.folder)
    server = site.launch("serve", "--share", "--port", "0")
    run = stand_in.run(0)
    server.send_signal(signal.SIGINT)
    assert (server.wait(PATIENCE), run.has_ended()) == (130, True)


@pytest.mark.long
def test_a_tunnel_that_dies_is_replaced_and_the_host_keeps_their_table(site, stand_in):
    stand_in.plan("works", "offline")
    first = stand_in.share(site, "--host", "0.0.0.0")
    table_id = table_of(post(site.http, "/new/", Origin=site.url))
    with first.browser() as ann:
        assert ann.get(f"/tables/{table_id}/").status_code == 200
        assert ann.get("/admin/").status_code == 403

    os.kill(first.pid, signal.SIGKILL)
    third = stand_in.run(2)
    wait_until(lambda: third.url in site.output, "the new link")
    assert re.findall(r"The link is dead\. Trying for a new one in (\d) s", site.output) == [
        "1",
        "2",
    ]
    assert table_id[: limits.SHORT_ID_LENGTH + 1] not in site.output
    assert site.http.get(f"/tables/{table_id}/invite/").json()["url"].startswith(third.url)
    headers = {"Cookie": session_cookie(site.http.cookies), "Origin": site.url}
    with site.socket(table_id, headers) as opened:
        assert opened.next()["is_host"]
    with third.browser() as ann:
        assert post(ann, "/new/").is_redirect
    assert "Lost their seat?" in site.output
