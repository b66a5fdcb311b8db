"""`pokersite import_hands`, run as a person runs it."""

import json
import shutil
from dataclasses import replace

from games.formats.reading.files import FORMATS_READ, replay_path
from games.management import parallel
from tests.support import rooms
from tests.support.commands import run_here
from tests.support.phh import many, phh
from tests.support.site import CASES, Site

WALK = phh("p3 f, p1 f", [100.5, 100, 100], players=["Ann", "Ben", "Cy"])


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_check_prints_a_line_a_hand_in_order_and_needs_no_data_folder(tmp_path):
    (tmp_path / "day.phhs").write_text(many(WALK, phh("p3 cbr 3"), phh("p3 f")))
    result = Site(tmp_path / "data").run("import_hands", tmp_path / "day.phhs", "--check", "--json")
    assert [(each["status"], each["finishing_stacks"]) for each in lines(result)] == [
        ("ok", [99.5, 101, 100]),
        ("refused", None),
        ("ok", [None, None, 100]),
    ]
    ok, refused, unfinished = lines(result)
    assert (ok["warnings"], ok["error"], len(unfinished["warnings"])) == ([], None, 1)
    assert refused["source"] == f"{tmp_path / 'day.phhs'}[2]"
    assert (
        refused["error"] == "action 4 ('p3 cbr 3'): p3 cannot raise to 3: the minimum raise is to 4"
    )
    assert (result.returncode, result.stderr) == (1, "pokersite import_hands: 2 ok, 1 refused\n")
    assert not (tmp_path / "data").exists()


def test_a_folder_is_stored_once_without_its_refused_hands_and_shown_on_the_site(server):
    before = server.stored_tables()
    first = server.run("import_hands", CASES / "legal", CASES / "illegal", "--json")
    again = server.run("import_hands", CASES / "legal", CASES / "legal" / "odd-chip.phh")
    assert (first.returncode, again.returncode) == (1, 0)
    assert "13 ok, 6 refused; 13 stored, 0 there already" in first.stderr
    assert again.stderr == "14 ok, 0 refused; 0 stored, 14 there already\n"
    assert again.stdout.endswith("odd-chip.phh: ok: 195, 203, 202\n")

    (table_id,) = server.stored_tables() - before
    assert table_id not in server.listed_tables()
    assert table_id in first.stderr
    stored = [[each["money_after"] for each in game["players"]] for game in server.games(table_id)]
    assert stored == [each["finishing_stacks"] for each in lines(first) if each["stored"]]


def test_a_path_that_cannot_be_read_is_a_refused_line_and_stops_no_other(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "odd\x1b.PHH").write_text(WALK)
    paths = [tmp_path / "missing.phh", tmp_path / "empty", tmp_path]
    result = run_here("import_hands", *paths, "--check")
    assert result.stdout.replace(f"{tmp_path}/", "").splitlines() == [
        "missing.phh: refused: cannot read the file: No such file or directory",
        "empty: refused: the folder has no hand history, and " + FORMATS_READ,
        "odd\\x1b.PHH: ok: 99.50, 101, 100",
    ]
    assert result.returncode == 1


def test_hands_that_other_processes_replay_come_back_the_same_and_in_order(tmp_path, monkeypatch):
    for name, setting in {"DONE_ALONE": 1, "ITEMS_A_JOB": 2, "JOBS_AHEAD": 2}.items():
        monkeypatch.setattr(parallel, name, setting)
    shutil.copytree(CASES / "imports", tmp_path / "imports")
    (tmp_path / "alike.phhs").write_text(many(*[phh("p3 f, p1 f")] * 3))
    (tmp_path / "cut.csv").write_text(rooms.log(rooms.logged(rooms.WALK)[:-1]))

    def replays(*run):
        found = replay_path(tmp_path, *run)
        return [replace(each, night=each.night and each.night.name) for each in found]

    assert replays(parallel.parallel_map) == (alone := replays())
    assert [each.occurrence for each in alone[:3]] == [1, 2, 3]
    assert "cut short" in alone[3].error
