import json
import os
import re
import shlex
import signal
import subprocess

import psutil
import pytest
from django.core.management import CommandError, call_command

from games.engine import PokerError
from games.services.errors import RefusedError
from tests.support.arena import write_bot
from tests.support.site import PATIENCE, wait_until

long, more = pytest.mark.long, pytest.mark.exhaustive


def results(site, *arguments):
    done = site.run("arena", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_results_come_in_the_order_given_whatever_a_bot_prints(site, tmp_path):
    noisy = """
    print("loading")
    def act(self, view):
        print("thinking", file=sys.__stdout__, flush=True)
        os.write(1, b"aloud\\n")
        return view.give_up()
    """
    bot = write_bot(tmp_path, noisy)
    done = site.run(
        "arena", bot, "caller", "standard", "--rules", "holdem", "--games", 41, "--json"
    )
    report = json.loads(done.stdout)
    assert [each["strategy"] for each in report["results"]] == [bot, "caller", "standard"]
    assert (report["deals"], report["games"], report["block"]) == (41, 123, 2)
    assert sum(each["mean"] for each in report["results"]) == pytest.approx(0)
    for each in report["results"]:
        assert each["low"] < each["mean"] < each["high"]
        assert each["bb_per_100"]["high"] == pytest.approx(50 * each["high"])
    assert all(word in done.stderr for word in ("loading", "thinking", "aloud", "41 of 41 deals"))


@pytest.mark.long
@pytest.mark.exhaustive
def test_a_seed_gives_one_result_on_any_number_of_workers(site, tmp_path):
    fickle = """
    import numpy
    boldness = numpy.random.random() + random.random()
    turns = []
    def act(self, view):
        self.turns.append(hash("a string") % 7 + self.random.random() + self.numpy.random.random())
        return view.stay() if sum(self.turns) * self.boldness % 1 < random.random() else view.fold()
    """
    run = (write_bot(tmp_path, fickle), "random", "--games", 600, "--precision", 0.3, "--block", 4)
    one, three, other = (
        results(site, *run, "--seed", seed, "--workers", n) for seed, n in [(5, 1), (5, 3), (6, 2)]
    )
    assert one == three
    assert one["results"] != other["results"]
    assert 120 <= one["deals"] < 600
    assert all(each["high"] - each["mean"] <= 0.3 for each in one["results"])


@long
def test_so_it_does_where_an_imported_module_throws_dice_as_it_loads(site, tmp_path):
    (tmp_path / "weights.py").write_text(
        "import random, numpy\nBOLDNESS = random.random() + numpy.random.random()"
    )
    body = """
    from weights import BOLDNESS
    def act(self, view):
        return view.wager(1 + self.BOLDNESS * 1000 * view.rank % 9)
    """
    run = (write_bot(tmp_path, body), "caller", "--games", 100, "--seed", 1)
    assert results(site, *run, "--workers", 1) == results(site, *run, "--workers", 2)


@long
@pytest.mark.parametrize(
    ("module", "body"),
    [
        ("helpers.py", "import helpers\ndef act(self, view, helpers=helpers): ACT"),
        ("helpers/__init__.py", "def act(self, view): import helpers; ACT"),
        ("lib/helpers.py", "def act(self, view): from lib import helpers; ACT"),
    ],
)
def test_a_bot_never_plays_with_another_bots_module(site, tmp_path, module, body):
    """Two bots are from one file, and each counts its own turns all the same."""
    bots = []
    for owner in ("ann", "bo"):
        (file := tmp_path / owner / module).parent.mkdir(parents=True)
        file.write_text(f"OWNER, turns = {owner!r}, []")
        (tmp_path / owner / "colorsys.py").write_text("1 / 0")  # Python's own comes first
        act = (
            "helpers.turns.append(1); print(helpers.OWNER, len(helpers.turns)); return view.stay()"
        )
        bots.append(write_bot(tmp_path / owner, f"import colorsys\n{body.replace('ACT', act)}"))
    done = site.run("arena", *bots, bots[0], "--games", 1)
    turns = [f"{owner} {turn}" for owner in ("ann", "ann", "bo") for turn in range(1, 7)]
    assert sorted(re.findall(r"(?m)^(?:ann|bo) \d+$", done.stderr)) == sorted(turns)


@long
def test_a_short_run_is_called_too_short_only_if_it_missed_the_precision(site):
    run = ("arena", "standard", "caller", "--games", 100, "--seed", 1, "--precision")
    assert "too few" not in site.run(*run, 5).stderr
    assert "100 deals were too few" in site.run(*run, 0.01).stderr


FAULTS = [
    ("1 / 0", "raised ZeroDivisionError: division by zero", "line 6, in act\n    1 / 0"),
    ("return view.bet(11)", "returned an illegal action: Bot cannot bet $11", "line 4, in act"),
    pytest.param(
        "while True: pass",
        "did not answer within 1 s",
        "line 6, in act\n    while True: pass",
        marks=long,
    ),
    pytest.param("return 'fold'", "returned an illegal action: 'fold' is no", "View(", marks=more),
    pytest.param("sys.exit()", "raised SystemExit", "line 6, in act", marks=more),
    pytest.param("input()", "raised EOFError", "line 6, in act", marks=more),
    pytest.param("os._exit(3)", "ended its process, with status 3", "", marks=long),
    pytest.param("sum(range(10**15))", "did not answer", "There is no traceback", marks=long),
]


def bot_that_fails_with(tmp_path, line):
    """It fails in its third game, so that only the same memory can repeat it."""
    body = f"""
    def act(self, view):
        if self.games == 2 and view.rank <= 6:
            {line}
        return view.stay()
    games = 0
    def watch(self, game):
        self.games += 1
    """
    return write_bot(tmp_path, body)


@pytest.mark.parametrize(("line", "problem", "trace"), FAULTS)
def test_a_fault_stops_the_run_and_says_how_to_see_it_again(site, tmp_path, line, problem, trace):
    bot = bot_that_fails_with(tmp_path, line)
    done = site.run("arena", "caller", bot, "--seed", 1, "--block", 5, "--timeout", 1, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    last = done.stderr.splitlines()[-1]
    assert re.match(r"pokersite arena: in deal \d*[38], rotation \d, Bot \(", last)
    assert problem in last
    assert trace in done.stderr
    assert "games/bots" not in done.stderr

    command = re.search("To see it again: pokersite (.*)", done.stderr)[1]
    assert site.run(*shlex.split(command)).stderr == done.stderr


@pytest.mark.parametrize(
    "line",
    ["1 / 0", pytest.param("os._exit(1)", marks=long), pytest.param("time.sleep(99)", marks=more)],
)
def test_a_flag_folds_for_the_bot_and_counts_its_faults(site, tmp_path, line):
    run = ("caller", "--seed", 1, "--games", 25, "--block", 5, "--timeout", 1, "--fold-on-fault")
    twin = site.run(
        "arena", bot_that_fails_with(tmp_path, "print('!'); return view.fold()"), *run, "--json"
    )
    done = site.run("arena", bot_that_fails_with(tmp_path, line), *run, "--json")
    expected = json.loads(twin.stdout)
    expected["results"][0]["faults"] = twin.stderr.count("!")
    assert twin.stderr.count("!") > 0
    assert json.loads(done.stdout) == expected
    assert done.stderr.count("To see it again") == 1


@long
def test_faults_in_watching_are_counted_but_a_bot_that_cannot_start_stops_the_run(site, tmp_path):
    bot = write_bot(tmp_path, "def act(self, view): return view.stay()\ndef watch(self): pass")
    done = site.run("arena", bot, "caller", "--games", 3, "--fold-on-fault")
    assert re.search(r"Faults\nBot .* 6\ncaller .* 0\n", done.stdout)
    assert "after deal 1, rotation 1, Bot" in done.stderr

    bot = write_bot(tmp_path, "while True: pass")
    done = site.run("arena", bot, "caller", "--fold-on-fault", "--timeout", 0.3)
    assert (done.returncode, done.stdout) == (1, "")
    assert "line 4, in Bot" in done.stderr


def launch(site, *arguments):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return site.launch("arena", *arguments, **streams, start_new_session=True)


@pytest.mark.long
def test_ctrl_c_prints_what_it_has(site):
    run = ("standard", "random", "--seed", "4")
    arena = launch(site, *run, "--games", "100000000")
    assert arena.stderr.readline().startswith("Played 10,000 of")
    os.killpg(arena.pid, signal.SIGINT)
    printed, notices = arena.communicate(timeout=PATIENCE)
    deals = re.match("The classic game: ([0-9,]+) deals", printed)[1]
    assert "standard did better than random" in printed
    assert (arena.returncode, notices.splitlines()[-1]) == (
        130,
        f"pokersite arena: stopped after {deals} deals",
    )
    assert "Traceback" not in notices


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@long
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_hung_worker_outlives_the_command(site, tmp_path, how):
    hangs = "def act(self, view):\n    print(os.getpid(), flush=True)\n    while True: pass"
    arena = launch(site, write_bot(tmp_path, hangs), "caller", "--workers", "1", "--timeout", "99")
    worker = psutil.Process(int(arena.stderr.readline()))
    arena.send_signal(how)
    assert "Traceback" not in arena.communicate(timeout=PATIENCE)[1]
    wait_until(lambda: has_ended(worker), "the worker's end")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("caller", "name 2 to 200 strategies, not 1"),
        ("caller " * 201, "name 2 to 200 strategies, not 201"),
        ("caller absent.py", "cannot read absent.py: No such file or directory"),
        ("caller docs", "docs has no .py file"),
        ("caller caller --rules holdem --seats 11", "--seats: Hold'em has at most 10"),
        ("caller caller --seats 2 --deal 3", "--deal is not for a league"),
        ("caller caller --csv bot.py", "--csv: expected a file that ends in .csv, not bot.py"),
        ("caller caller --csv absent/a.csv", "cannot write absent/a.csv: No such file"),
        ("caller absent.py:Bot", "cannot read absent.py: No such file or directory"),
        ("caller caller --games 0", "--games: expected 1 to 1,000,000,000, not 0"),
        ("caller caller --precision nan", "--precision: expected 0.0001 to"),
        ("caller caller --rules stud", "rules must be classic, holdem, omaha, "),
        ("caller caller --ante 1", "the classic game has no ante"),
        ("caller caller --deal 3 --games 9", "--deal takes no --games, --precision or --save"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    with pytest.raises((CommandError, PokerError, RefusedError), match=re.escape(message)):
        call_command("arena", *arguments.split())
