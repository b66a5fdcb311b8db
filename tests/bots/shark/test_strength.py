import pytest

from benchmarks.shark.exploiters import STYLES
from benchmarks.shark.search import Search
from games.bots import BUILT_INS
from games.engine import FIXED_LIMIT, rules_named
from tests.support.arena import RULES, report_of

pytestmark = pytest.mark.long


def is_a_clear_winner(*rivals, **settings):
    results = report_of("shark", *rivals, **settings).results
    return next(each for each in results if each.name == "shark").winnings.low > 0


@pytest.mark.parametrize(
    "rival",
    [
        pytest.param(name, marks=() if name in ("standard", "rock") else pytest.mark.exhaustive)
        for name in BUILT_INS
        if name != "shark"
    ],
)
def test_in_the_classic_game_it_beats_each_other_built_in(rival):
    assert is_a_clear_winner(rival, deals=1000)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.exhaustive
def test_it_wins_at_a_mixed_table_of_six(rules):
    rivals = ["standard", "caller", "rock", "dreamer", "fox"]
    assert is_a_clear_winner(*rivals, rules=rules, deals=300)


@pytest.mark.exhaustive
@pytest.mark.parametrize("betting", [None, FIXED_LIMIT])
@pytest.mark.parametrize("name", ["omaha", "omaha5", "omaha_hi_lo", "short_deck"])
def test_it_beats_standard_in_the_variants(name, betting):
    assert is_a_clear_winner("standard", rules=rules_named(name, betting=betting), deals=800)


@pytest.mark.exhaustive
def test_a_search_that_starts_from_check_raises_finds_nothing_that_wins():
    search = Search(seed=1)
    assert search.score(search.improved(STYLES["check-raises"], 55), 10) < 0
