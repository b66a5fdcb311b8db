"""The leaderboard, its seasons and records, and the debts."""

import csv
import io
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import CENT
from games.models import Entry, LedgerEntry, Season, Table
from games.selectors.clubs.leaderboard import books_of, debts, leaderboard
from games.selectors.tables.settling import balance_sheet
from games.selectors.tournaments.results import settle_up
from games.services.tables import admin_actions
from games.services.tournaments.creation import delete_tournament
from tests.support.clubhouse import Clubhouse
from tests.support.room import shuffled
from tests.support.tables import NOON

pytestmark = pytest.mark.django_db

PEOPLE = ["Ann", "Ben", "Cy", "Host"]


def owed(club):
    club.leaderboard()
    return [(each.payer.name, each.payee.name, each.cents) for each in debts(books_of(club.id))]


def mark_paid(club, who, payer, payee, cents, after=0):
    ids = {"payer": club.member(payer).pk, "payee": club.member(payee).pk}
    return club.do(who, "paid", **ids, cents=cents, after=after)


def random_table(club, random):
    """Players shove, rebuy, leave and come back, and the host may change to cents midway."""
    people = random.sample(PEOPLE, random.randint(2, 3))
    blinds = random.choice([{"big_blind": 2}, {"big_blind": 0.25}])
    settings = {"bots": random.randint(0, 1), "allows_rebuys": True, "money": 20, **blinds}
    room = club.room(*people, deck=shuffled(random.random()), **settings).start()
    for _ in range(2):
        room.play_out()
        who = random.choice(people)
        room.attempt("Host", "adjust", seat=1, amount=random.choice([-3, 5]))
        room.attempt("Host", "configure", chip=random.choice([1, 0.01]))
        room.attempt(who, "leave")
        room.attempt(who, "sit")
        room.attempt(who, "top_up")
        if room.due_in is not None:
            room.step()
    room.play_out()
    room.send("Host", "end")
    room.until(lambda: room.row.is_finished)
    return room.row


def ledger_nets(table):
    """From the entries alone. A player who is still seated cashes their stack out."""
    nets = Counter()
    for entry in LedgerEntry.objects.filter(seat__table=table, seat__strategy=""):
        nets[entry.seat.name] += entry.amount if entry.kind == "cash_out" else -entry.amount
    for seat in table.seats.filter(strategy=""):
        nets[seat.name] += seat.money if seat.is_present else 0
    return {name: chips * table.chip.cents for name, chips in nets.items()}


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(2, 12))]
)
def test_every_figure_is_the_sum_of_the_ledgers(seed):
    random, club = Random(seed), Clubhouse(*PEOPLE[:3])
    cash, prizes, nights, balances = Counter(), Counter(), Counter(), Counter()
    for night in range(4):
        if night == 2:
            field = club.tournament(*PEOPLE[:3], buy_in=3.33, bots=1, seed=seed)
            for entry in Entry.objects.filter(tournament=field.id, strategy=""):
                prizes[entry.name] += entry.prize - 333 * entry.buy_ins
                nights[entry.name] += 1
            sheet = settle_up(field.id)
        else:
            table = random_table(club, random)
            cash.update(nets := ledger_nets(table))
            nights.update(nets.keys())
            sheet = balance_sheet(table)
        for payment in sheet.payments:
            balances[payment.payer] -= payment.amount * sheet.chip.cents
            balances[payment.payee] += payment.amount * sheet.chip.cents

        totals = {name: CENT.dollars(cash[name] + prizes[name]) for name in nights}
        assert {
            name: (each["nights"], each["cash"], each["net"])
            for name, each in club.leaderboard().items()
        } == {name: (nights[name], CENT.dollars(cash[name]), totals[name]) for name in nights}
        lines = leaderboard(books_of(club.id)).chart.lines
        assert {each.series.name: each.series.points[-1][1] for each in lines} == totals
        unpaid = balances.copy()
        for payer, payee, cents in owed(club):
            unpaid[payer] += cents
            unpaid[payee] -= cents
        assert not any(unpaid.values())


