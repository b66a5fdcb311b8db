"""In Chromium: a page on another port, which the browser trusts with the site's cookies."""

import os
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from tests.access.scenes import Line, Scene
from tests.browser.conftest import NAMES, OFFLINE
from tests.support.site import csrf_token, session_cookie

pytestmark = pytest.mark.long

READ = "url => fetch(url, {credentials: 'include'}).then(answer => answer.text(), () => 'withheld')"
TALK = """([url, message]) => new Promise(resolve => {
    const socket = new WebSocket(url), heard = [];
    socket.onopen = () => socket.send(JSON.stringify(message));
    socket.onmessage = event => heard.push(JSON.parse(event.data)) === 2 && resolve(heard);
    socket.onclose = () => resolve(heard);
})"""
POST = """([action, token]) => {
    const form = Object.assign(document.createElement('form'), {action, method: 'post'});
    const field = {name: 'csrfmiddlewaretoken', value: token};
    form.append(Object.assign(document.createElement('input'), field));
    document.body.appendChild(form).submit();
}"""
FRAME = """src => new Promise(onload => {
    document.body.append(Object.assign(document.createElement('iframe'), {src, onload}));
}).then(() => null)"""


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Elsewhere</title><body>")

    def log_message(self, *_):
        pass


@pytest.fixture
def elsewhere():
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(cast):
    """The player's browser. It lasts one test, as Django refuses queries beside its event loop."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.skip("needs Chromium: apt-get install chromium, or set CHROMIUM to Chrome's path")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", *OFFLINE]
        page = playwright.chromium.launch(executable_path=program, args=flags).new_page()
        cookies = cast.cookies["player"].items()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": cast.site.url} for name, value in cookies]
        )
        yield page


def test_it_cannot_read_act_frame_or_post(cast, page, elsewhere):
    url = cast.site.url
    with Scene(cast, "between") as scene:
        table, hand = f"/tables/{scene.id}/", scene.dealt_to(1)
        socket, before = f"{url.replace('http', 'ws')}/ws{table}", cast.stored()
        page.goto(elsewhere)

        for address in (table, f"{table}games/1/", f"/api{table}", f"/api{table}games/"):
            assert page.evaluate(READ, url + address) == "withheld"

        view, answer = page.evaluate(TALK, [socket, {"type": "show"}])
        assert [view["you"], *(seat["cards"] for seat in view["table"]["seats"])] == [None] * 3
        assert answer["code"] == "not_seated"

        for address in (table, f"{table}games/1/", "/admin/login/"):
            page.evaluate(FRAME, url + address)
        assert [frame.url for frame in page.frames[1:]] == ["chrome-error://chromewebdata/"] * 3

        token = csrf_token(cast.cookies["player"])
        with page.expect_navigation() as refused:
            page.evaluate(POST, [f"{url}/play/", token])
        assert refused.value.status == 403
        assert (
            session_cookie(cast.cookies["player"]) in refused.value.request.all_headers()["cookie"]
        )
        assert cast.stored() == before

        # The very same scripts work on a page of the site's own.
        page.goto(f"{url}/arena/")
        assert all(card in page.evaluate(READ, f"{url}/api{table}") for card in hand)
        page.evaluate(FRAME, f"{url}{table}games/1/")
        assert page.frames[1].url.startswith(f"{url}{table}games/1/")
        view, answer = page.evaluate(TALK, [socket, {"type": "show"}])
        assert (set(view["you"]["cards"]), answer["events"][0]["type"]) == (hand, "show")
        with page.expect_navigation() as accepted:
            page.evaluate(POST, [f"{url}/play/", token])
        assert accepted.value.status == 200
        assert page.url.startswith(f"{url}/tables/")
        assert scene.id not in page.url

    # Its bots would go on changing the database under the next tests.
    with cast.site.socket(page.url.split("/")[4], cast.headers("player", url)) as socket:
        Line(socket).do("pause")
