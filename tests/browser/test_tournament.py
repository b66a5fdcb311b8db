"""A tournament on phones: a player is moved, the bubble bursts, the tables merge, and a deal."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_phones
from tests.browser.test_layout import assert_readable
from tests.browser.timing import BRISK
from tests.browser.visitor import PHONE
from tests.support.field import all_in, checks_or_folds
from tests.support.site import Socket, session_cookie, wait_until

pytestmark = pytest.mark.long

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
COUNT_NOTES = """window.notes = 0;
  window.OscillatorNode = class extends OscillatorNode {
    start(when) { notes++; super.start(when); }
  };"""
REGISTER_BEFORE_THE_SOCKET_OPENS = """addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("#register:not([hidden])");
  if (form) form.querySelector("input").value = "Ann";
  form?.requestSubmit();
});"""


class Evening:
    """The players' hands are played on sockets. Any of them can also pick up a phone."""

    def __init__(self, server, visit, path):
        self.server, self.visit, self.path = server, visit, path
        self.cookies, self.phones = {}, {}

    def register(self, name):
        page = httpx.get(self.server.url + self.path, trust_env=False)
        self.cookies[name] = session_cookie(page.cookies)
        self.order(name, "enter", name=name)

    def open_link(self, name, script=""):
        phone = self.phones[name] = self.visit(self.server, SMALL_PHONE)
        phone.page.add_init_script(script)
        if name in self.cookies:
            key, value = self.cookies[name].split("=")
            phone.page.context.add_cookies([{"name": key, "value": value, "url": self.server.url}])
        phone.page.goto(self.path)
        cookies = {each["name"]: each["value"] for each in phone.page.context.cookies()}
        self.cookies[name] = session_cookie(cookies)
        return phone

    def order(self, who, type, **fields):
        with self._socket(who, self.path) as socket:
            socket.send(type, id=1, **fields)
            socket.next_of("done")

    def view(self):
        return self.server.http.get(f"/api{self.path}").json()

    def tables(self):
        """Where each player who is still in sits."""
        return {each["name"]: each["table"] for each in self.view()["players"] if each["table"]}

    def play_until(self, condition, what, shoving=()):
        def play():
            for table_id in self.view()["tables"]:
                if not condition():
                    self._take_turn(table_id, shoving)
            return condition()

        wait_until(play, what)

    def _take_turn(self, table_id, shoving):
        table = self.server.view(table_id)["table"]
        for name in (seat["name"] for seat in table["seats"] if seat["seat"] == table["to_act"]):
            with self._socket(name, f"/tables/{table_id}/") as socket:
                if (you := socket.next_of("update")["you"]) and you["turn"]:
                    choose = all_in if name in shoving else checks_or_folds
                    socket.send("act", id=1, turn=you["turn"], **choose(name, you["legal"]))
                    socket.next_of("done")

    def _socket(self, who, path):
        headers = {"Cookie": self.cookies[who], "Origin": self.server.url}
        return Socket(self.server, f"/ws{path}", headers)


def open_form(host):
    host.page.goto("/")
    host.page.get_by_role("link", name="Host a tournament").click()
    host.sees("[data-topic=levels] summary", "levels of")
    host.page.locator(".topic").evaluate_all("all => all.forEach((each) => each.open = true)")


def create(host, **fields):
    for name, value in fields.items():
        host.page.locator(f"[name={name}]").fill(str(value))
    host.press("Create tournament")
    host.page.wait_for_url(re.compile(r"/tournaments/(?!new/)\w+/"))
    return host.page.evaluate("location.pathname")


