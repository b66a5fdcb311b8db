"""What the host, the players and the admin can do, on the test's clock."""

import re
import time
from datetime import timedelta

import pokerkit
import pytest
from django.db.models import F

from games import limits
from games.models import Entry, Player, Seat, Table, Tournament
from games.selectors.audit import audit
from games.selectors.tournaments.results import settle_up
from games.services.errors import RefusedError
from games.services.tables import admin_actions
from games.services.tables.abandoned import abandoned_tables
from games.services.tables.rematch import may_play_again
from games.services.tournaments import director, hosting
from games.services.tournaments.creation import delete_tournament
from games.services.tournaments.floor import TableBusyError
from tests.support.field import Field, all_in, checks_or_folds

pytestmark = pytest.mark.django_db

LEVELS = [[10, 20], [20, 40], [50, 100]]
FOUR = ("Ann", "Ben", "Cy", "Di")


def started(*names, **settings):
    """Each table has dealt its first hand. Nobody's turn runs out."""
    settings = {"levels": LEVELS, "level_seconds": 600, "turn_seconds": 3600} | settings
    field = Field(*names, money=1000, **settings).send("Host", "start")
    field.wait(1)
    return field


def seconds_left(field):
    """As the tournament's page and each table show it."""
    views = [field.table_view(each.row.pk)["table"]["tournament"] for each in field.in_play]
    ((ends_at, left),) = {
        (each["level_ends_at"], each["level_seconds_left"]) for each in [field.view(), *views]
    }
    return round(ends_at - field.now.timestamp() if ends_at else left)


def places(field):
    return {each["name"]: (each["place"], each["prize"]) for each in field.view()["players"]}


def test_a_new_level_starts_with_the_next_deal(client):
    field = started("Ann", "Ben")
    (table,) = field.in_play
    field.wait(600)
    assert (field.view()["level"], field.in_play[0].record.rules.stakes.big_blind) == (2, 20)
    field.until(lambda: field.in_play[0].row.game_number == 2, checks_or_folds)
    assert field.table_view(table.row.pk)["table"]["stakes"]["big_blind"] == 40
    field.until(lambda: field.in_play[0].row.game_number == 3, checks_or_folds)
    text = client.get(f"/api/tables/{table.row.pk}/export/?format=pokerstars").getvalue().decode()
    assert re.findall(r"Level (\w+)", text) == ["I", "II"]


def test_levels_by_hands_rise_as_a_sit_and_gos_do():
    field = started("Ann", "Ben", level_seconds=None, level_hands=2)
    shown = []
    for number in range(1, 6):
        field.until(lambda n=number: field.in_play[0].row.game_number == n, checks_or_folds)
        table = field.table_view(field.in_play[0].row.pk)["table"]
        shown.append((table["stakes"]["big_blind"], table["tournament"]["hands_left"]))
    assert shown == [(20, 1), (20, 0), (40, 1), (40, 0), (100, None)]


def test_the_clock_stands_still_in_a_pause_and_an_outage_and_the_host_can_change_it():
    field = started(*FOUR, seats=2)
    field.wait(99)
    field.send("Host", "pause").wait(5000)
    assert ({each.row.status for each in field.in_play}, seconds_left(field)) == ({"paused"}, 500)
    field.send("Host", "resume").wait(100)
    field.restart(down_for=900)
    assert seconds_left(field) == 400
    assert seconds_left(field.send("Host", "add_time", seconds=90)) == 490
    assert seconds_left(field.send("Host", "skip_level", level=1)) == 600
    assert field.refuses("Host", "skip_level", level=1) == "stale_level"


def test_a_server_whose_time_is_a_little_behind_counts_no_second_twice():
    field = started("Ann", "Ben")
    field.wait(99)
    field.wait(-3)
    field.send("Ann", "chat", text="Hello").wait(3)
    assert seconds_left(field) == 500


