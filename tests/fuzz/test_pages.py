"""Spoiled addresses, forms, cookies and headers, for the pages, the admin and the API."""

import asyncio
import json
import sys
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote, urlencode

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import Group, User
from django.core.signals import got_request_exception

from games.models.settings import SETTINGS
from pokersite.asgi import application
from tests.fuzz.mutations import as_bytes, odd_text, spoiled_json, spoiled_text
from tests.fuzz.rows import rolled_back, writes_noted
from tests.fuzz.stock import TOKEN, stock_the_site
from tests.support.phh import phh
from tests.support.room import browser_of, stored_rows

pytestmark = pytest.mark.long

CSRF = "c" * 32
FORM, JSON = "application/x-www-form-urlencoded", "application/json"
UPLOAD = "multipart/form-data; boundary=cut"
HEADERS = {
    "host": "localhost:8000",
    "origin": "http://localhost:8000",
    "referer": "http://localhost:8000/",
    "authorization": f"Bearer {TOKEN}",
    "accept": "text/html;q=0.9, */*;q=0.1",
    "accept-encoding": "gzip",
    "if-modified-since": "Tue, 01 Jan 2030 12:00:00 GMT",
    "if-none-match": 'W/"1"',
    "range": "bytes=0-10",
    "x-csrftoken": CSRF,
    "x-forwarded-for": "127.0.0.1",
}
CHARSETS = ["latin-1", "utf-16", "utf-7", "unicode_escape", "hex", "idna", "undefined", "nothing"]


@dataclass(frozen=True)
class Request:
    path: str
    query: dict = field(default_factory=dict)
    body: dict | str | None = None
    """With one, it is a POST."""
    content_type: str = FORM
    cookies: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)


def page_requests(stock):
    ann = stock.room.row.seats.get(name="Ann")
    table, over = (f"/tables/{id}/" for id in stock.tables[:2])
    numbers = {name: "2" for name, each in SETTINGS.items() if each.limits} | {"n_player": "3"}
    new_table = {"name": "Ours", "who": "bots", "visibility": "link", "seat_1": "caller"} | numbers
    settings = {"name": "Ours", "n_player": 3, "money": 20, "pace": 0.5, "strategies": ["caller"]}
    return [
        Request("/", dict.fromkeys(["yours", "running", "finished", "imported"], "1")),
        Request("/new/", {"fresh": ""}),
        Request("/new/", body=new_table | {"rules": "classic"}),
        Request("/new/", body=new_table | {"rules": "omaha", "rotation": "holdem"}),
        Request("/play/", body={"rules": "holdem"}),
        Request(table),
        Request(f"{table}invite/"),
        Request(f"{over}again/", body={}),
        Request(f"{table}games/", {"from": "2"}),
        Request(f"{table}games/", {"game": "2"}),
        Request(f"{table}games/2/", {"embedded": ""}),
        Request(f"{table}standings/", {"players": "1"}),
        Request(f"{table}standings/chart/"),
        Request(f"{table}stays/{ann.pk}/", {"tables": "1"}),
        Request(f"/players/{ann.player_id}/", {"tables": "1"}),
        Request("/arena/", {"runs": "1"}),
        Request("/equity/answer/", {"hand": "QQ+, AKs:0.5", "board": "2c3c4d5h", "dead": "7s"}),
        Request(f"/arena/{stock.run.pk}/"),
        Request(f"/arena/{stock.run.pk}/bots/1/"),
        Request(f"/arena/{stock.run.pk}/ranking.csv"),
        Request("/static/img/icon.svg"),
        Request("/api/docs"),
        Request("/api/players/", body={"name": "Careful"}, content_type=JSON),
        Request("/api/tables/", body=settings, content_type=JSON),
        Request("/api/tables/", body=settings | {"rules": "holdem", "ante": 1}, content_type=JSON),
        Request(f"/api{table}"),
        Request(f"/api{table}games/", {"after": "1", "limit": "2"}),
        Request(f"/api{table}export/", {"format": "phh", "game": "1"}),
        *(Request(f"/api{table}{part}/", {"after": "1"}) for part in ("chat", "ledger")),
    ]


