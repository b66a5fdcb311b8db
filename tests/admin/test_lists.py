import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services.play.steps import pause_after_error
from tests.admin.pages import listed, text_of, url_of
from tests.support.room import Room
from tests.support.tables import finished_table, started_table

pytestmark = pytest.mark.django_db


@pytest.fixture(params=[1000, 0], ids=["few matches", "many matches"])
def either_way(request, monkeypatch):
    monkeypatch.setattr("games.admin.search.queries.FEW", request.param)


def test_search_finds_a_players_tables_games_and_rounds(admin_client, example, either_way):
    large = finished_table(n_player=12, n_games=1).row
    large.seats.filter(number=1).update(name="Renamed")
    assert listed(admin_client, "table", q="player 1") == [example]
    assert listed(admin_client, "table", q=large.pk) == [large]
    assert listed(admin_client, q="Player 12") == list(large.games.all())
    assert listed(admin_client, q="enam") == list(large.games.all())
    assert listed(admin_client, q="scripted") == list(example.games.order_by("-number"))
    assert listed(admin_client, player=large.seats.first().player_id) == list(large.games.all())
    assert len(listed(admin_client, "round", q='"Player 1"')) == 4
    assert listed(admin_client, q="nobody") == []


def test_a_player_is_found_only_in_the_rounds_in_which_they_acted(admin_client, either_way):
    room = Room("Ann", "Ben", "Cy", rules="holdem").start()
    room.acts(("Ann", "fold"), ("Ben", "call"), ("Cy", "check"))
    room.acts(("Ben", "check"), ("Cy", "check"), ("Ben", "bet", 2), ("Cy", "fold"))
    room.play_out()
    room.step()  # the next hand is not over, so its rounds are not listed
    for name, rounds in {"Ann": [1], "Ben": [1, 2, 3]}.items():
        assert [each.number for each in listed(admin_client, "round", q=name)] == rounds


def test_games_filter_by_table_rules_winning_hand_and_date(admin_client, example):
    (folded,) = finished_table(n_games=1, threshold=0).row.games.all()
    first, second = example.games.order_by("number")
    assert listed(admin_client, table=example.pk) == [second, first]
    assert listed(admin_client, table=example.pk, order="oldest") == [first, second]
    assert listed(admin_client, winning_hand=7) == [first]
    assert listed(admin_client, winning_hand="none") == [folded]
    assert listed(admin_client, since="2030-01-01", until="2030-01-01") == [folded]
    assert listed(admin_client, since="0001-01-01", until="2029-12-31") == [second, first]
    assert listed(admin_client, since="2030-01-02", until="9999-12-31") == []

    room = Room("Ann", "Ben", rules="holdem").start()
    room.act("Ann", "fold")
    room.play_out()
    assert listed(admin_client, rules="holdem") == list(room.row.games.all())
    assert listed(admin_client, rules="classic") == [folded, second, first]


def test_games_filter_and_sort_by_pot(admin_client, example, either_way):
    first, second = example.games.order_by("number")
    (folded,) = finished_table(n_games=1, threshold=0).row.games.all()
    assert [game.pot_cents for game in (folded, first, second)] == [0, 800, 700]
    assert listed(admin_client, least_pot=8) == [first]
    assert listed(admin_client, most_pot=0) == [folded]
    assert listed(admin_client, least_pot=7, most_pot=7) == [second]
    assert listed(admin_client, order="pot") == [first, second, folded]


def test_tables_and_players_filter(admin_client, example):
    running, failed = started_table().row, started_table().row
    pause_after_error(table_id=failed.pk, error=KeyError())
    assert listed(admin_client, "table", status="open") == [failed, running]
    assert listed(admin_client, "table", status="failed") == [failed]
    assert listed(admin_client, "table", origin="terminal", rules="classic") == [example]
    assert listed(admin_client, "table", rules="holdem") == []
    assert listed(admin_client, "player", kind="guest", q="hos") == [failed.host, running.host]


def test_a_long_list_has_pages_that_keep_its_filters(admin_client, example, monkeypatch):
    monkeypatch.setattr("games.admin.base.PAGE_SIZE", 1)
    first, second = example.games.order_by("number")
    assert "?rules=classic&amp;p=2" in admin_client.get("/admin/games/game/?rules=classic").text
    assert [listed(admin_client, p=number) for number in (1, 2, 3)] == [[second], [first], []]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game/?winning_hand=x", "Winning hand: 'x' is not one of 0, 1,"),
        ("game/?rules=stud", "Game: 'stud' is not one of classic, holdem, omaha,"),
        ("game/?since=2030-02-30", "From: '2030-02-30' is not a date"),
        ("game/?until=99999-01-01", "To: '99999-01-01' is not a date"),
        ("game/?since=2030-01-02&until=2030-01-01", "From (2030-01-02) is beyond To (2030-01-01)"),
        ("game/?least_pot=-1", "Min pot: '-1' is not an amount from 0"),
        ("game/?most_pot=" + "9" * 30, "is not an amount from 0"),
        ("game/?least_pot=9&most_pot=0", "Min pot (9) is beyond Max pot (0)"),
        ("game/?player=" + "9" * 30, "is not the id of a player"),
        ("game/?table=<i>", "Table: '<i>' is not the id of a table"),
        ("game/?order=deck", "Order: 'deck' is not one of"),
        ("game/?finished_at__year=9999", "There is no filter called 'finished_at__year'"),
        ("table/?status=x", "Status: 'x' is not one of"),
        ("round/?p=0", "Page: '0' is not a whole number from 1"),
        ("player/?q=%00", "is not a name"),
    ],
)
def test_a_bad_filter_is_named(admin_client, query, cause):
    page = admin_client.get(f"/admin/games/{query}")
    assert (page.status_code, "<i>" in page.text) == (400, False)
    assert cause in text_of(page)


def test_every_page_makes_a_fixed_number_of_queries(admin_client, example):
    def add_tables(n_games):
        pause_after_error(table_id=started_table().row.pk, error=KeyError())
        started_table()
        return finished_table(n_games=n_games, threshold=9, money=99).row

    def queries(table):
        game, player = table.games.first(), table.seats.first().player
        filters = ["", "q=Player 1", "rules=classic", "least_pot=1", "winning_hand=7"]
        filters += ["since=2020-01-01", "order=pot", f"player={player.pk}", f"table={table.pk}"]
        urls = [f"/admin/games/game/?{each}" for each in filters]
        urls += [f"/admin/games/{model}/" for model in ("table", "round", "player")]
        urls += ["/admin/", url_of(table, "delete")]
        urls += map(url_of, [table, game, game.rounds.first(), player])
        for url in urls:
            with CaptureQueriesContext(connection) as captured:
                assert admin_client.get(url).status_code == 200
            yield len(captured)

    with_few = list(queries(add_tables(1)))
    assert list(queries(add_tables(4))) == with_few