def test_a_break_begins_when_every_table_has_finished_its_hand():
    field = started(*FOUR, seats=2).send("Host", "break", seconds=120)
    field.wait(50)
    assert field.view()["break"] == {"seconds": 120, "ends_at": None}
    field.until(lambda: field.row.is_on_break, checks_or_folds)
    field.wait(119)
    assert ([each.row.game_number for each in field.in_play], seconds_left(field)) == ([1, 1], 599)
    field.wait(1)
    assert [each.row.game_number for each in field.in_play] == [2, 2]


def test_a_moved_players_old_table_says_where_and_why():
    field = started(*FOUR, seats=3)
    old = field.you("Ann")["table"]
    field.send("Ben", "withdraw").until(lambda: len(field.in_play) == 1, checks_or_folds)
    entry = field.table_view(old, "Ann")["entry"]
    assert (entry["table"], entry["moved"]) == (field.in_play[0].row.pk, "final_table")
    assert places(field)["Ben"] == (4, 0)
    assert field.table_view(old, "Nobody")["entry"] is None


def test_whoever_is_knocked_out_learns_their_place_and_can_enter_again_once():
    field = started("Ann", "Ben", "Cy", re_entries=1, buy_in=10, seed=2)

    def cy_folds(name, legal):
        return (checks_or_folds if name == "Cy" else all_in)(name, legal)

    field.until(lambda: field.row.players_left == 2, cy_folds)
    loser, table = field.view()["players"][-1]["name"], field.in_play[0].row.pk
    entry = field.table_view(table, loser)["entry"]
    assert (entry["place"], entry["prize"], entry["can_enter"]) == (3, 0, True)
    field.send("Di", "enter")
    assert places(field)[loser] == (4, 0)
    field.send(loser, "enter")
    assert (field.you(loser)["money"], field.view()["prizes"]) == (1000, [32.5, 17.5])
    assert field.refuses(loser, "enter") == "already_entered"
    field.send("Host", "skip_level").send("Host", "end")
    assert (field.refuses("Eve", "enter"), audit()) == ("entry_closed", [])


def test_the_host_approves_entries_and_removes_players():
    field = Field("Host", "Ann", "Ben", approve_buy_ins=True)
    ann, ben = (each["id"] for each in field.view("Host")["requests"])
    assert (field.view("Ann")["requests"], field.view()["entries"]) == ([], 1)
    assert field.refuses("Host", "start") == "too_few_players"
    field.send("Host", "approve", request=ann).send("Host", "approve", request=ben, on=False)
    assert (field.view()["entries"], field.you("Ben")["request"]) == (2, "declined")
    assert field.refuses("Host", "approve", request=ann) == "stale_request"
    field.send("Host", "remove", player=ann)
    assert (field.view()["entries"], field.refuses("Ann", "enter")) == (1, "removed")
    assert field.refuses("Cy", "enter", name="ann") == "name_taken"


@pytest.mark.parametrize(("late_levels", "order"), [(0, "start"), (1, "skip_level"), (2, "end")])
def test_a_request_lapses_when_entry_closes(late_levels, order):
    field = Field("Host", "Ann", bots=1, approve_buy_ins=True, late_levels=late_levels)
    if late_levels:
        assert len(field.send("Host", "start").view("Host")["requests"]) == 1
    field.send("Host", order)
    assert (field.view("Host")["requests"], field.you("Ann")["request"]) == ([], None)


def test_a_deal_needs_everybody_and_pays_by_icm():
    field = started("Ann", "Ben", "Cy", buy_in=100, payouts=[50, 30, 20])
    field.send("Ann", "deal").send("Ben", "deal").send("Cy", "deal").send("Ann", "deal", on=False)
    field.until(lambda: field.in_play[0].row.game_number == 2, checks_or_folds)
    field.send("Ann", "deal").send("Ben", "deal").send("Cy", "deal", on=False)
    view = field.view()
    assert [each["agrees"] for each in view["deal"]] == [False] * 3
    assert view["chat"][-1]["text"] == "wants to play on, so there is no deal"
    field.send("Ann", "deal").send("Ben", "deal").send("Cy", "deal").until(
        lambda: field.is_over, checks_or_folds
    )
    view = field.view()
    stacks = [each["money"] for each in view["players"]]
    expected = pokerkit.calculate_icm([150, 90, 60], stacks)
    assert [each["prize"] for each in view["players"]] == pytest.approx(expected, abs=0.01)
    assert (view["ending"], audit()) == ("deal", [])
    assert sum(each.amount for each in settle_up(field.id).payments) > 0