def admin_requests(stock, admin):
    table, game = stock.room.row, stock.room.row.games.get(number=1)
    rows = [table, game, game.rounds.first(), table.host, stock.run]
    dates = {"since": "2020-01-01", "until": "2040-01-01", "rules": "holdem"}
    games = dates | {"table": table.pk, "player": table.host_id, "winning_hand": "8"}
    games |= {"least_pot": "1", "most_pot": "99", "order": "pot"}
    upload = 'Content-Disposition: form-data; name="hands"; filename="day.phh"'
    upload = f"--cut\r\n{upload}\r\n\r\n{phh('p3 f, p1 f')}\r\n--cut--\r\n"
    password = {"password1": "a long one", "password2": "a long one", "usable_password": "true"}
    group = Group.objects.create(name="Readers")
    lists = {row: f"/admin/games/{row._meta.model_name}/" for row in rows}
    return [
        Request("/admin/"),
        Request("/admin/login/", {"next": "/admin/"}),
        Request("/admin/login/", body={"username": "admin", "password": "pw", "next": "/admin/"}),
        *(Request(path, {"q": "Ann", "p": "1"}) for path in lists.values()),
        *(Request(f"{path}{row.pk}/change/") for row, path in lists.items()),
        *(Request(f"{lists[row]}{row.pk}/history/", {"p": "1"}) for row in (table, game)),
        Request(lists[game], games),
        Request(lists[table], dates | {"status": "open", "origin": "site"}),
        Request(f"{lists[game]}export/", {"format": "csv", "id": game.pk}),
        Request(f"{lists[game]}export/", {"format": "json", "all": "", "q": "Ann"} | dates),
        Request(f"{lists[table]}export/", {"format": "phh", "id": table.pk}),
        Request(f"{lists[game]}replay/{table.pk}/2/"),
        Request(f"{lists[game]}import/", body=upload, content_type=UPLOAD),
        Request(f"{lists[table]}{table.pk}/pause/", body={"from_overview": ""}),
        Request(f"{lists[table]}{table.pk}/close/", body={"call_off": ""}),
        Request(f"{lists[table]}{stock.tables[1]}/delete/"),
        Request(f"{lists[stock.run]}{stock.run.pk}/delete/"),
        Request("/admin/auth/user/", {"q": "ad", "o": "1", "p": "1", "is_staff__exact": "1"}),
        Request("/admin/auth/user/", {"groups__id__exact": group.pk, "groups__isnull": "True"}),
        Request(
            "/admin/auth/user/",
            body={"action": "delete_selected", "_selected_action": admin.pk, "index": "0"},
        ),
        Request(f"/admin/auth/user/{admin.pk}/change/", {"_changelist_filters": "q=ad"}),
        Request("/admin/auth/user/add/", body={"username": "second"} | password),
        Request(f"/admin/auth/user/{admin.pk}/password/"),
        Request(f"/admin/auth/group/{group.pk}/change/", body={"name": "All", "permissions": "1"}),
    ]


def test_pages_and_the_api(trials, open_connection):
    stock = stock_the_site()
    try_out(trials, page_requests(stock), browser_of(stock.room, "Ann"), count=150)


@pytest.mark.exhaustive
def test_the_admin(trials, open_connection):
    stock = stock_the_site()
    admin, browser = (
        User.objects.create_superuser("admin", password="pw"),
        browser_of(stock.room, "Ann"),
    )
    browser.force_login(admin)
    try_out(trials, admin_requests(stock, admin), browser, count=100)


