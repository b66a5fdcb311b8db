"""A class's folder, through the real command."""

import csv
import json

import pytest

from tests.support.commands import run_here
from tests.support.site import ROOT

pytestmark = pytest.mark.long

RUN = ("--seed", 1, "--games", 40, "--workers", 1)


def bot(act="return view.stay()", top=""):
    head = f"from games.bots import Strategy\n{top}\nclass MyBot(Strategy):\n"
    return f"{head}    def act(self, view):\n        {act}\n"


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def league(site, *arguments):
    done = site.run("arena", *arguments, *RUN, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def reasons(report):
    return {each["name"]: each["reason"] for each in report["disqualified"]}


PICKY = "return view.stay() if view.rank <= helpers.WORST else view.fold()"
SOUND = {
    **{f"bot{n}.py": bot(f"return view.wager({n})") for n in range(1, 6)},
    "Zoë O'Neil.py": bot().replace("\n", "\r\n").encode("utf-8-sig"),
    "random.py": bot("return view.wager(random.randint(1, 3))", "import random"),
    "=1+1.py": bot("print('chatter'); return view.stay()"),
    "picky.py": bot(PICKY, "import helpers"),
    "meddler.py": bot("helpers.WORST = 0; return view.stay()", "import helpers"),
    "twin.py": bot(PICKY, "WORST = 8\nclass helpers: WORST = WORST"),
    "helpers.py": "WORST = 8",
}
CLUTTER = ["__init__.py", "__pycache__/bot1.pyc", "._bot1.py", "sam.py.txt", "old/bot1.py"]
BROKEN = {
    "typo.py": bot("return view.stay(", "import tools"),
    "tools.py": "",
    "latin.py": bot(top="# é").encode("latin-1"),
    "empty.py": "",
    "needs.py": bot(top="open(__file__ + '.json')"),
    "exits.py": bot(top="raise SystemExit"),
    "asks.py": bot("return input()"),
    "rare.py": bot("return view.stay() if view.rank > 5 else 1 / 0"),
    "greedy.py": bot("return view.bet(99)"),
}


def test_a_class_is_ranked_as_if_its_broken_bots_had_never_entered(site, tmp_path):
    folder = hand_in(tmp_path / "class", SOUND | dict.fromkeys(CLUTTER, "("))
    clean, _ = league(site, folder)
    hand_in(folder, BROKEN)
    report, notices = league(site, folder, "--csv", tmp_path / "marks.csv")

    assert report | {"disqualified": []} == clean
    results = {each["name"]: each for each in report["results"]}
    assert {f"{name}.py" for name in results} == SOUND.keys() - {"helpers.py"}
    assert (report["seats"], report["deals"], report["games"]) == (5, 40, 440)
    assert sum(each["mean"] for each in results.values()) == pytest.approx(0)
    assert results["picky"]["mean"] != 0, "it would fold every hand with the meddler's helpers"
    assert reasons(report) == {
        "asks": "asks.py, line 5: raised EOFError: EOF when reading a line",
        "empty": "empty.py has no subclass of games.bots.Strategy with a method act",
        "exits": "exits.py, line 2: SystemExit",
        "greedy": "greedy.py, line 4: returned an illegal action: greedy cannot bet $99: "
        "that is more than the $10 they have left",
        "latin": "latin.py, line 2: this is not UTF-8; save the file as UTF-8",
        "needs": "needs.py, line 2: FileNotFoundError: [Errno 2] No such file or directory: "
        "'needs.py.json'",
        "rare": "rare.py, line 5: raised ZeroDivisionError: division by zero",
        "typo": "typo.py, line 5: SyntaxError: '(' was never closed",
    }
    assert "Left out, as no bot: old, sam.py.txt, helpers.py, tools.py\n" in notices
    assert "chatter" not in notices

    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert len(rows) == 19
    assert rows["'=1+1"]["file"] == "'=1+1.py"
    assert float(rows["Zoë O'Neil"]["mean"]) == pytest.approx(results["Zoë O'Neil"]["mean"])
    assert (rows["rare"]["mean"], rows["rare"]["disqualified"]) == ("", reasons(report)["rare"])


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (bot("while True: pass"), "bad.py, line 5: did not answer within 1 s"),
        (bot(top="import os; os._exit(3)"), "as it loaded, ended its process, with status 3"),
        *(
            pytest.param(*each, marks=pytest.mark.exhaustive)
            for each in [
                (bot(top="while True: pass"), "bad.py, line 2: as it loaded, did not answer"),
                (bot("import os; os._exit(0)"), "ended its process, with status 0"),
                (bot("sum(range(10**15))"), "did not answer within 1 s"),
                (bot(top="raise KeyboardInterrupt"), "bad.py, line 2: as it loaded, raised Key"),
            ]
        ),
    ],
)
def test_a_bot_that_hangs_or_dies_is_out_even_if_faults_are_folded(site, tmp_path, source, reason):
    hand_in(tmp_path, {"bad.py": source})
    report, _ = league(
        site, tmp_path / "bad.py", "caller", "maniac", "--fold-on-fault", "--timeout=1"
    )
    assert reasons(report)["bad"].startswith(reason)
    assert [each["name"] for each in report["results"]] == ["caller", "maniac"]


