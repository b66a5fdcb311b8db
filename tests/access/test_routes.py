"""Tries every row of routes.txt, with the CSRF checks on."""

import json
import re
from contextlib import contextmanager

import pytest
from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.db import transaction
from django.test import override_settings

from games.models import Member, Table, Tournament
from tests.access import world as known
from tests.access.posts import ANY_OTHER, POSTS
from tests.access.roles import HEALTH, ROLES, ROUTES, foreign_origins
from tests.access.world import World, secrets_in, stored

pytestmark = [pytest.mark.long, pytest.mark.django_db]

HOST, PORT = "127.0.0.1", 8000
OWN_ORIGIN = f"http://{HOST}:{PORT}"
CSRF_TOKEN = "a" * 32
API_STATUSES = {
    "unauthorized": 401,
    "csrf": 403,
    "no_watchers": 403,
    "not_host": 403,
    "not_member": 403,
    "not_found": 404,
    "already_entered": 409,
    "game_running": 409,
}

OWN_HANDS = {*known.HAND.split(), *known.HAND_AT_OVER.split()}
CLOSED_PLAY = {*known.CLOSED_FLOP.split(), known.CLOSED_RIVAL, known.CLOSED_CHAT}


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    no_limits = override_settings(RATE_LIMITS=False, ALLOWED_HOSTS=[HOST])
    with django_db_blocker.unblock(), no_limits, undone_afterwards():
        yield World()


class Attempt:
    """One row's request, to be made by one role after another."""

    def __init__(self, world, request):
        self.world, self.browser = world, world.browser
        self.method, pattern = request.split()
        self.address, self.post = pattern.format_map(world), POSTS.get(pattern, ANY_OTHER)
        self.is_api = pattern.startswith("/api/")
        self.before = stored()

    def make(self, role, origin=OWN_ORIGIN):
        """A page on another port can read the CSRF cookie, so only its Origin gives it away."""
        cookies = self.browser.cookies
        cookies.clear()
        if role != "stranger":
            cookies[settings.SESSION_COOKIE_NAME] = self.world.sessions[role]
        if role != "stranger" or not self.is_api:  # a form's page gives this one to anybody
            cookies[settings.CSRF_COOKIE_NAME] = CSRF_TOKEN
        headers = {"Host": f"{HOST}:{PORT}"}
        if origin:
            headers |= {"Origin": origin, "X-CSRFToken": CSRF_TOKEN}
        if self.method != "POST":
            return self.browser.generic(self.method, self.address, headers=headers)
        as_json = {"content_type": "application/json"} if self.is_api else {}
        body = self.post.body(self.world)
        body = json.dumps(body) if self.is_api else body
        return self.browser.post(self.address, body, headers=headers, **as_json)

    def expect(self, outcome, role, origin=OWN_ORIGIN):
        who = f"{role} from {origin}"
        with undone_afterwards():
            response = self.make(role, origin)
            text = response.getvalue().decode()
            changed = changes_since(self.before)
            if outcome == "done":
                assert response.status_code in (200, 201, 302), who
                assert changed, who
                assert self.post.worked(response, self.world), who
            else:
                assert self.name_of(response, text) == self.answer_for(outcome), who
                newcomer = {"games_player", "games_device", "django_session"}
                assert changed == (newcomer if outcome == "guest" else set()), who
        secrets = set() if outcome == "open" else secrets_in(text)
        assert self.must_see(outcome) <= secrets <= self.may_see(role), who
        assert "Access-Control-Allow-Origin" not in response, who
        assert response.get("X-Frame-Options") in ("DENY", "SAMEORIGIN") or is_json(response), who
        assert response["X-Content-Type-Options"] == "nosniff", who
        if secrets:
            assert "no-store" in response["Cache-Control"], who

    def answer_for(self, outcome):
        return "200" if outcome in ("ok", "own", "open", "guest") else outcome

    def name_of(self, response, text):
        if response.status_code == 302:
            return "login" if response["Location"].startswith("/admin/login/") else "moved"
        if self.is_api and response.status_code >= 400:
            code = response.json()["code"]
            assert response.status_code == API_STATUSES[code]
            return code
        if "403_csrf.html" in [template.name for template in response.templates]:
            return "csrf" if response.status_code == 403 else str(response.status_code)
        return str(response.status_code)

    def must_see(self, outcome):
        own = known.HAND_AT_OVER if self.world["over"] in self.address else known.HAND
        return set(own.split()) if outcome == "own" else set()

    def may_see(self, role):
        if self.address.startswith("/admin/"):
            has_rights = role == "admin" or (role == "staff" and staff_permissions().exists())
            return CLOSED_PLAY if has_rights else set()
        return {"player": OWN_HANDS | CLOSED_PLAY, "host": CLOSED_PLAY}.get(role, set())