def try_out(trials, requests, browser, count):
    cookies = {"sessionid": browser.cookies["sessionid"].value, "csrftoken": CSRF}
    requests, rows = [replace(each, cookies=cookies) for each in requests], stored_rows()
    for request in requests:
        with rolled_back():
            assert status_of(request) in (200, 201, 302), request
    for random in trials.seeds(count):
        request = spoiled(random, random.choice(requests))
        with trials.of(request), rolled_back(), writes_noted() as writes:
            status = status_of(request)
            assert status < 500
            if writes and status >= 400:
                assert stored_rows() == rows
            trials.outcomes[status] += 1
    trials.conclude(200, 400, 404)


def spoiled(random, request):
    def changed(text):
        return spoiled_text(random, str(text)) if random.random() < 0.4 else odd_text(random)

    def with_one_changed(fields):
        name = random.choice(list(fields)) if fields and random.random() < 0.9 else odd_text(random)
        return fields | {name: changed(fields.get(name, ""))}

    parts = ["path", "path", "header", "cookie", "charset"]
    match random.choice(
        parts + ["query"] * 4 * bool(request.query) + ["body"] * 8 * bool(request.body)
    ):
        case "path":
            steps = request.path.split("/")
            ids = [at for at, step in enumerate(steps) if any(map(str.isdigit, step))]
            at = random.choice(ids or range(1, len(steps)))
            steps[at] = changed(steps[at])
            return replace(request, path="/".join(steps))
        case "query":
            return replace(request, query=with_one_changed(request.query))
        case "body" if request.content_type == JSON:
            return replace(request, body=spoiled_json(random, request.body))
        case "body" if request.content_type == UPLOAD:
            return replace(request, body=spoiled_text(random, request.body))
        case "body":
            return replace(request, body=with_one_changed(request.body))
        case "cookie":
            name = random.choice([*request.cookies, "messages"])
            value = as_bytes(request.cookies.get(name, "")[:8] + odd_text(random))
            escaped = "".join(f"\\{byte:03o}" for byte in value)
            return replace(request, cookies=request.cookies | {name: f'"{escaped}"'})
        case "header":
            name, value = random.choice([*HEADERS.items(), ("content-type", request.content_type)])
            return replace(request, headers={name: changed(value)})
        case "charset":
            form = random.choice(["charset={}", "charset*={}''%41", "charset*=utf-8''%00"])
            content_type = f"{request.content_type}; {form.format(random.choice(CHARSETS))}"
            return replace(request, headers={"content-type": content_type})


def status_of(request):
    """From the ASGI application, called as Daphne calls it. A view's exception is raised."""
    body, path = _encoded_body(request), quote(as_bytes(request.path))
    headers = {
        "host": HEADERS["host"],
        "cookie": "; ".join(f"{name}={value}" for name, value in request.cookies.items()),
        "x-csrftoken": CSRF,
        "content-type": request.content_type,
        "content-length": str(len(body)),
    } | request.headers
    scope = {
        "type": "http",
        "method": "GET" if request.body is None else "POST",
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": _encoded_fields(request.query),
        # Twisted refuses a header with a null or a line break.
        "headers": [
            (name.encode(), as_bytes(value).translate(None, b"\0\r\n"))
            for name, value in headers.items()
        ],
        "client": ["127.0.0.1", 50000],
        "server": ["127.0.0.1", 8000],
    }
    waiting, sent, errors = [{"type": "http.request", "body": body}], [], []

    async def receive():
        return waiting.pop() if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message)

    def note_error(**_):
        errors.append(sys.exception())

    got_request_exception.connect(note_error)  # only for as long as the function lives
    async_to_sync(application)(scope, receive, send)
    if errors:
        raise errors[0]
    return sent[0]["status"]


def _encoded_body(request):
    if isinstance(request.body, str):
        return as_bytes(request.body)
    if request.content_type == JSON:
        return json.dumps(request.body).encode()
    return _encoded_fields(request.body or {})


def _encoded_fields(fields):
    return urlencode(fields, errors="surrogatepass").encode()