def test_an_exception_can_be_forgiven_or_else_too_few_may_be_left(site, tmp_path):
    rare = hand_in(tmp_path, BROKEN) / "rare.py"
    report, _ = league(site, rare, "caller", "--fold-on-fault")
    assert (report["disqualified"], report["results"][0]["faults"] > 0) == ([], True)
    done = site.run("arena", rare, "caller", *RUN)
    assert (done.returncode, done.stdout) == (1, "")
    assert "fewer than two bots are left. rare: rare.py, line 5: raised Zero" in done.stderr


@pytest.mark.exhaustive
def test_the_workers_change_neither_results_nor_reasons(site, tmp_path):
    run = ("arena", hand_in(tmp_path / "class", SOUND | BROKEN), *RUN[:4], "--workers")
    one, three = site.run(*run, 1), site.run(*run, 3)
    assert "Disqualified:\n  asks: " in one.stdout
    assert one.stdout == three.stdout


@pytest.mark.parametrize(
    "rules",
    ["holdem"]
    + [pytest.param(each, marks=pytest.mark.exhaustive) for each in ("omaha_hi_lo", "short_deck")],
)
def test_the_example_bots_play_other_games_too(site, rules):
    report, _ = league(site, ROOT / "examples/bots", "maniac", "--rules", rules)
    assert (len(report["results"]), report["disqualified"]) == (5, [])


@pytest.mark.exhaustive
@pytest.mark.parametrize("typed", ["low.py:Lowball", "low.py"])
def test_house_rules_among_the_bots_are_no_bot(site, tmp_path, typed):
    rules = (ROOT / "examples/house_rules/lowball.py").read_bytes()
    folder = hand_in(tmp_path / "class", {"low.py": rules, "ann.py": bot()})
    report, notices = league(site, folder, "caller", "--rules", f"{folder}/{typed}")
    assert (report["disqualified"], "as no bot: low.py" in notices) == ([], True)


@pytest.mark.parametrize("typed", ["week3/bots", "bots/"])
def test_a_mistyped_folder_is_not_taken_for_a_built_in_bot(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    done = run_here("arena", typed, "caller")
    assert done.returncode == 1
    assert done.stderr.startswith(f"pokersite arena: cannot read {typed}: ")


def test_a_fault_in_house_rules_stops_the_league_and_is_no_bots(site, tmp_path):
    rules = "from games.engine import *\nclass Odd(ClassicRules):\n def hand(self, *_):\n  1 / 0"
    hand_in(tmp_path, {"odd.py": rules, "ann.py": bot("return view.rank and view.stay()")})
    done = site.run("arena", *tmp_path.glob("*.py"), "caller", "--rules", f"{tmp_path}/odd.py:Odd")
    assert (done.returncode, "Disqualified" in done.stderr) == (1, False)
    assert "odd.py, line 4" in done.stderr.splitlines()[-1]