def test_a_player_is_moved_the_bubble_bursts_and_the_tables_merge(server, visit):
    host = visit(server)
    open_form(host)
    path = create(host, name="Friday", buy_in="$10", seats=3, payouts="50/30/20", late_levels=0)
    server.query(
        f"update games_tournament set table_settings = json_set(table_settings, '$.pace', {BRISK},"
        f" '$.turn_seconds', 600) where id = '{path.split('/')[2]}'"
    )
    evening = Evening(server, visit, path)
    ann = evening.open_link("Ann", REGISTER_BEFORE_THE_SOCKET_OPENS)
    ann.sees("#own-title", "You are registered")
    for name in ("Ben", "Cy", "Di", "Ed", "Flo"):
        evening.register(name)
    host.sees("#field", "Flo")
    host.press("Start")
    host.confirm("Start")

    # The link leads to the seat, both for a page that is open and for one that is opened later.
    ann.sees("#place", "of 6")
    seated = evening.tables()
    first = seated["Ann"]
    neighbours = [name for name in seated if seated[name] == first]
    stays, *leavers = [name for name in seated if seated[name] != first]
    for name in set(neighbours) - {"Ann"}:
        evening.open_link(name).page.wait_for_url(f"**/tables/{first}/")
    expect(ann.page.locator("#blinds")).to_have_text("Blinds 50/100")
    ann.sees("#tournament-facts", re.compile(r"Level 1.*stack10,000.*3rd wins\$12", re.DOTALL))
    assert_fits_phones(ann.page)

    for name in leavers:
        evening.order(name, "withdraw")
    evening.play_until(lambda: list(evening.tables().values()).count(first) == 2, "a move")
    (moved,) = (name for name in neighbours if evening.tables()[name] != first)
    mover = evening.phones[moved]
    mover.page.wait_for_url(f"**/tables/{seated[stays]}/")
    mover.was_told("You were moved to balance the tables.")
    host.sees("#clock-detail", "Hand for hand")

    rivals = set(neighbours) - {moved}
    evening.play_until(lambda: len(evening.tables()) == 3, "the bubble to burst", shoving=rivals)
    (loser,) = (evening.phones[name] for name in rivals if name not in evening.tables())
    (winner,) = (evening.phones[name] for name in rivals if name in evening.tables())
    (final,) = evening.view()["tables"]
    for phone in (mover, winner, loser):
        phone.page.wait_for_url(f"**/tables/{final}/")
    mover.was_told("You were moved for the final table.")
    loser.sees("#prompt-title", "You finish 4th")
    winner.sees("#place", "1st of 3")

    mover.tap("Tournament")
    mover.tap("Propose a deal")
    mover.sees("#deal-shares", "agrees")
    assert_fits_phones(mover.page)
    assert_accessible(mover.page)
    winner.sees("#question-strip", "A deal is proposed")
    winner.page.locator("#strip-no").tap()
    mover.was_told("wants to play on, so there is no deal")
    mover.tap("Propose a deal")
    winner.page.locator("#strip-yes").tap()
    evening.order(stays, "deal")
    evening.play_until(lambda: evening.view()["status"] == "finished", "the deal")

    best, *others = evening.view()["players"]
    assert round(sum(each["prize"] for each in [best, *others]), 2) == 60
    loser.sees("#final-title", f"{best['name']} wins $")
    loser.sees("#final-reason", "The last players made a deal. You finish 4th")
    loser.sees("#final .payments", "pays")
    host.sees("#field-title", "Results")
    assert "Results: Friday" in host.page.locator("#settle-up textarea").input_value()
    assert_accessible(host.page)

    loser.tap("Play again")
    loser.sees("#own-title", "You are registered")
    host.press("Play again")
    host.sees("#field", loser.page.locator("#field .is-you bdi").inner_text())