def test_it_starts_at_its_time_or_is_given_up_after_a_week():
    on_time = Field("Ann", "Ben", starts_at=time.time() + 60)
    on_time.wait(61)
    forgotten = Field("Cy", "Di")
    forgotten.wait(timedelta(days=7).total_seconds())
    assert (on_time.row.status, forgotten.row.ending) == ("running", "abandoned")
    assert places(forgotten) == {"Cy": (None, None), "Di": (None, None)}


def test_absent_players_do_not_trade_the_last_blinds_for_ever():
    field = started("Ann", "Ben", levels=[[100, 200]], turn_seconds=1, buy_in=5)
    field.until(lambda: field.is_over)
    assert sorted(places(field).values()) == [(1, 10), (2, 0)]
    assert "pays" in settle_up(field.id).text


def test_nobody_can_run_one_of_its_tables_alone():
    field = started("Host", "Ann", "Ben")
    (table,) = field.in_play
    for type in ("end", "pause", "step", "add_bot", "sit", "rebuy", "configure", "lock"):
        assert field.at_table(table.row.pk, "Host", type).code == "in_tournament"
    for action in (admin_actions.pause, admin_actions.close, admin_actions.call_off):
        assert field.command(table.row.pk, action).code == "in_tournament"
    field.send("Host", "pause")
    assert not abandoned_tables(field.now + timedelta(days=2))
    field.order(hosting.admin_close)
    row = Table.objects.get()
    assert not may_play_again(row, row.seats.all(), field.id_of("Host"))
    with pytest.raises(RefusedError, match="tournament"):
        admin_actions.delete(table=row)


def test_a_seat_link_takes_the_entry_to_another_device():
    field = started("Ann", "Ben", "Cy", seats=2)
    table = field.you("Ann")["table"]
    rival = next(name for name in ("Ben", "Cy") if field.you(name)["table"] != table)
    assert field.at_table(table, "Ann", "seat_link", token="secret") is None
    assert field.at_table(table, rival, "claim_seat", token="secret").code == "already_seated"
    assert field.at_table(table, "Phone", "claim_seat", token="secret") is None
    assert (field.you("Phone")["name"], field.you("Ann")) == ("Ann", None)


def test_under_approval_only_the_host_can_give_a_seat_away():
    field = Field("Host", "Ann", approve_buy_ins=True, late_levels=1, turn_seconds=3600)
    field.send("Host", "approve", request=field.you("Ann")["id"]).send("Host", "start")
    (table,) = field.in_play
    assert field.at_table(table.row.pk, "Ann", "seat_link", token="own").code == "not_host"
    assert field.at_table(table.row.pk, "Phone", "claim_seat", token="own").code == "bad_link"
    field.send("Phone", "enter").until(lambda: not field.in_play[0].is_mid_game, checks_or_folds)
    seat = table.seat_of(field.id_of("Ann")).number
    assert field.at_table(table.row.pk, "Host", "seat_link", seat=seat, token="secret") is None
    assert field.at_table(table.row.pk, "Phone", "claim_seat", token="secret") is None
    assert (field.you("Phone")["name"], field.view("Host")["requests"]) == ("Ann", [])


