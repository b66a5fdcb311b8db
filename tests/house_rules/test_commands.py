"""`--rules file.py:Class` in the real commands."""

import json

import pytest

from games.engine import Hand, parse_cards
from tests.support.connected import Classroom
from tests.support.refusals import assert_refused
from tests.support.rules_files import EXAMPLES, FIRST_TWO_PLAY, LOWBALL
from tests.support.site import CASES, wait_until

WORST_WINS = f"{EXAMPLES / 'lowball.py'}:Lowball"


def test_play_pays_the_worst_hand_and_its_games_outlive_the_file(site):
    done = site.run("play", 3, 8, "--rules", WORST_WINS, "--threshold", 9, "--seed", 1, "--json")
    assert "do not know house rules" in done.stderr
    for game in map(json.loads, done.stdout.splitlines()):
        hands = {
            each["name"]: Hand(parse_cards(" ".join(each["cards"] + game["board"])))
            for each in game["players"]
        }
        assert game["rules"] == "Lowball"
        assert {*game["winners"]} == {name for name in hands if hands[name] == min(hands.values())}
    assert site.run("export_hands", "--format", "json").stdout == done.stdout


def test_what_house_rules_print_stays_out_of_the_json(site, file):
    noisy = "print('loaded')\ndef winners(self, players):\n  print('judged')\n  return players"
    flags = ("--threshold", 9, "--seed", 1, "--json", "--no-save")
    done = site.run("play", 2, 1, "--rules", file.write(noisy, "ClassicRules"), *flags)
    assert json.loads(done.stdout)["rules"] == "Mine"
    assert {"loaded", "judged"} <= {*done.stderr.split()}


@pytest.mark.long
def test_a_script_is_played_under_classic_house_rules(site):
    script = ("play", "--script", CASES / "worked-example.jsonl", "--json", "--no-save")
    usual, low = (
        json.loads(site.run(*script, *flags).stdout.splitlines()[0])
        for flags in ((), ("--rules", WORST_WINS))
    )
    assert usual["rounds"] == low["rounds"]
    assert usual["winners"] != low["winners"]


@pytest.mark.long
def test_the_arena_s_workers_get_the_rules_and_a_fault_in_them_blames_no_bot(site, file):
    arena = ("arena", "shark", "caller", "--games", 200, "--seed", 1, "--workers", 1, "--rules")
    report = json.loads(site.run(*arena, file.write(LOWBALL), "--json", "--save").stdout)
    assert (report["rules"], report["results"][0]["mean"] > 0) == ("Mine", True)
    assert site.run("audit", "--rules", file.typed).returncode == 0
    done = site.run(*arena, file.write("def winners(self, players):\n  return 1 / 0"))
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert f"{file.path}, line 4: ZeroDivisionError" in done.stderr.splitlines()[-1]


@pytest.mark.long
def test_a_server_deals_them_stops_an_endless_hook_and_keeps_its_games(site, file, tmp_path):
    endless = file.write("def winners(self, players):\n  while True: pass", "ClassicRules")
    site.serve("--no-demo", "--rules", endless, "--rules", str(EXAMPLES / "four_cards.py"))
    assert "Four Cards (house rules)" in site.http.get("/new/").text
    assert "Four Cards" not in site.http.get("/tournaments/new/").text
    host = site.guest()
    stuck = site.table(host, rules="Mine", n_player=2, threshold=9, pace=0)
    sound = site.table(host, rules="FourCards", n_player=3, n_games=3, pace=0)
    for table in (stuck, sound):
        with site.socket(table, host) as socket:
            socket.send("start")
            socket.until(lambda table: table["status"] != "waiting")
    reason = wait_until(lambda: site.view(stuck)["table"]["pause_reason"], "the pause")
    assert "mine.py, line 4: still running" in reason["message"]
    wait_until(lambda: site.view(sound)["table"]["status"] == "finished", "the other table")
    games = site.games(sound)
    assert {len(each["cards"]) for game in games for each in game["players"]} == {4}

    site.kill()
    assert site.run("backup", tmp_path / "backup").returncode == 0
    site.serve("--no-demo")
    assert site.games(sound) == games
    assert site.view(stuck)["table"]["pause_reason"]["code"] == "missing_rules"


@pytest.mark.exhaustive
def test_connect_plays_house_rules_without_their_file(site, file, tmp_path):
    site.serve("--no-demo", "--rules", file.write(FIRST_TWO_PLAY))
    with Classroom(site, tmp_path, rules="Mine", n_games=2, bots=1) as room:
        client = room.seat("shark")
        room.order("start")
        client.ends_with(0)


@pytest.mark.exhaustive
def test_connect_lends_a_bot_the_hooks_of_the_same_file(site, file, tmp_path):
    site.serve("--no-demo", "--rules", file.write(LOWBALL))
    with Classroom(site, tmp_path, rules="Mine", n_games=2) as room:
        room.write("def act(self, view):\n    return view.chance() and view.stay()", "ann.py")
        lent = room.seat("ann.py", "--rules", file.typed)
        without = room.seat("ann.py", "--name", "Ben")
        room.order("start")
        assert "only the code in mine.py" in without.ends_with(1).stderr
        assert "print(Mine().act(" in without.stderr
        room.order("end")
        assert "fault" not in lent.ends_with(0).stdout


@pytest.mark.exhaustive
def test_odds_say_that_they_cannot_know_house_rules(site):
    assert_refused(site.run("odds", "AhAd", "KsKd", "--rules", WORST_WINS), "house rules")
