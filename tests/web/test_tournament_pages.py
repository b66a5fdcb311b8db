"""The form for a tournament, its pages, and its place in the lobby."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from games.models import Player, Tournament
from games.services.players.guests import SESSION_KEY, add_browser
from tests.admin.pages import text_of
from tests.support.field import Field, all_in

pytestmark = pytest.mark.django_db

NEW = "/tournaments/new/"


def levels(*rows):
    columns = ("small_blind", "big_blind", "ante", "minutes", "break_minutes")
    typed = zip(columns, zip(*rows, strict=True), strict=True)
    return {"own_levels": "on"} | {f"levels_{name}": list(cells) for name, cells in typed}


def made(client, **fields):
    response = client.post(NEW, fields)
    assert response.status_code == 302, response.context["form"].errors
    return Tournament.objects.get(pk=response["Location"].split("/")[2])


def become(client, player_id):
    session = client.session
    add_browser(Player.objects.get(pk=player_id), session)
    session.save()


def test_the_answers_make_the_tournament(client):
    row = made(client, buy_in="12,50", money=5000, payouts="70%, 30%", rotation=["omaha"], bots=2)
    assert (row.buy_in, row.money, row.chosen_payouts, row.n_players) == (1250, 5000, [70, 30], 2)
    assert row.table_settings["rotation"] == ["holdem", "omaha"]
    assert row.host_id == client.session[SESSION_KEY]


def test_a_longer_tournament_has_longer_levels_and_breaks(client):
    short, long = (made(client, players=12, minutes=each).levels for each in (60, 240))
    assert short[0].seconds < long[0].seconds
    assert [any(each.break_seconds for each in both) for both in (short, long)] == [False, True]


def test_the_hosts_own_levels_count_only_while_the_switch_is_on(client):
    typed = levels(("25", "50", "", "15", "5"), [""] * 5, ("500", "1,000", "100", "20", ""))
    stored = [
        (each.stakes.big_blind, each.stakes.ante, each.seconds, each.break_seconds)
        for each in made(client, **typed).levels
    ]
    assert stored == [(50, 0, 900, 300), (1000, 100, 1200, 0)]
    del typed["own_levels"]
    assert made(client, **typed).levels[0].stakes.big_blind == 100


def test_the_start_is_in_the_hosts_time_zone(client):
    typed = (datetime.now(UTC) + timedelta(days=2)).replace(second=0, microsecond=0)
    row = made(client, starts_at=f"{typed:%Y-%m-%dT%H:%M}", minutes_behind_utc=300)
    assert row.starts_at == typed + timedelta(hours=5)


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"players": "1"}, "players", "from 2 to 1,000"),
        ({"buy_in": "1.005"}, "buy_in", "ambiguous"),
        ({"rules": "classic"}, "rules", "not one of the available"),
        ({"rules": "omaha", "seats": "23"}, "seats", "seats at most"),
        ({"payouts": "60 30"}, "payouts", "add up to 100%, not 90%"),
        ({"payouts": "most"}, "payouts", "a percentage for each paid place"),
        ({"payouts": "100 0"}, "payouts", "a percentage for each paid place"),
        ({"re_entries": "1", "late_levels": "0"}, "re_entries", "at least one level"),
        ({"starts_at": "2001-01-01T20:00"}, "starts_at", "in the future"),
        ({"starts_at": "soon"}, "starts_at", "valid date"),
        ({"own_levels": "on"}, "levels", "from 1 to 100 levels"),
        (levels(("25", "50", "", "0", "")), "levels", "Level 1's minutes"),
        (levels(("25", "0.50", "", "5", "")), "levels", "Level 1's big blind"),
        (levels(("25", "9" * 11, "", "5", "")), "levels", "Level 1's big blind"),
        (levels(("50", "25", "", "5", "")), "levels", "more than its big blind"),
    ],
)
def test_an_error_stands_beside_its_field_and_nothing_is_made(client, typed, field, words):
    page = client.post(NEW, typed)
    assert (page.status_code, list(page.context["form"].errors)) == (400, [field])
    assert words in text_of(page)
    assert not Tournament.objects.exists()


def test_a_double_tap_makes_one_tournament(client):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(NEW).text)[1]
    first = made(client, csrfmiddlewaretoken=token)
    client.cookies.clear()
    assert made(client, csrfmiddlewaretoken=token) == first
    assert client.session[SESSION_KEY] == first.host_id


def test_the_lobby_lists_a_tournament_among_its_players_own_tables(client):
    field = Field("Ann", "Ben", name="Friday", buy_in=20).send("Host", "start")
    assert "Friday" not in text_of(client.get("/"))
    become(client, field.id_of("Ann"))
    client.post("/play/")
    tournament, practice = client.get("/").context["yours"]["listings"]
    assert (tournament.table, practice.table.tournament) == (field.row, None)
    listed = "Friday Running $20 Hold'em tournament 2 of 2 players left · Level 1"
    assert listed in text_of(client.get("/"))
    field.until(lambda: field.is_over, all_in)
    assert f"{field.view()['players'][0]['name']} won with $40" in text_of(client.get("/"))


def test_the_settle_up_is_in_dollars_and_the_hands_are_in_chips(client):
    field = Field("Ann", "Ben", buy_in=12.5).send("Host", "start")
    (table_id,) = field.view()["tables"]
    field.until(lambda: field.is_over, all_in)
    winner, loser = (each["name"] for each in field.view()["players"])
    payments = text_of(client.get(f"/tournaments/{field.id}/settle-up/"))
    assert payments.startswith(f"{loser} pays {winner} $12.50")
    for page in ("games/", "games/1/", "standings/", "rules/"):
        text = text_of(client.get(f"/tables/{table_id}/{page}"))
        assert "0,000" in text
        assert "$" not in text, page
    assert "Hold'em tournament" in text_of(client.get(f"/tables/{table_id}/games/1/"))
    become(client, field.id_of(winner))
    own_stats = text_of(client.get(f"/players/{field.id_of(winner)}/"))
    assert "Tournaments, in chips" in own_stats
    assert "$" not in own_stats


def test_the_link_leads_a_player_to_their_seat_unless_they_come_from_it(client):
    field = Field("Ann", "Ben")
    link = f"/tournaments/{field.id}/"
    become(client, field.id_of("Ann"))
    assert client.get(link).status_code == 200
    seat = f"/tables/{field.send('Host', 'start').you('Ann')['table']}/"
    assert client.get(link)["Location"] == seat
    assert client.get(link, headers={"Referer": f"http://testserver{seat}"}).status_code == 200
    become(client, field.id_of("Host"))
    assert client.get(link).status_code == 200


def test_a_tables_invitation_is_its_tournaments(client):
    field = Field("Ann", "Ben").send("Host", "start")
    (table_id,) = field.view()["tables"]
    link = client.get(f"/tables/{table_id}/invite/").json()
    assert link == client.get(f"/tournaments/{field.id}/invite/").json()
    assert link["url"].endswith(f"/tournaments/{field.id}/")


def test_a_chat_app_gets_a_preview_and_no_guest(client):
    field = Field("Ann", name="Friday", buy_in=5)
    page = client.get(f"/tournaments/{field.id}/", headers={"User-Agent": "WhatsApp/2"})
    assert "$5 Hold'em tournament. Register" in text_of(page)
    assert "Ann" not in page.text
    assert not page.cookies


@pytest.mark.parametrize("page", ["", "clock/", "invite/", "settle-up/"])
def test_an_unknown_tournament_is_not_found(client, page):
    assert client.get(f"/tournaments/nothing/{page}").status_code == 404


def test_the_form_starts_like_the_last_tournament_but_with_no_start_time(client):
    tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
    typed = levels(("5", "10", "", "7", "")) | {"buy_in": "12.50", "payouts": "70/30"}
    made(client, starts_at=tomorrow, **typed)
    form = client.get(NEW).context["form"]
    shown = [form[name].value() for name in ("buy_in", "payouts", "own_levels", "starts_at")]
    assert shown == ["12.50", "70 30", True, None]
    assert [row["minutes"] for row in form.typed_levels["rows"]] == ["7"]
    assert not client.get(f"{NEW}?fresh").context["form"].initial


def test_play_again_enters_everybody_in_one_new_tournament_with_the_same_host(client):
    field = Field("Ann", "Ben", "Cy", buy_in=5, bots=2, payouts=[70, 30], name="Friday")
    field.send("Host", "start").send("Host", "remove", player=field.you("Cy")["id"])
    field.send("Host", "end")
    answers = {}
    for name in ("Stranger", "Cy", "Ann", "Ann", "Host", "Ben"):
        become(client, field.id_of(name))
        answer = client.post(f"/tournaments/{field.id}/again/")
        answers[name] = answer.get("Location", answer.status_code)
    old, new = field.row, Tournament.objects.exclude(pk=field.id).get()
    link = new.get_absolute_url()
    assert answers == {"Stranger": 403, "Cy": 403, "Ann": link, "Host": link, "Ben": link}
    assert (new.host, new.levels, new.payouts) == (old.host, old.levels, (70, 30))
    field.id = new.pk
    assert [each["name"] for each in field.view()["players"] if not each["bot"]] == ["Ann", "Ben"]
    assert (field.view()["prize_pool"], field.refuses("Cy", "enter")) == (20, "removed")