@pytest.mark.parametrize("wait", ["hand_for_hand", "break"])
def test_the_step_after_a_hand_touches_no_other_table(wait):
    payouts = [30, 20, 20, 10, 10, 10] if wait == "hand_for_hand" else None
    field = started(*(f"P{n}" for n in range(7)), seats=2, payouts=payouts)
    if wait == "break":
        field.send("Host", "break")
    assert field.view()[wait]
    playing = [each.row.pk for each in field.in_play if each.is_mid_game]
    for table_id in playing[:2]:
        versions = dict(Table.objects.exclude(pk=table_id).values_list("pk", "version"))
        field.until(
            lambda at=table_id: field.states[at].row.director_wait == "held",
            lambda name, legal, at=table_id: (
                field.states[at].seat_of(field.id_of(name)) and checks_or_folds(name, legal)
            ),
        )
        assert dict(Table.objects.exclude(pk=table_id).values_list("pk", "version")) == versions


def test_a_step_that_finds_a_table_busy_is_undone_and_taken_again(monkeypatch):
    field = started(*FOUR, seats=3).send("Ben", "withdraw")
    rearrange, attempts = director.rearrange, []

    def busy_after_the_first_draw(floor):
        rearrange(floor)
        if len(floor.row.table_sizes) == 1:
            attempts.append(floor.row.n_tables)
            if len(attempts) == 1:
                raise TableBusyError

    monkeypatch.setattr(director, "rearrange", busy_after_the_first_draw)
    field.until(lambda: attempts, checks_or_folds)
    assert (attempts, len(field.in_play), field.row.failure, audit()) == ([3, 3], 1, "", [])


def test_closing_gives_the_bets_back_and_deleting_leaves_only_the_guests():
    field = started("Ann", bots=3, seats=2, buy_in=5)
    field.order(hosting.admin_close)
    assert (set(places(field).values()), audit()) == ({(1, 5)}, [])
    delete_tournament(tournament=field.row)
    assert [each.objects.count() for each in (Tournament, Table, Entry, Player)] == [0, 0, 0, 2]


def test_a_spent_budget_for_bots_pauses_every_table(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "BOT_MOVES", limits.Quota(8, minutes=24 * 60))
    field = started(bots=4, seats=2)
    field.until(lambda: field.row.status == "paused")
    assert {each.row.status for each in field.in_play} == {"paused"}
    assert field.refuses("Host", "resume") == field.view()["pause_reason"]["code"] == "bot_budget"
    field.wait(timedelta(days=2).total_seconds())
    assert field.send("Host", "resume").row.status == "running"


def test_a_step_that_fails_moves_nobody_and_pauses_the_tournament(monkeypatch):
    field = started(*FOUR, seats=3).send("Ben", "withdraw")
    rearrange, seats = director.rearrange, set(Seat.objects.values_list("pk", flat=True))

    def fail_after_moving(floor):
        rearrange(floor)
        assert len(floor.row.table_sizes) > 1

    with monkeypatch.context() as patched:
        patched.setattr(director, "rearrange", fail_after_moving)
        field.until(lambda: field.row.failure, checks_or_folds)
    assert (set(Seat.objects.values_list("pk", flat=True)), audit()) == (seats, [])
    assert len(field.send("Host", "resume").in_play) == 1


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda: Entry.objects.filter(place=1).update(prize=F("prize") + 1), "prizes come to"),
        (lambda: Entry.objects.filter(place=1).update(buy_ins=2), "paid for 2 stacks"),
        (lambda: Entry.objects.filter(place=1).update(place=9), "ahead of it"),
        (lambda: Seat.objects.filter(table__number=3).update(brought=1), "sat down with 1"),
        (lambda: Seat.objects.filter(status="playing").update(money=1), "but bought"),
    ],
)
def test_the_audit_balances_chips_places_and_prizes(change, finding):
    field = started(*FOUR, seats=3, buy_in=5).send("Ben", "withdraw")
    field.until(lambda: len(field.in_play) == 1, checks_or_folds).send("Host", "end")
    assert audit() == []
    change()
    assert any(finding in each.what for each in audit() if each.noun == "tournament")
