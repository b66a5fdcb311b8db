"""`pokersite play`, run as a person runs it."""

import json
import os
import signal
import subprocess

import pytest

from games.models import Game, Table
from tests.support.commands import run_here
from tests.support.refusals import assert_refused
from tests.support.site import CASES, Site

EXAMPLE = CASES / "worked-example.jsonl"
STORED_GAMES = "select count(*) from games_game"


def records(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_table_is_printed_and_then_appears_on_the_site(server):
    before = server.stored_tables()
    result = server.run("play", 3, 2, "--seed", 1)
    assert result.stdout.startswith("------ Initialization Game 1 ------\nPlayer 1: ")
    assert result.stdout.endswith("------ End of Game 2 ------\n")
    (table_id,) = server.stored_tables() - before
    assert table_id in server.listed_tables()
    assert table_id in result.stderr
    for player in server.games(table_id)[-1]["players"]:
        assert f"{player['name']}: ${player['money_after']}\n" in result.stdout


def test_the_worked_example_sets_up_a_new_data_folder_and_ends_at_12_12_6(tmp_path):
    site = Site(tmp_path / "not" / "there" / "yet")
    assert (
        "Player 1: $12\nPlayer 2: $12\nPlayer 3: $6\n"
        in site.run("play", "--script", EXAMPLE).stdout
    )
    assert site.query("select money from games_seat order by number") == [(12,), (12,), (6,)]


@pytest.mark.long
def test_only_a_seed_repeats_a_run_and_no_save_touches_nothing(tmp_path):
    site = Site(tmp_path / "data")
    play = ["play", 6, 3, "--json", "--no-save"]
    assert records(site.run(*play, "--seed", 0)) == records(site.run(*play, "--seed", 0))
    assert records(site.run(*play)) != records(site.run(*play))
    assert not site.folder.exists()


def test_options_reach_the_table_and_its_json_plays_back_as_a_script():
    options = ["--threshold", 9, "--fixed-bet", 3, "--money", 7, "--seed", 1]
    played = run_here("play", 5, 200, "--json", "--no-save", *options)
    first = records(played)[0]
    assert [action["amount"] for action in first["rounds"][0]["actions"]] == [3] * 5
    assert [player["money_before"] for player in first["players"]] == [7] * 5
    assert "ended early" in played.stderr
    again = run_here("play", "--script", "-", "--json", "--no-save", stdin=played.stdout)
    assert records(again) == records(played)


def test_the_transcript_says_why_a_table_ended_early():
    result = run_here("play", 2, 50, "--money", 1, "--threshold", 9, "--seed", 1, "--no-save")
    assert result.stdout.splitlines()[-1].startswith("The table ended early, after 1 of 50 games")


@pytest.mark.parametrize(
    ("given", "piped"), [([], "3\n2\n"), ([], "\ufeff\r\n 3, 2"), ([3], "2\n")], ids=repr
)
def test_missing_numbers_are_read_from_a_pipe(given, piped):
    games = records(run_here("play", *given, "--seed", 1, "--json", "--no-save", stdin=piped))
    assert (len(games[0]["players"]), len(games)) == (3, 2)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal: use Linux, macOS or WSL")
def test_a_person_is_asked_until_the_answers_are_good(site):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"three\n24\n3\n2\n")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    printed, asked = site.launch(
        "play", "--seed=1", "--no-save", stdin=terminal, **pipes
    ).communicate()
    os.close(keyboard)
    os.close(terminal)
    assert (asked.count("How many players"), asked.count("How many games")) == (3, 1)
    assert "End of Game 2" in printed


def test_a_long_run_shows_progress_apart_from_its_results():
    result = run_here("play", 2, 1000, "--money", 100_000, "--json", "--no-save")
    assert len(records(result)) == 1000
    assert "Played 500 of 1,000 games (50%)" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals: use Linux, macOS or WSL")
def test_ctrl_c_stops_between_games_and_keeps_those_that_were_printed(site):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    run = site.launch("play", "6", "1000000", "--money", "100000", "--json", **pipes)
    printed = run.stdout.readline()
    run.send_signal(signal.SIGINT)
    printed += run.stdout.read()
    assert run.wait() == 130
    assert f"Saved up to game {len(printed.splitlines()):,}." in run.stderr.read()
    assert site.query(STORED_GAMES) == [(len(printed.splitlines()),)]
    assert site.query("select status, ending from games_table") == [("finished", "stopped")]