def test_debts_carry_over_until_they_are_paid_and_a_double_tap_pays_once():
    club = Clubhouse("Ann", "Ben", "Cy")
    club.night("Ann", "Ben")
    club.night("Ann", "Ben")
    assert owed(club) == [("Ben", "Ann", 400)]
    assert mark_paid(club, "Cy", "Ben", "Ann", 200).status_code == 403
    for who in ("Ben", "Ben", "Ann"):  # each from a page that knew of the first night alone
        mark_paid(club, who, "Ben", "Ann", 200)
    assert owed(club) == [("Ben", "Ann", 200)]

    paid = club.row.repayments.get().pk
    mark_paid(club, "Ben", "Ben", "Ann", 201, after=paid)
    assert owed(club) == [("Ben", "Ann", 200)]
    club.do("Ann", "unpaid", repayment=paid)
    assert owed(club) == [("Ben", "Ann", 400)]
    assert club.nets() == {"Ann": 4, "Ben": -4}


def test_a_night_that_the_admin_deletes_leaves_the_books():
    club = Clubhouse("Ann", "Ben")
    first, field = club.night("Ann", "Ben"), club.tournament("Ann", "Ben", buy_in=5)
    club.night("Ben", "Ann", big_blind=10)
    assert club.leaderboard()["Ann"]["nights"] == 3
    admin_actions.delete(table=first.row)
    delete_tournament(tournament=field.row)
    assert (club.nets(), owed(club)) == ({"Ann": -10, "Ben": 10}, [("Ann", "Ben", 1000)])


def test_a_season_lasts_until_the_next():
    club = Clubhouse("Ann", "Ben")
    for days, winner, loser in ((-400, "Ann", "Ben"), (-300, "Ben", "Host"), (-200, "Host", "Ann")):
        night = Table.objects.filter(pk=club.night(winner, loser).id)
        night.update(finished_at=NOON + timedelta(days=days))
    for name, days in (("Old", -350), ("New", -250)):
        club.do("Host", "start-season", name=name, day=(NOON + timedelta(days=days)).date())
    new, old = Season.objects.all()
    assert club.nets(old.pk) == {"Ben": 2, "Host": -2}
    assert club.nets(new.pk) == {"Host": 2, "Ann": -2}
    assert club.nets() == {"Ann": 0, "Ben": 0, "Host": 0}
    club.do("Host", "delete-season", season=new.pk)
    assert club.nets(old.pk) == {"Ben": 2, "Host": 0, "Ann": -2}
    assert club.page("Ann", f"?season={new.pk}").status_code == 400


def test_records_link_to_replays_and_name_no_hand_that_was_not_shown():
    club = Clubhouse("Ann", "Ben")
    folded = club.room("Ann", "Ben").start()
    folded.acts(("Ann", "raise", 10), ("Ben", "call"), ("Ben", "fold"))
    folded.play_out()
    folded.send("Host", "end")
    records = {each.title: each for each in club.page("Ben").context["board"].records}
    assert records["Biggest pot"][1:3] == ("Ann", "$20")
    assert records["Costliest hand"][1:3] == ("Ben", "$10")
    assert "Best hand" not in records
    assert club.browser("Host").get(records["Biggest pot"].url).status_code == 200

    shown = club.night("Ben", "Ann")
    best = next(r for r in club.page("Ann").context["board"].records if r.title == "Best hand")
    assert (best.name, best.url) == ("Ben", f"/tables/{shown.id}/games/1/")


def test_the_csv_keeps_names_as_text_and_amounts_as_numbers():
    club = Clubhouse("=1+1", 'B"en')
    club.night("=1+1", 'B"en', big_blind=0.5)
    text = club.page("Host", "leaderboard.csv").content.decode("utf-8-sig")
    _, *rows = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
    assert [(row[0], row[3]) for row in rows] == [("'=1+1", 0.5), ('B"en', -0.5)]


@pytest.mark.long
def test_more_nights_take_no_more_queries():
    club, counts = Clubhouse("Ann", "Ben"), []
    browser = club.browser("Ann")
    for _ in range(2):
        for _ in range(6):
            club.room("Ann", "Ben").send("Host", "end")
        browser.get(club.url)
        with CaptureQueriesContext(connection) as queries:
            browser.get(club.url)
        counts.append(len(queries))
    assert counts[0] == counts[1]
