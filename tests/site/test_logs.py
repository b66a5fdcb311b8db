"""What a log says about a failure, and what it never holds."""

import asyncio
import logging
import re
import secrets
import traceback
from contextlib import suppress

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError, connection
from websockets import ConnectionClosed

from games.engine import evaluate, parse_cards
from games.models import Game
from games.services.players.guests import new_token
from pokersite.logs import Formatter, with_log_context
from tests.support.logs import captured_log
from tests.support.site import free_port, wait_until
from tests.support.tables import finished_table

TABLE = "0123456789abcdefghjk"
HAND = "Ah Ah Kd Qs 2c"
logger = logging.getLogger(__name__)


@pytest.fixture
def log():
    with captured_log() as stream:
        yield stream


def said(log):
    """The lines without their time and level."""
    return [line.split(" ", 3)[3] for line in log.getvalue().splitlines()]


def test_a_line_names_its_table_and_game(log):
    async def site(scope, receive, send):
        logger.warning("Slow")
        logger.warning("Stuck", extra={"table": "other", "game": 0})

    async_to_sync(with_log_context(site))({"path": f"/tables/{TABLE}/games/7/"}, None, None)
    logger.warning("Failed", extra={"table": TABLE, "game": 3})
    logger.warning("Idle")
    assert said(log) == [
        "[table 012345, game 7] Slow",
        "[table other] Stuck",
        "[table 012345, game 3] Failed",
        "Idle",
    ]


def test_a_traceback_has_its_causes_and_code_but_no_message(log):
    secret = secrets.token_hex(3)
    try:
        try:
            evaluate(parse_cards(HAND))
        except ValueError as cause:
            quoted = str(cause)
            raise ExceptionGroup(secret, [KeyError(secret)]) from cause
    except Exception as error:
        error.add_note(secret)
        logger.exception("Failed: %r", error)
        logger.error(traceback.format_exc())  # as Daphne does
    text = log.getvalue()
    assert all(each in text for each in ("evaluate(parse_cards(HAND))", "CardError", "KeyError"))
    assert "Ah" in quoted
    assert ("Ah" in text, secret in text) == (False, False)


def test_a_line_that_cannot_be_filled_in_is_logged_without_its_arguments():
    record = logging.makeLogRecord({"msg": "Seat %d", "args": ("private",)})
    assert Formatter().format(record).endswith(" Seat %d")


def test_a_failing_callback_is_named_without_its_arguments(log):
    loop = asyncio.new_event_loop()
    loop.call_soon(int, "private")
    loop.call_soon(loop.stop)
    loop.run_forever()
    loop.close()
    assert "Exception in callback int\n" in log.getvalue()
    assert "private" not in log.getvalue()


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("<WebRequest method=GET uri=/?key={} clientproto=HTTP/1.1>", "short"),
        ("Authorization: Bearer {}", "short"),
        ("Cookie: sessionid={}", "short"),
        pytest.param("GET /{}/", new_token(), id="a real token"),
        ("Key {} is taken", "k3" * 16),
        ("Cannot reach redis://:{}@cache:6379/0", "hunter2"),
        ("Bad option {}", "p@ss word"),
        ("Cookie: sessionid_0a1b2c3d={}", "short"),
        ("HTTP GET /ws/tables/012345{}/ 200", TABLE[6:]),
        ("Not Found: /tables%2f012345{}x", TABLE[6:]),
        ("Not Found: /TABLES/012345{}", TABLE[6:-1].upper()),
        ("Holding {}", "AhKd"),
        ("Holding {}", "S13"),
        ("Holding the {}", "ace of hearts"),
    ],
)
def test_secrets_in_a_librarys_own_words_are_hidden(log, settings, line, secret):
    settings.DATABASE_URL = "postgresql://poker:p%40ss%20word@db/poker"
    logger.error(line.format(secret))
    assert "[hidden]" in log.getvalue()
    assert secret not in log.getvalue()


def test_text_cannot_forge_a_line_or_fill_the_log(log):
    logger.error("Name %s", "Ann\r\n2030-01-01 ERROR forged\x1b[2J\u2028\x85" + "a " * 9000)
    (line,) = said(log)
    assert line.startswith(r"Name Ann\r\n2030-01-01 ERROR forged\x1b[2J\u2028\x85a a")
    assert len(line) < 1100


@pytest.mark.django_db
def test_sqlite_failing_is_one_line_without_the_damaged_deck(log):
    finished_table(n_games=1, n_player=2)
    with connection.cursor() as cursor:
        cursor.execute("update games_game set deck = cast(deck || x'ff' as text)")
    with pytest.raises(OperationalError, match="with text") as failure:
        Game.objects.get()
    logger.error("Failed", exc_info=failure.value)
    (line,) = said(log)
    assert line.endswith("column 'deck' with text [hidden]")


class Visit:
    """A host who comes back, with their secrets, to the replay of a game on a real server."""

    def __init__(self, site):
        site.serve("--no-demo")
        host = site.guest()
        self.site, self.table_id = site, site.table(host, n_games=1, pace=0, open_cards=False)
        with site.socket(self.table_id, host) as hosting:
            hosting.send("start")
            hosting.until_finished()
        self.token, self.cookie = host["Authorization"].split()[1], "c00kie" * 5
        self.headers = host | {"Cookie": f"sessionid={self.cookie}"}

    def replay(self):
        url = f"/tables/{self.table_id}/games/1/?token={self.token}"
        return self.site.http.get(url, headers=self.headers)

    def leaks(self):
        secrets = self.token, self.cookie, self.table_id[6:], "KdX"
        return [each for each in secrets if each in self.site.output]


@pytest.mark.long
def test_a_real_server_names_what_failed_and_gives_nothing_away(site):
    visit = Visit(site)
    site.query("update games_hand set cards = 'Ah KdX'")
    assert visit.replay().status_code == 500
    assert f"[table {visit.table_id[:6]}, game 1] Internal Server Error" in site.output
    assert "CardError" in site.output
    with suppress(ConnectionClosed), site.socket(visit.table_id, visit.headers) as watching:
        watching.next()
    about_the_table = rf"\[table {visit.table_id[:6]}\] .*\n  Traceback"
    wait_until(lambda: re.search(about_the_table, site.output), "the log")
    assert visit.leaks() == []


@pytest.mark.long
def test_trouble_with_the_database_takes_one_line(site):
    visit = Visit(site)
    site.query("alter table games_game rename to away")
    assert visit.replay().is_server_error
    (line,) = [each for each in site.output.splitlines() if "game 1]" in each]
    assert "no such table" in line
    assert "Traceback" not in site.output
    assert visit.leaks() == []


@pytest.mark.long
def test_runserver_logs_its_requests_without_a_tables_id_even_when_debugging(site):
    site.port, site.environment["POKERSITE_DEBUG"] = free_port(), "1"
    site.listen("runserver", "--noreload", str(site.port))
    table_id = site.table(site.guest())
    with site.socket(table_id) as watching:
        watching.next()
    site.http.get(f"/admin/games/table/{table_id}/change/", follow_redirects=True)
    site.http.get(f"/tables/{table_id}/")
    wait_until(lambda: f"GET /tables/{table_id[:6]}[hidden]/ 200" in site.output, "the log")
    assert table_id[6:] not in site.output