def test_when_saving_fails_only_the_games_that_are_stored_are_called_saved(site):
    site.query(
        "create trigger full before insert on games_game when new.number > 250"
        " begin select raise(abort, 'the disk is full'); end"
    )
    result = site.run("play", 2, 500, "--money", 100_000)
    assert (result.returncode, "the disk is full" in result.stderr) == (1, True)
    assert site.query(STORED_GAMES) == [(200,)]
    assert "Saved up to game 200." in result.stderr


def test_a_reader_that_has_had_enough_causes_no_traceback(site):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = site.launch("play", "6", "900", "--money", "100000", "--no-save", **pipes)
    run.stdout.readline()
    run.stdout.close()
    assert run.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([1, 2], "n_player must be from 2 to 23, not 1"),
        ([24, 2], "n_player must be from 2 to 23, not 24"),
        ([3, 0], "n_games must be from 1 to"),
        (["three", 2], "n_player: expected a whole number, not 'three'"),
        ([3], "n_games is missing"),
        ([3, 2, "--rules", "stud"], "rules must be classic"),
        ([3, 2, "--script", EXAMPLE], "a script sets its own table"),
        (["--script", "missing.jsonl"], "cannot read missing.jsonl: No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.django_db
def test_bad_arguments_are_refused(arguments, cause):
    assert_refused(run_here("play", *arguments), cause)
    assert not Game.objects.exists()


def test_a_fault_late_in_a_script_prints_and_stores_nothing(site):
    script = EXAMPLE.read_text().replace(
        '"Player 1", "action": "bet", "amount": 2', '"Player 1", "action": "bet", "amount": 8'
    )
    result = site.run("play", "--script", "-", stdin=script)
    assert_refused(result, "line 2: round 2: Player 1 cannot bet $8: that is more than the $7")
    assert site.query("select count(*) from games_table") == [(0,)]


def test_holdem_is_printed_stored_and_repeatable(server):
    before = server.stored_tables()
    flags = ("play", 4, 12, "--rules", "holdem", "--seed", 2)
    games = records(played := server.run(*flags, "--json"))
    assert played.stderr.startswith("Saved up to hand 12. ")
    (table_id,) = server.stored_tables() - before
    assert table_id in server.listed_tables()
    assert server.games(table_id) == games
    assert [game["button"] for game in games[:3]] == [1, 2, 3]
    assert {sum(player["money_after"] for player in game["players"]) for game in games} == {800}
    text = server.run(*flags, "--no-save").stdout
    assert text.startswith("------ Hand 1 ------\nBlinds $1/$2\nPlayer 1 ($200, button)")
    for player in games[-1]["players"]:
        assert f"{player['name']}: ${player['money_after']}\n" in text.rpartition("Results")[2]


@pytest.mark.django_db
def test_a_sit_and_go_in_the_terminal_ends_with_its_winner():
    flags = ("--format", "sit_and_go", "--games-per-level", 2, "--ante", 1, "--big-blind-ante")
    result = run_here("play", 3, 500, "--rules", "holdem", *flags, "--seed", 1, "--json")
    games = records(result)
    assert games[2]["stakes"] == {
        "small_blind": 2,
        "big_blind": 4,
        "ante": 2,
        "big_blind_ante": True,
    }
    assert max(player["money_after"] for player in games[-1]["players"]) == 600
    assert "has money left" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((11, 1), "from 2 to 10, not 11"),
        ((3, 1, "--threshold", 7), "has no threshold"),
        (("--script", EXAMPLE), "a script is for the classic game"),
    ],
)
def test_holdem_refuses_what_is_the_classic_games(arguments, cause):
    assert_refused(run_here("play", "--rules", "holdem", *arguments), cause)


@pytest.mark.django_db
def test_a_variant_is_stored_with_its_betting_structure():
    (game,) = records(
        run_here("play", 9, 1, "--rules", "omaha5", "--betting", "fixed_limit", "--json")
    )
    assert {len(player["cards"]) for player in game["players"]} == {5}
    for stored in (Table, Game):
        assert list(stored.objects.values_list("rules", "betting")) == [("omaha5", "fixed_limit")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("10 1 --rules omaha5", "n_player in Five-Card Omaha must be from 2 to 9, not 10"),
        ("3 1 --betting pot_limit", "the classic game has no betting setting. Choose other rules"),
        ("3 1 --rules omaha --betting x", "betting must be no_limit, pot_limit or fixed_limit"),
    ],
)
def test_a_variant_refuses_what_it_cannot_deal(arguments, cause):
    assert_refused(run_here("play", *arguments.split()), cause)
