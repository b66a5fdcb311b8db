import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.management.plans import plan_script
from games.models import Game, Player, Round, Seat, Table
from games.services.archive import Archive
from tests.support.site import CASES
from tests.support.tables import (
    NOON,
    finished_table,
    is_finished,
    started_table,
    step_until,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def example():
    plan = plan_script(str(CASES / "worked-example.jsonl"))
    archive = Archive(settings=plan.settings, strategy=plan.strategy)
    for game in plan.games:
        archive.add(game.record(), game.deck)
    return archive.close()


def url_of(row):
    return f"/admin/games/{row._meta.model_name}/{row.pk}/change/"


def text_of(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def cards_drawn(response):
    return set(re.findall(r'class="card[^>]*aria-label="([^"]+)"', response.text))


def listed(client, model="game", **query):
    return list(client.get(f"/admin/games/{model}/", query).context["cl"].result_list)


def test_a_table_leads_to_its_games_and_their_rounds(admin_client, example):
    game = example.games.get(number=1)
    second_round = game.rounds.get(number=2)
    assert url_of(example) in admin_client.get("/admin/games/table/").text
    assert url_of(game) in admin_client.get(url_of(example)).text

    page = admin_client.get(url_of(game))
    assert url_of(second_round) in page.text
    assert len(cards_drawn(page)) == 11
    assert "Player 2 4 9 7: two pair, nines and fours 9 9 4 4 10 $4 Won, +$4 $10 $14" in text_of(
        page
    )
    assert "Player 2 4 9 7: two pair Bet $2 $6" in text_of(admin_client.get(url_of(second_round)))


def test_history_cannot_be_changed(admin_client, example):
    for row in (example, Game.objects.first(), Round.objects.first(), Player.objects.first()):
        base = f"/admin/games/{row._meta.model_name}/"
        assert admin_client.get(base).status_code == 200
        assert admin_client.get(url_of(row)).status_code == 200
        for url in (url_of(row), f"{base}{row.pk}/delete/", f"{base}add/"):
            assert admin_client.post(url, {"post": "yes"}).status_code == 403


def test_strangers_are_sent_to_log_in(client, example):
    assert client.get(url_of(example)).url.startswith("/admin/login/")


def test_search_finds_a_players_tables_games_and_rounds(admin_client, example):
    large = finished_table(n_player=12, n_games=1).row
    large.seats.filter(number=1).update(name="Renamed")
    assert listed(admin_client, "table", q="player 1") == [example]
    assert listed(admin_client, q="Player 12") == list(large.games.all())
    assert listed(admin_client, q="enam") == list(large.games.all())
    assert len(listed(admin_client, "round", q='"Player 1"')) == 4
    assert listed(admin_client, q="nobody") == []


def test_games_filter_by_table_winning_hand_and_date(admin_client, example):
    (folded,) = finished_table(n_games=1, threshold=0).row.games.all()
    first, second = example.games.order_by("number")
    assert listed(admin_client, table=example.pk) == [second, first]
    assert listed(admin_client, winning_hand=7) == [first]
    assert listed(admin_client, winning_hand="none") == [folded]
    day = {"finished_at__gte": NOON, "finished_at__lt": NOON + timedelta(days=1)}
    assert listed(admin_client, **day) == [folded]


@pytest.mark.parametrize(
    "query",
    [
        {"winning_hand": "x"},
        {"finished_at__gte": "x"},
        {"finished_at__year": "x"},
        {"finished_at__year": "9999"},
        {"finished_at__year": "9" * 30},
        {"finished_at__year": 9999, "finished_at__month": 12, "finished_at__day": 31},
        {"finished_at__month": "x"},
    ],
)
def test_a_bad_filter_goes_back_to_the_list(admin_client, example, query):
    assert admin_client.get("/admin/games/game/", query).status_code == 302


def test_hidden_cards_stay_hidden_until_the_table_has_finished(admin_client):
    def was_won_unseen(state):
        record = state.record
        return record and record.winners and not record.had_showdown

    state = step_until(started_table(n_player=3, open_cards=False), was_won_unseen)
    game, record = state.row.games.latest("number"), state.record
    board = {card.name for card in record.board}
    for row in (game, game.rounds.first()):
        page = admin_client.get(url_of(row))
        assert cards_drawn(page) == board
        assert not re.search("pair|high card|of a kind|straight", text_of(page), re.IGNORECASE)
    assert game not in listed(admin_client, winning_hand=game.winning_rank)

    step_until(state, is_finished)
    assert len(cards_drawn(admin_client.get(url_of(game)))) == len(board) + 6
    assert game in listed(admin_client, winning_hand=game.winning_rank)


def test_a_running_game_is_not_shown_and_its_cards_cannot_be_searched_for(admin_client):
    step_until(started_table(), lambda state: state.running)
    assert listed(admin_client) == listed(admin_client, "round") == []
    assert admin_client.get(url_of(Game.objects.get())).status_code == 302
    for model, lookup in [
        ("game", "deck__startswith"),
        ("game", "winning_rank"),
        ("game", "hands__cards"),
        ("table", "games__deck__startswith"),
        ("player", "token_hash__startswith"),
    ]:
        assert admin_client.get(f"/admin/games/{model}/", {lookup: "2"}).status_code == 400


def test_names_stay_text(admin_client, example):
    Table.objects.update(name="<i>table</i>")
    Seat.objects.filter(number=2).update(name="<i>player</i>")
    pages = ["/", "/admin/games/game/", "/admin/games/table/", "/admin/games/round/"]
    pages += map(url_of, [example, Game.objects.first(), Round.objects.first()])
    for url in [*pages, example.get_absolute_url()]:
        page = admin_client.get(url).text
        assert ("&lt;i&gt;" in page, "<i>" in page) == (True, False)


def test_the_list_of_games_makes_a_fixed_number_of_queries(admin_client, example):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            admin_client.get("/admin/games/game/")
        return len(captured)

    with_two = queries()
    finished_table(n_games=5)
    assert queries() == with_two


def test_logging_out_of_the_admin_keeps_a_host_their_table(admin_client):
    table_url = admin_client.post("/", {}).url
    admin_client.post("/admin/logout/")
    assert admin_client.get("/admin/").status_code == 302
    assert admin_client.get(table_url).context["view"]["is_host"]
