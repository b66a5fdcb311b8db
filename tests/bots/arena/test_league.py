from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.bots import BotError
from games.bots.arena.entries import Entries
from games.bots.arena.match import unique_names
from games.bots.arena.sizes import Sizes
from games.bots.arena.sums import Sums
from games.engine import ClassicRules, HoldemRules
from tests.support.arena import RULES, league_of, match_of, write_bot

STAYS = "def act(self, view): return view.stay()"


def tables_of(bots, deals=1000, seats=None, seed=1):
    match = match_of(*["caller"] * bots, rules="holdem", seed=seed, is_league=True)
    match, deals = Sizes(deals, seats=seats).fit(match)
    blocks = (range(1, deals + 1)[at : at + match.block] for at in range(0, deals, match.block))
    return [table for block in blocks for table in match.tables(block)]


@pytest.mark.parametrize(
    ("bots", "seats", "size", "deals"),
    [
        (10, None, 10, 1000),
        (11, None, 5, 1000),
        (30, None, 5, 1000),
        (31, 6, 6, 1002),
        (7, 2, 2, 1000),
        (3, 9, 3, 1000),
        pytest.param(200, None, 5, 1000, marks=pytest.mark.long),
    ],
)
def test_all_play_as_many_deals_and_meet_equally_often(bots, seats, size, deals):
    played, met, tables = Counter(), Counter(), tables_of(bots, seats=seats)
    for table, numbers in tables:
        assert len(set(table)) == size
        played.update(dict.fromkeys(table, len(numbers)))
        met.update(combinations(sorted(table), 2))
    assert played == dict.fromkeys(range(bots), deals)
    assert len(met) == bots * (bots - 1) // 2
    assert all(abs(times - met.total() / len(met)) <= 2 for times in met.values())
    dealt = [deal for _, numbers in tables for deal in numbers]
    assert dealt == list(range(1, bots * deals // size + 1))


def test_the_seed_draws_the_tables():
    assert tables_of(12) == tables_of(12) != tables_of(12, seed=2)


@pytest.mark.parametrize("rules", RULES)
def test_copies_of_a_bot_score_exactly_zero_at_any_tables(rules):
    report = league_of(*["standard"] * 12, rules=rules, deals=20)
    assert (report.seats, report.deals, report.games) == (5, 20, 240)
    assert {(each.winnings.high, each.tier) for each in report.results} == {(0, 1)}
    assert {won.mean for each in report.results for won in each.against if won} == {0}


def test_who_beats_whom_follows_the_money(tmp_path):
    raiser = write_bot(tmp_path, "def act(self, view): return view.wager(6)", "Raiser")
    folder = write_bot(tmp_path, "def act(self, view): return view.fold()", "Folder")
    report = league_of(raiser, folder, folder, rules="holdem", seats=2, deals=60)
    table = [[won and won.mean for won in each.against] for each in report.results]
    assert table == [[None, 3, 3], [-3, None, 0], [-3, 0, None]]
    assert [(each.winnings.mean, each.tier) for each in report.results] == [
        (1.5, 1),
        (-0.75, 2),
        (-0.75, 2),
    ]


def test_at_one_table_a_lead_is_the_gap_between_two_bots():
    report = league_of("random", "caller", "maniac", rules="holdem")
    names = [each.name for each in report.results]
    for gap in report.gaps:
        ahead = report.results[names.index(gap.ahead)]
        assert ahead.against[names.index(gap.behind)] == gap.difference


def test_two_bots_that_seldom_met_have_no_interval():
    leads = [league_of("random", "caller", deals=n, block=1).results[0].against[1] for n in (4, 5)]
    assert [lead.margin is None for lead in leads] == [True, False]


def test_a_bot_that_seeds_random_loads_nobody_elses_dice(tmp_path, capsys):
    own = "def random(self, view): return view.stay()\ndef act(self, v): return self.random(v)"
    seeder = write_bot(tmp_path, f"random.seed(42)\n{own}", "Seeder")
    body = "def act(self, view): print(self.random.random(), random.random()); return view.fold()"
    league_of(seeder, write_bot(tmp_path, body), deals=10)
    throws = capsys.readouterr().out.split()
    assert len(set(throws)) == len(throws) == 40


def tiers_of(skills, random, blocks=20):
    sums = Sums(len(skills))
    for _ in range(blocks):
        sums.add([round(random.gauss(skill, 100)) for skill in skills], games=100)
    return sums


@pytest.mark.parametrize(("bots", "most"), [(2, 22), (3, 22), (8, 15), (30, 9)])
def test_equal_bots_are_seldom_split(bots, most):
    random = Random(bots)
    assert sum(max(tiers_of([0] * bots, random).tiers().values()) > 1 for _ in range(250)) <= most


def test_a_line_is_drawn_exactly_where_all_above_beat_all_below():
    random, lines = Random(1), 0
    for _ in range(100):
        sums = tiers_of([random.choice([0, 40, 150, 300]) for _ in range(7)], random)
        ranking, tiers = sums.ranking(), sums.tiers()
        for cut in range(1, 7):
            pairs = ((above, below) for above in ranking[:cut] for below in ranking[cut:])
            is_apart = all(sums.difference(*pair).is_significant for pair in pairs)
            assert tiers[ranking[cut]] - tiers[ranking[cut - 1]] == is_apart
            lines += is_apart
    assert lines > 100


def test_alike_names_are_numbered_past_any_that_is_taken():
    assert unique_names(["a", "a #1", "a", "b"]) == ["a #2", "a #1", "a #3", "b"]


@pytest.mark.parametrize(
    ("typed", "is_league"),
    [
        ("ann.py:Ann caller", False),
        ("ann.py caller", True),
        (". caller", True),
        ("caller " * 10, False),
        ("caller " * 11, True),
    ],
)
def test_what_makes_a_league(tmp_path, monkeypatch, typed, is_league):
    monkeypatch.chdir(tmp_path)
    write_bot(tmp_path, STAYS, "Ann")
    (tmp_path / "caller").mkdir()
    assert Entries(typed.split(), HoldemRules()).is_league == is_league


def test_a_folder_holds_200_bots_and_their_modules(tmp_path):
    (tmp_path / "helpers.py").touch()
    for number in range(200):
        write_bot(tmp_path, f"import helpers\n{STAYS}", f"Bot{number}")
    assert len(Entries([str(tmp_path)], ClassicRules()).recipes) == 201
    with pytest.raises(BotError, match="name 2 to 200 strategies, not 201"):
        Entries([str(tmp_path), "caller"], ClassicRules())


def test_only_what_tools_leave_in_a_folder_goes_unmentioned(tmp_path):
    for name in ("__ann.py", "_ben.py", "__init__.py", "__pycache__", "__MACOSX", ".DS_Store"):
        (tmp_path / name).touch()
    entries = Entries([str(tmp_path)], ClassicRules())
    assert ([each.name for each in entries.recipes], entries.left_out) == (["__ann", "_ben"], [])