def test_the_facts_follow_the_field_and_leave_a_full_table_readable(server, visit):
    host = server.guest()
    settings = {"bots": 17, "buy_in": 20, "pace": BRISK, "turn_seconds": 600}
    made = server.http.post("/api/tournaments/", json=settings, headers=host).json()
    evening = Evening(server, visit, f"/tournaments/{made['id']}/")
    evening.register("Samantha")
    server.http.post(f"/api{evening.path}start/", headers=host)
    phone = evening.open_link("Samantha")
    phone.sees("#prompt-title", "Your turn")
    assert_readable(phone.page)
    facts = phone.page.locator("#tournament-facts")
    assert facts.evaluate("facts => facts.scrollWidth <= facts.clientWidth")
    sizes = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    assert 50_000 < phone.page.evaluate(sizes) < 150_000

    # Her own hand waits for her, and meanwhile the other table loses a player.
    elsewhere = next(table for table in evening.view()["tables"] if table not in phone.page.url)
    bot = next(each for each in evening.view()["players"] if each["table"] == elsewhere)
    with server.tournament_socket(made["id"], host) as hosting:
        hosting.send("remove", id=1, player=bot["id"])
        hosting.next_of("done")
    expect(phone.page.locator("#place")).to_have_text(re.compile(r" of (\d|1[0-7])$"))


def test_the_whole_of_a_large_field_stays_live(server, visit):
    host = server.guest()
    made = server.http.post("/api/tournaments/", json={"bots": 105}, headers=host).json()
    watcher = visit(server, SMALL_PHONE)
    watcher.page.goto(f"/tournaments/{made['id']}/")
    watcher.tap("Show all 105 players")
    expect(rows := watcher.page.locator("#field > li")).to_have_count(105)
    server.http.post(f"/api/tournaments/{made['id']}/entries/", json={"name": "Zoe"}, headers=host)
    expect(rows.last).to_contain_text("Zoe")


@pytest.mark.exhaustive
def test_a_host_edits_the_levels_approves_an_entry_and_runs_the_clock(server, visit):
    zone = ZoneInfo("Asia/Kolkata")
    start = (datetime.now(zone) + timedelta(hours=3)).replace(second=0, microsecond=0)
    host = visit(server, SMALL_PHONE, timezone_id=zone.key)
    open_form(host)
    host.page.get_by_label("Level 2, big blind").fill("lots")
    host.page.get_by_label("Approve entries").check()
    host.press("Create tournament")
    host.sees(".errorlist", "Level 2's big blind must be a whole number")
    expect(host.page.locator("[aria-invalid=true]")).to_have_value("lots")
    host.errors.clear()  # the browser logs the status of the form that came back
    host.page.locator(".topic").evaluate_all("all => all.forEach((each) => each.open = true)")
    assert_fits_phones(host.page)
    assert_accessible(host.page)
    host.page.get_by_label("Level 2, big blind").fill("175")
    path = create(host, starts_at=f"{start:%Y-%m-%dT%H:%M}", bots=1)
    evening = Evening(server, visit, path)
    assert evening.view()["starts_at"] == start.timestamp()
    host.sees("#clock-detail", f"{start:%H:%M}")

    evening.register("Ann")
    host.sees("#entry-requests", "Ann wants to enter")
    assert_fits_phones(host.page)
    host.tap("Approve")
    television = visit(server)
    television.page.add_init_script(COUNT_NOTES)
    television.page.goto(f"{path}clock/")
    television.page.locator("#screen").click()
    host.tap("Start")
    host.confirm("Start")
    television.sees("#screen", "Level 1")
    notes = television.page.evaluate("notes")

    host.tap("Skip a level")
    host.confirm("Skip it")
    television.sees("#blinds", "/175")
    assert television.page.evaluate("notes") > notes
    host.tap("Call a break")
    (minutes := host.page.get_by_role("dialog").get_by_label("Minutes")).fill("2.5")
    host.confirm("Call it")
    host.sees("#question-error", "Type a whole number")
    minutes.fill("12")
    host.confirm("Call it")
    television.sees(".screen-label", "Break")
    television.sees("#time", re.compile(r"^1[12]:"))
    host.tap("Pause all tables")
    television.sees(".screen-label", "Paused")
    assert_accessible(television.page)

    host.page.locator("#field summary", has_text="Ann").tap()
    host.page.locator("#field [open]").get_by_role("button", name="Remove").tap()
    host.confirm("Remove")
    host.sees("#chat-lines", "Ann was removed by the host")
    host.say("Good night")
    host.sees("#chat-lines", "The host Good night")
