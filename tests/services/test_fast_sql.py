"""The tuned statements read and write what the ORM does."""

from datetime import timedelta, timezone
from itertools import product

import pytest
from django.db import IntegrityError, transaction
from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q

from games.live.dealer import schedule
from games.models import Game, Hand, Player, Round, Seat, Table, Tally
from games.services import fast_sql
from games.services.history.stored_game import rebuild_game
from games.services.history.tallies import count_finished_games
from games.services.tables.state import load_table
from tests.support.evening import evening
from tests.support.room import Room
from tests.support.tables import NOON, started_table

pytestmark = pytest.mark.django_db

ODD_TIME = NOON.astimezone(timezone(timedelta(hours=5.5))) + timedelta(microseconds=7)


def typed_values(rows):
    values = [getattr(row, field.attname) for row in rows for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def as_stored(model):
    """As the driver has them, with no help from Django."""
    return fast_sql.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY id")


def test_rows_are_read_and_written_as_the_orm_does():
    evening().step()
    count_finished_games()
    Table.objects.update(name="50%s of ?'\"", active_at=ODD_TIME)
    for model in (Table, Player, Seat, Game, Hand, Round, Tally):
        rows = list(model.objects.order_by("pk"))
        assert rows
        assert typed_values(fast_sql.select(model, "ORDER BY id")) == typed_values(rows)

        for row in rows:
            row.save()
        by_the_orm = as_stored(model)
        names = [field.name for field in model._meta.concrete_fields]
        assert all(fast_sql.update(row, names) for row in rows)
        assert as_stored(model) == by_the_orm


def test_related_rows_are_fetched_in_one_query(django_assert_num_queries):
    evening()
    hands = fast_sql.select(Hand, "ORDER BY id")
    with django_assert_num_queries(1):
        fast_sql.fetch_related([], "seat", Seat)
        fast_sql.fetch_related(hands, "seat", Seat)
        seats = [hand.seat for hand in hands]
    assert typed_values(seats) == typed_values(hand.seat for hand in Hand.objects.order_by("pk"))


def test_a_new_row_has_the_orms_defaults_and_shares_no_list():
    for model in (Seat, Game, Hand, Round):
        ours = fast_sql.new_row(model, id=7)
        assert typed_values([ours]) == typed_values([model(id=7)])
        assert ours._state.adding
    assert fast_sql.new_row(Game).rabbit is not fast_sql.new_row(Game).rabbit


def test_inserted_rows_get_their_own_ids():
    evening()
    rounds = list(Round.objects.order_by("pk"))
    by_the_orm = [stored[1:] for stored in as_stored(Round)]
    Round.objects.all().delete()
    fast_sql.insert(rounds)
    assert [stored[1:] for stored in as_stored(Round)] == by_the_orm
    assert typed_values(rounds) == typed_values(Round.objects.order_by("pk"))


@pytest.mark.parametrize("time", [NOON, ODD_TIME])
def test_a_time_is_stored_so_that_the_orm_finds_it(time):
    row = started_table().row
    row.due_at = time
    fast_sql.update(row, ["due_at"])
    assert Table.objects.get(due_at=time) == row


def test_an_update_says_when_no_row_fits_and_errors_are_djangos():
    row = started_table().row
    assert not fast_sql.update(row, ["name"], id=row.pk, version=row.version + 1)
    row.money = 0
    with pytest.raises(IntegrityError), transaction.atomic():
        fast_sql.update(row, ["money"])


def test_a_game_is_loaded_as_the_orm_has_it():
    room = Room("Ann", "Ben", "Cy", rules="holdem").start()
    room.acts(("Ann", "raise", 6), ("Ben", "call"), ("Cy", "fold"), ("Ben", "check"))
    assert load_table(room.id).record == rebuild_game(Game.objects.get()).record()
    room.play_out()
    assert load_table(room.id).record == Game.objects.get().record()


GUESTS = Seat.objects.filter(table=OuterRef("pk"), strategy="", status="playing", money__gt=0)
IS_RACING = Q(pace__lt=F("speed")) & ~Exists(GUESTS)


def ours_to_take(others, lagging):
    return ~Q(dealt_by__in=list(others)) & ~(Q(pk__in=lagging) & IS_RACING)


def due_by_the_orm(now, others, lagging):
    is_racing = ExpressionWrapper(IS_RACING, BooleanField())
    is_ours = ours_to_take(others, lagging) | Q(due_at__lte=now - schedule.TAKE_OVER_AFTER)
    is_fair = Q(clock_started_at=None) | Q(due_at__lte=min([now, *others.values()]))
    due = Table.objects.filter(is_ours, is_fair, due_at__lte=now)
    return list(due.order_by(is_racing.asc(), "due_at").values_list("pk", flat=True))


def test_the_schedule_is_the_orms():
    kinds = product([0, 1], ["", "caller"], ["us", "them"], [None, NOON])
    for number, (pace, strategy, server, clock) in enumerate(kinds):
        row = started_table(pace=pace).row
        row.seats.update(strategy=strategy)
        due_at = NOON + timedelta(seconds=number * 7 % 16 / 4)
        Table.objects.filter(pk=row.pk).update(
            due_at=due_at, dealt_by=server, clock_started_at=clock
        )
    none_or_all = [], list(Table.objects.values_list("pk", flat=True))
    heartbeats = {}, {"them": NOON + timedelta(seconds=2)}
    for seconds, others, lagging in product(range(-1, 6), heartbeats, none_or_all):
        now = NOON + timedelta(seconds=seconds)
        claimed = schedule.claim_due(now, others, limit=12, lagging=lagging)
        assert [stamp.table_id for stamp in claimed] == due_by_the_orm(now, others, lagging)[:12]
    for others, lagging in product([{}, {"us": NOON}], none_or_all):
        first = Table.objects.filter(ours_to_take(others, lagging)).earliest("due_at")
        assert schedule.next_due(others, lagging=lagging) == first.due_at


def test_whoever_counts_queries_sees_these_too(django_assert_num_queries):
    row = started_table().row
    row.due_at = ODD_TIME
    with django_assert_num_queries(2):
        fast_sql.update(row, ["due_at"])
        assert fast_sql.select(Table, "WHERE due_at = %s", ODD_TIME) == [row]
