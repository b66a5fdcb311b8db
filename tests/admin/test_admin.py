import json
import re
import subprocess
import sys

import pytest

from games.models import Game, Player, Round, Seat, Table
from games.services.play.steps import pause_after_error
from tests.admin.pages import cards_drawn, listed, staff_who_may, text_of, url_of
from tests.support.site import ROOT
from tests.support.tables import (
    is_finished,
    started_table,
    step_until,
    waiting_table,
)

pytestmark = pytest.mark.django_db


def replay_of(game):
    return f"/admin/games/game/replay/{game.table_id}/{game.number}/"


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
    assert "Player 2 4 9 7: two pair Bets $2 $6" in text_of(admin_client.get(url_of(second_round)))


def test_history_cannot_be_changed(admin_client, example):
    for row in (example, Game.objects.first(), Round.objects.first(), Player.objects.first()):
        base = f"/admin/games/{row._meta.model_name}/"
        assert admin_client.get(base).status_code == 200
        assert admin_client.get(url_of(row)).status_code == 200
        removal = [] if row == example else [url_of(row, "delete")]  # a whole table can go
        for url in (url_of(row), *removal, base, f"{base}add/"):
            assert admin_client.post(url, {"post": "yes"}).status_code == 403


def test_strangers_are_sent_to_log_in(client, example):
    assert client.get(url_of(example)).url.startswith("/admin/login/")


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
    replay = admin_client.get(replay_of(game)).context["replay"]
    export = admin_client.get("/admin/games/game/export/", {"id": game.pk, "format": "json"})
    sent = json.dumps(replay) + export.getvalue().decode()
    assert set(re.findall(r'"([2-9TJQKA][cdhs])"', sent)) == set(game.rounds.last().board.split())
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
        ("player", "recovery_hash__startswith"),
    ]:
        assert admin_client.get(f"/admin/games/{model}/", {lookup: "2"}).status_code == 400


def test_names_stay_text(admin_client, example):
    Table.objects.update(name="<i>table</i>")
    Seat.objects.filter(number=2).update(name="<i>player</i>")
    pages = [
        "/",
        "/admin/",
        url_of(example, "delete"),
        "/admin/games/game/",
        "/admin/games/table/",
        "/admin/games/round/",
    ]
    pages += map(url_of, [example, Game.objects.first(), Round.objects.first()])
    for url in [*pages, example.get_absolute_url()]:
        page = admin_client.get(url).text
        assert ("&lt;i&gt;" in page, "<i>" in page) == (True, False)


def test_logging_out_of_the_admin_keeps_a_host_their_table(admin_client):
    table_url = admin_client.post("/new/", {}).url
    admin_client.post("/admin/logout/")
    assert admin_client.get("/admin/").status_code == 302
    assert admin_client.get(table_url).context["view"]["is_host"]


def test_the_overview_has_failures_running_tables_and_recent_games(admin_client, example):
    waiting, failed = waiting_table(name="Early").row, started_table(name="Broken").row
    pause_after_error(table_id=failed.pk, error=KeyError("As"))
    page = admin_client.get("/admin/")
    failures, running, recent = re.split("Running tables|Recent hands", text_of(page))
    assert "Broken Paused before its first game by KeyError" in failures
    assert ("Early Waiting" in running, "Broken" in running) == (True, False)
    assert "Game 2 Scripted table" in recent
    for url in (waiting.get_absolute_url(), url_of(waiting), url_of(failed, "resume")):
        assert f'"{url}"' in page.text


def test_a_games_page_frames_its_replay(admin_client, example):
    first, second = example.games.order_by("number")
    assert f'src="{replay_of(first)}"' in admin_client.get(url_of(first)).text
    replay = admin_client.get(replay_of(first))
    assert replay["X-Frame-Options"] == "SAMEORIGIN"
    assert replay.context["later_url"] == replay_of(second)


def test_a_players_page_has_their_totals(admin_client, example):
    player = example.seats.get(number=2).player
    assert "Hands 2 Wins 1 Net +$2" in text_of(admin_client.get(url_of(player)))


def test_staff_see_only_what_they_may(example):
    reader, game = staff_who_may("view_table"), example.games.first()
    for url in ("/admin/", url_of(example)):
        page = reader.get(url)
        assert (page.status_code, cards_drawn(page)) == (200, set())
    exports = [f"/admin/games/{model}/export/?all&format=json" for model in ("game", "table")]
    for url in (url_of(game), replay_of(game), "/admin/games/game/", *exports):
        assert reader.get(url).status_code == 403


@pytest.mark.parametrize("model", ["table", "game", "round", "player"])
def test_an_unknown_row_leads_back_to_its_list(admin_client, model):
    page = admin_client.get(f"/admin/games/{model}/{'9' * 30}/change/", follow=True)
    assert f"There is no such {model}" in page.text


def test_loading_the_admin_loads_nothing_heavy():
    script = "import django, sys; django.setup(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "games.admin.tables" in loaded
    assert not {"numpy", "ninja", "pydantic", "channels", "games.formats.reading.files"} & set(
        loaded
    )
