"""The documented set-up: real nginx with a certificate, in front of the unit's command."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from itertools import count

import httpx
import pytest
from websockets.sync.client import connect

from games.limits import LOGINS
from tests.support.daemons import find_program
from tests.support.deployment import NAME, Nginx, Service
from tests.support.site import PATIENCE, csrf_token, free_port, session_cookie, wait_until

pytestmark = pytest.mark.cluster

PASSWORD = "chosen by the host"


@pytest.fixture(scope="module")
def nginx():
    with Nginx() as daemon:
        yield daemon


@pytest.fixture(scope="module")
def service(nginx, tmp_path_factory, migrated_folder):
    folder = tmp_path_factory.mktemp("service")
    service = Service(folder, shutil.copytree(migrated_folder, folder / "data"), nginx)

    def is_healthy():
        assert service.process.poll() is None, service.journal.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{service.url}/healthz", trust_env=False).status_code == 200

    service.start()
    try:
        wait_until(is_healthy, "/healthz, asked directly")
        changed = service.run("changepassword", "admin", stdin=f"{PASSWORD}\n" * 2)
        assert changed.returncode == 0, changed.stderr
        yield service
    finally:
        service.stop()


def visitor(nginx, address="127.0.0.3"):
    """From a loopback address that is not the proxy's."""
    transport = httpx.HTTPTransport(verify=nginx.trust, local_address=address)
    return httpx.Client(base_url=nginx.url, transport=transport, timeout=PATIENCE)


def submit(browser, path, form, headers=None, **more):
    if not csrf_token(browser.cookies):
        browser.get(path)
    own = {"X-CSRFToken": csrf_token(browser.cookies), "Origin": str(browser.base_url)}
    return browser.post(path, data=form, headers=own | (headers or {}), **more)


def log_in(browser, password=PASSWORD, headers=None):
    return submit(browser, "/admin/login/", {"username": "admin", "password": password}, headers)


def test_pages_come_over_https_and_plain_http_leads_there(nginx, service):
    browser = visitor(nginx)
    lobby = browser.get("/")
    assert lobby.status_code == 200
    assert "Secure" in lobby.headers["Set-Cookie"]
    assert "max-age" in lobby.headers["Strict-Transport-Security"]
    assert f"wss://{NAME}:{nginx.port}" in lobby.headers["Content-Security-Policy"]
    assert "Content-Encoding" not in lobby.headers
    assert browser.get("/static/js/table/main.js").status_code == 200

    plain = f"http://{NAME}:{nginx.plain_port}"
    assert browser.get(f"{plain}/arena/").headers["Location"] == f"{nginx.url}/arena/"
    challenge = nginx.folder / ".well-known" / "acme-challenge" / "proof"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("from certbot")
    assert browser.get(f"{plain}/.well-known/acme-challenge/proof").text == "from certbot"


def test_a_host_plays_a_game_over_wss_and_nginx_logs_no_secret(nginx, service):
    browser = visitor(nginx)
    cookie = session_cookie(submit(browser, "/new/", {"who": "friends"}).cookies)
    made = submit(browser, "/api/tables/", None, json={"n_games": 1, "pace": 0}).json()
    assert made["url"] == f"{nginx.url}/tables/{made['id']}/"
    with connect(
        f"wss://{NAME}:{nginx.port}/ws/tables/{made['id']}/",
        ssl=nginx.trust,
        origin=nginx.url,
        additional_headers={"Cookie": cookie},
        proxy=None,
    ) as socket:
        assert json.loads(socket.recv(PATIENCE))["is_host"]
        socket.send('{"type": "start"}')
        messages = (json.loads(socket.recv(PATIENCE)) for _ in count())
        updates = (each for each in messages if each["type"] != "held")
        assert any(each["table"]["status"] == "finished" for each in updates)

    games = f"/api/tables/{made['id']}/games/"
    assert len(browser.get(games, headers={"Referer": made["url"]}).json()["games"]) == 1
    export = browser.get(f"/api/tables/{made['id']}/export/?format=transcript")
    assert "End of Game 1" in export.text
    assert browser.post(games, content=b"x" * 2**21).status_code == 413
    wait_until(lambda: "/ws 101" in nginx.logs and "/api 413" in nginx.logs, "nginx's log")
    assert [each for each in (made["id"], cookie) if each in nginx.logs] == []


def test_the_admin_logs_in_and_may_upload_a_large_file(nginx, service):
    browser = visitor(nginx)
    assert log_in(browser).status_code == 302
    assert browser.get("/admin/").status_code == 200
    files = {"hands": ("large.phh", b"\0" * 2**21)}
    assert "large.phh" in submit(browser, "/admin/games/game/import/", {}, files=files).text
    assert not re.search("password", service.journal.read_text(), re.IGNORECASE)


def test_only_the_proxy_is_believed_about_https(nginx, service):
    browser = visitor(nginx)
    assert browser.get("/", headers={"X-Forwarded-Proto": "http"}).status_code == 200
    forged = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}
    assert browser.get(service.url, headers=forged).headers["Location"] == f"{nginx.url}/"


def test_visitors_count_apart_and_cannot_choose_their_address(nginx, service):
    guesser = visitor(nginx, "127.0.0.4")
    answers = [
        log_in(guesser, "", {"X-Forwarded-For": f"192.0.2.{number}"}).status_code
        for number in range(LOGINS.most + 1)
    ]
    assert answers == [200] * LOGINS.most + [429]
    neighbour = visitor(nginx, "127.0.0.5")
    assert log_in(neighbour, "", {"X-Forwarded-For": "127.0.0.4"}).status_code == 200


def test_djangos_deployment_check_is_clean(service):
    checked = service.run("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "no issues (1 silenced)" in checked.stdout


def test_systemd_finds_no_fault_in_the_unit(service):
    verify = [find_program("systemd-analyze"), "verify", service.unit]
    checked = subprocess.run(verify, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
    assert service.unit.name not in checked.stdout + checked.stderr


def test_nginx_sends_all_of_a_tables_sockets_to_one_server():
    ports = free_port(), free_port()
    stand_ins = "".join(f"server {{ listen 127.0.0.1:{n}; return 200 {n}; }}" for n in ports)
    changes = {
        "upstream pokersite": f"{stand_ins} upstream pokersite",
        "# server 127.0.0.1:8001": f"server 127.0.0.1:{ports[0]}",
        "127.0.0.1:8000 ": f"127.0.0.1:{ports[1]}; # :8000 ",
    }
    with Nginx(changes) as nginx, visitor(nginx) as browser:
        by_table = [
            {browser.get(f"/ws/tables/t{n}{end}").text for end in ("", "/", "/?odds=on")}
            for n in range(40)
        ]
        assert {len(servers) for servers in by_table} == {1}
        assert set.union(*by_table) == set(map(str, ports))


def test_while_no_server_answers_nginx_says_so():
    with Nginx() as nginx:
        away = visitor(nginx).get("/tables/secretid/")
        assert (away.status_code, "not answering" in away.text) == (503, True)
        wait_until(lambda: "502" in nginx.logs, "nginx's log")
        assert "secretid" not in nginx.logs
