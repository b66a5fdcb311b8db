import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.models import LedgerEntry, Table
from games.services.errors import RefusedError
from tests.support.phh import phh
from tests.support.room import Room
from tests.support.tables import finished_table


def run(command, *arguments):
    """What it prints, and its notices."""
    out, notices = io.StringIO(), io.StringIO()
    call_command(command, *map(str, arguments), stdout=out, stderr=notices)
    return out.getvalue(), notices.getvalue()


@pytest.mark.django_db
@pytest.mark.parametrize("rules", ["classic", "holdem"])
def test_the_transcript_and_the_json_are_what_play_printed(rules):
    table = (3, 500, "--rules", rules, "--money", 6, "--seed", 1)
    printed, _ = run("play", *table)
    assert "The table ended early" in printed
    assert run("export_hands", "--format", "transcript") == (printed, "")
    assert (
        run("export_hands", "--format", "json")[0] == run("play", *table, "--json", "--no-save")[0]
    )


@pytest.mark.django_db
@pytest.mark.parametrize("settings", [{"fixed_bet": 2}, {}], ids=["fixed", "free"])
def test_a_live_table_of_bots_plays_out_the_same_as_a_script(tmp_path, settings):
    table = finished_table(n_player=4, n_games=12, money=5, threshold=9, **settings).row
    script, _ = run("export_hands", table.pk, "--format", "json")
    assert len(json.loads(script.splitlines()[-1])["players"]) < 4
    (path := tmp_path / "table.jsonl").write_text(script)
    assert run("play", "--script", path, "--json")[0] == script


@pytest.mark.django_db
def test_it_sees_no_persons_hidden_cards_even_once_their_table_has_finished():
    def cards():
        game = json.loads(run("export_hands", room.id, "--format", "json")[0])
        return [player["cards"] for player in game["players"]]

    room = Room("Ann", "Bob", n_games=1).start()
    room.acts(("Ann", "fold"), ("Bob", "fold"))
    room.play_out()
    assert cards() == [None, None]
    room.until(lambda: room.row.is_finished)
    assert cards() == [None, None]


@pytest.mark.django_db
def test_what_cannot_be_exported_is_said():
    assert run("export_hands", "--format", "phh") == ("", "There are no finished games.\n")
    classic = finished_table(n_games=2).row
    with pytest.raises(RefusedError, match=r"classic rules\. Use json, csv or transcript"):
        run("export_hands", classic.pk, "--format", "phh")
    with pytest.raises(CommandError, match="there is no table 'nowhere'"):
        run("export_hands", "nowhere", "--format", "csv")
    with pytest.raises(CommandError, match="invalid choice: 'xml'"):
        run("export_hands", "--format", "xml")

    run("play", 2, 1, "--rules", "holdem")
    text, notice = run("export_hands", "--format", "pokerstars")
    assert text.count("PokerStars Hand #") == 1
    assert notice == "Hands left out, as PokerStars cannot hold them: 2 with the classic rules.\n"


def test_the_output_is_utf8_whatever_the_locale(site):
    (path := site.folder / "hand.phh").write_text(
        phh("p3 f, p1 f", players=["Zoë", "李", "x"]), "utf-8"
    )
    assert site.run("import_hands", path).returncode == 0
    site.environment |= {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert 'players = ["Zoë", "李", "x"]' in site.run("export_hands", "--format", "phh").stdout


@pytest.mark.django_db
def test_a_live_table_where_people_come_and_go_plays_out_the_same(tmp_path, client):
    room = Room(n_player=6, money=4, allows_rebuys=True)
    Table.objects.filter(pk=room.id).update(open_cards=True)
    for name, seat in (("Ann", 2), ("Bob", 3), ("Cy", 5)):
        room.send(name, "sit", seat=seat)
    room.start()
    room.send("Di", "sit", seat=6)
    room.next_game()
    room.play_out()  # Bob and Cy have lost their $4
    room.send("Bob", "rebuy")
    room.send("Cy", "leave")
    room.send("Eve", "sit", seat=5)
    room.send("Ann", "sit_out")
    room.next_game()
    room.play_out()
    room.send("Ann", "come_back")
    room.send("Bob", "leave")
    room.send("Bob", "sit", seat=1)
    room.next_game()
    room.play_out()

    script, _ = run("export_hands", room.id, "--format", "json")
    games = list(map(json.loads, script.splitlines()))
    assert [" ".join(each["name"] for each in game["players"]) for game in games] == [
        *("Ann Bob Cy", "Ann Bob Cy Di", "Bob Eve Di", "Bob Ann Eve")
    ]
    (path := tmp_path / "table.jsonl").write_text(script)
    assert run("play", "--script", path, "--json")[0] == script

    copy = Table.objects.exclude(pk=room.id).get()
    assert run("export_hands", copy.pk, "--format", "json")[0] == script
    entries = LedgerEntry.objects.filter(seat__table=copy)
    held = sum(-each.amount if each.kind == "cash_out" else each.amount for each in entries)
    assert held == sum(seat.money for seat in copy.seats.all() if seat.is_present)
    assert sum(seat.net for seat in copy.seats.all()) == 0
    assert client.get(f"/api/tables/{copy.pk}/").json()["table"]["n_player"] == 6
