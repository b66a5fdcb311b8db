import pytest

from games.bots import BUILT_INS
from tests.support.arena import RULES, report_of

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    "rival",
    [
        pytest.param(name, marks=() if name in ("standard", "rock") else pytest.mark.exhaustive)
        for name in BUILT_INS
        if name != "shark"
    ],
)
def test_in_the_classic_game_it_beats_each_other_built_in(rival):
    assert report_of("shark", rival, deals=1000).results[0].winnings.low > 0


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.exhaustive
def test_it_wins_at_a_mixed_table_of_six(rules):
    rivals = ["standard", "caller", "rock", "dreamer", "fox"]
    assert report_of("shark", *rivals, rules=rules, deals=300).results[0].winnings.low > 0
