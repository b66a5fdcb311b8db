"""The PHH cases. tests/engine/ has each kind of fault with other seats and amounts."""

import tomllib

import pytest

from tests.support.phh import refusal, replayed
from tests.support.site import CASES

RULES_BROKEN = {
    "bb-option": "p2 has yet to act",
    "cumulative-allins": "does not reopen the betting",
    "heads-up": "it is p2's turn",
    "min-raise": "the minimum raise is to 60",
    "short-allin-reopen": "does not reopen the betting",
    "unanswered-allin": "p2 has yet to act",
}
LEGAL = sorted(path.stem for path in (CASES / "legal").iterdir())


def test_no_case_is_left_out():
    assert len(LEGAL) == 13
    assert sorted(path.stem for path in (CASES / "illegal").iterdir()) == list(RULES_BROKEN)


@pytest.mark.parametrize("name", LEGAL)
def test_a_legal_hand_ends_with_its_stacks_without_being_told_them(name):
    text = (CASES / "legal" / f"{name}.phh").read_text()
    replay = replayed(text.partition("finishing_stacks")[0])
    assert replay.finishing_stacks == tomllib.loads(text)["finishing_stacks"]
    assert replay.warnings == []


@pytest.mark.parametrize(("name", "rule"), RULES_BROKEN.items())
def test_an_illegal_action_is_refused_with_its_position_and_the_rule(name, rule):
    text = (CASES / "illegal" / f"{name}.phh").read_text()
    fields = tomllib.loads(text)
    position, last = len(fields["actions"]), fields["actions"][-1]
    assert refusal(text).startswith(f"action {position} ('{last}'): ")
    assert rule in refusal(text)
    assert replayed(text.replace(last, fields["_legal_instead"])).record