def changes_since(before):
    return {table for table, rows in stored().items() if rows != before[table]}


def is_json(response):
    return response["Content-Type"].startswith("application/json")


def staff_permissions():
    return User.objects.get(username="staff").user_permissions


def each(rows):
    return pytest.mark.parametrize("row", rows, ids=lambda row: row["request"])


@each([row for row in ROUTES if row is not HEALTH])
def test_who_may_use_a_route(world, row):
    attempt, origins = Attempt(world, row["request"]), foreign_origins(HOST, PORT)
    for role in ROLES[:-1]:
        attempt.expect(row[role], role)
    attempt.expect(row["elsewhere"], "player", origins[0])


@each([row for row in ROUTES if row["elsewhere"] == "csrf" and row["admin"] == "done"])
def test_no_other_origin_can_post_with_the_cookie_of_somebody_who_may(world, row):
    attempt = Attempt(world, row["request"])
    for origin in foreign_origins(HOST, PORT):
        attempt.expect("csrf", "player" if row["player"] == "done" else "admin", origin)


@each([row for row in ROUTES if "needs" in row])
def test_staff_need_the_permission_that_the_docs_name_and_no_other(world, row):
    every = Permission.objects.filter(content_type__app_label="games")
    needed = row["needs"].split("+")
    staff_permissions().set(every.filter(codename__in=needed))
    with undone_afterwards():
        Attempt(world, row["request"]).expect(row["admin"], "staff")
    for name in needed:
        # To Django, whoever may change a thing may view it.
        staff_permissions().set(every.exclude(codename__in=[name, name.replace("view", "change")]))
        with undone_afterwards():
            Attempt(world, row["request"]).expect("403", "staff")


GAME_ROWS = [
    row
    for row in ROUTES
    if re.search("{(open|over|tournament)}", row["request"]) and "/admin/" not in row["request"]
]


@each(GAME_ROWS)
def test_a_clubs_game_answers_its_members_as_any_other_and_nobody_else(world, row):
    refused = "not_member" if "/api/" in row["request"] else "403"
    with undone_afterwards():
        tables = Table.objects.filter(pk__in=[world["open"], world["over"]])
        tables.update(club=world["club"], is_public=False)
        Tournament.objects.filter(pk=world["tournament"]).update(club=world["club"])
        attempt = Attempt(world, row["request"])
        attempt.expect(row["player"], "player")
        for role in ("stranger", "watcher", "admin"):
            attempt.expect(refused, role)
        Member.objects.filter(pk=world["member"]).update(status="removed")
        Attempt(world, row["request"]).expect(refused, "player")


@each([row for row in GAME_ROWS if "{over}" in row["request"] or "{open}" in row["request"]])
def test_a_private_import_answers_nobody_but_its_uploader(world, row):
    refused = "not_member" if "/api/" in row["request"] else "403"
    with undone_afterwards():
        attempt = Attempt(world, re.sub("{(open|over)}", "{upload}", row["request"]))
        for role in ("stranger", "watcher", "host", "admin"):
            attempt.expect(refused, role)


def test_a_method_that_has_no_row_changes_nothing(world):
    """So no link or image can give an order, and a route cannot gain a method unnoticed."""
    requests = {row["request"] for row in ROUTES}
    for pattern in sorted({request.split()[1] for request in requests}):
        role = "admin" if pattern.startswith("/admin/") else "player"
        with undone_afterwards():
            attempt = Attempt(world, f"GET {pattern}")
            for attempt.method in ("GET", "POST", "DELETE"):
                if f"{attempt.method} {pattern}" not in requests:
                    response = attempt.make(role)
                    assert response.status_code < 500, (attempt.method, pattern)
                    assert changes_since(attempt.before) <= {"django_session"}, (
                        attempt.method,
                        pattern,
                    )
