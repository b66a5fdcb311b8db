"""An evening in cents with a rotation, bomb pots and second runs, on each page that tells of it."""

import json

import pytest
from django.core.management import CommandError, call_command

from games.live.updates.broadcast import OwnBroadcast, RelayedBroadcast
from games.models import ArenaRun, Table
from games.selectors.play.odds import odds_message
from tests.support.room import Room, browser_of, shuffled
from tests.web.test_reviewing import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    """Hand 1 is folded, hand 2 is a bomb pot on two boards, and hand 3 is run twice."""
    settings = {"small_blind": 0.25, "big_blind": 0.5, "money": 20.5, "run_twice": "always"}
    settings |= {"bomb_pot_every": 2, "has_double_board": True, "rules": "holdem"}
    room = Room("Ann", "Ben", rotation=["holdem", "omaha"], deck=shuffled(3), **settings).start()
    room.act("Ann", "fold")
    room.next_game()
    room.next_game()
    while not room.table["game_over"]:
        if not room.table["clock"]:
            room.step()
            continue
        who = ["Ann", "Ben"][room.table["to_act"] - 1]
        legal = room.you(who)["legal"]
        room.act(who, *(("raise", legal["raise"]["max"]) if "raise" in legal else ("call",)))
    return room


def test_the_pages_speak_dollars_and_name_each_hands_own_game(room, admin_client, caplog):
    ann, at = browser_of(room, "Ann"), f"/tables/{room.id}"
    hands = words(ann.get(f"{at}/games/"))
    assert "Hold'em, bomb pot" in hands
    assert "Pot-Limit Omaha, run twice" in hands
    assert "Pot $0.50" in hands
    assert "second run" in words(ann.get(f"{at}/games/3/"))
    marks = [text for _, text in ann.get(f"{at}/standings/").context["money_chart"].rows]
    assert (marks[0], marks[-1] in ("$30", "$50", "$60")) == ("$0", True)
    assert "differ from its ledger" not in caplog.text
    assert [point.money for point in room.row.tallies.get(seat__name="Ann").curve][:2] == [
        20.5,
        20.25,
    ]
    assert "Mixed games Hands 3" in words(ann.get(f"/players/{room.id_of('Ann')}/"))
    assert "Starting stack $20.50" in words(
        admin_client.get(f"/admin/games/table/{room.id}/change/")
    )
    found = admin_client.get("/admin/games/game/?least_pot=0.45&most_pot=0.55").context["games"]
    assert [each.row.number for each in found] == [1]
    call_command("audit")


def test_live_odds_cover_both_boards_on_any_server(room):
    running = [each for each in room.updates if (game := each.state.record) and not game.is_over]
    twice = next(
        each
        for each in running
        if len(each.state.record.boards[-1]) == 3 and each.state.record.was_run_twice
    )
    matchup = RelayedBroadcast(OwnBroadcast(twice).pack()).matchup()
    assert matchup.boards == twice.state.record.boards
    seats = odds_message(3, matchup)["seats"]
    assert sum(seat["share"] for seat in seats) == pytest.approx(1, abs=1e-5)
    for seat in seats:
        first, second = (each["share"] for each in seat["boards"])
        assert seat["share"] == pytest.approx((first + second) / 2, abs=1e-5)


def test_a_download_names_the_hands_that_it_leaves_out(room):
    ann, export = browser_of(room, "Ann"), f"/api/tables/{room.id}/export/?format="

    def last_line(name):
        return b"".join(ann.get(export + name)).decode().splitlines()[-1]

    assert last_line("phh").endswith("1 with a double board (#2), 1 with a second run (#3).")
    assert last_line("pokerstars").endswith("cannot hold them: 1 with a double board (#2).")
    assert ann.get(f"{export}phh&game=2").json()["message"].endswith("Use json, csv or transcript.")
    assert "Use pokerstars, json" in ann.get(f"{export}phh&game=3").json()["message"]
    assert "PHH" not in words(ann.get(f"/tables/{room.id}/games/3/"))


def test_a_classic_run_in_cents_is_a_script(capsys, tmp_path):
    call_command("play", "3", "6", "--money", "10.50", "--seed", "1", "--json", "--no-save")
    script, printed = tmp_path / "script.jsonl", capsys.readouterr().out
    script.write_text(printed)
    call_command("play", "--script", str(script), "--json")
    assert capsys.readouterr().out == printed
    assert Table.objects.get().chosen("money") == 10.5
    script.write_text(printed.replace('"chip": 0.01, ', ""))
    with pytest.raises(CommandError, match=r'line 1: 10.5 is not a whole number.*"chip": 0.01'):
        call_command("play", "--script", str(script))


def test_an_arena_in_cents_reports_dollars(capsys, client):
    def results(*flags):
        call_command(
            *["arena", "maniac", "standard", "--rules", "holdem", "--betting", "fixed_limit"],
            *flags,
            *["--games", "20", "--seed", "1", "--workers", "1", "--json"],
        )
        return json.loads(capsys.readouterr().out)["results"][0]

    dollars = results()
    cents = results("--small-blind", "0.25", "--save")
    assert dollars["high"] is not None
    assert cents["bb_per_100"] == pytest.approx(dollars["bb_per_100"])
    assert cents["high"] == pytest.approx(dollars["high"] / 4)
    assert "Blinds $0.25/$0.50 Stack $50" in words(
        client.get(ArenaRun.objects.get().get_absolute_url())
    )


def test_old_hands_keep_their_chip_game_seats_and_secrecy_when_the_table_changes(admin_client):
    room = Room("Ann", rules="holdem", n_player=6, deck=shuffled(4), open_cards=False)
    room.send("Ben", "sit", seat=2)
    room.send("Cy", "sit", seat=6)
    room.start().acts(("Ann", "fold"), ("Ben", "fold"))
    room.play_out()
    room.send("Cy", "leave")
    at, stranger = f"/tables/{room.id}", browser_of(room, "Di")

    def first_hand():
        exports = (f"/api{at}/export/?format={name}&game=1" for name in ("json", "csv", "phh"))
        replay = stranger.get(f"{at}/games/1/").context["replay"]
        in_admin = admin_client.get("/admin/games/game/?order=oldest").context["games"][0].record
        return [b"".join(stranger.get(each)) for each in exports], replay, in_admin

    before = first_hand()
    changes = {"rules": "omaha", "small_blind": 0.25, "big_blind": 0.5, "n_player": 2}
    room.send("Host", "configure", open_cards=True, **changes)
    room.step()
    room.play_out()
    assert (room.table["chip"], room.table["game"], room.table["n_player"]) == (0.01, 2, 2)
    assert first_hand() == before
    assert all(player.hand is None for player in before[2].players)
    assert "Mixed games Hands 2" in words(stranger.get(f"/players/{room.id_of('Ben')}/"))
    curve = room.row.tallies.get(seat__name="Ben").curve
    assert [point.money for point in curve] == [200, 199, room.seat("Ben")["money"]]
    call_command("audit")
