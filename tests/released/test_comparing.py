"""The comparison lets an answer say more, and never less or something else."""

import pytest

from tests.released.comparing import differences

PAGE = {"page": "Game 3: Ann won $5 with [ace of clubs], and Ben lost $4"}


@pytest.mark.parametrize(
    ("released", "found"),
    [
        ({"seats": [{"money": 5}]}, {"seats": [{"money": 5, "chips": 500}], "variant": "holdem"}),
        (PAGE, {"page": "Hand 3 of 9. Ann [ace of clubs] is up $5 [ace of clubs], Ben is down $4"}),
    ],
)
def test_new_fields_and_new_words_are_no_difference(released, found):
    assert list(differences(released, found)) == []


@pytest.mark.parametrize(
    ("released", "found"),
    [
        ({"cards": None}, {}),
        ({"cards": None}, {"cards": ["As", "Ah"]}),
        ({"money": 5}, {"money": 5.0}),
        ({"games": [1, 2]}, {"games": [1]}),
        ({"games": [1]}, {"games": [1, 2]}),
        ({"version": lambda version: version >= 7}, {"version": 6}),
        (PAGE, {"json": {}}),
        (PAGE, {"page": "Game 3: Ann won $500 with [ace of clubs], and Ben lost $4"}),
        (PAGE, {"page": "Game 3: Ben won $5 with [ace of clubs], and Ann lost $4"}),
        (PAGE, {"page": PAGE["page"] + " with [two of clubs]"}),
    ],
)
def test_anything_else_is(released, found):
    assert list(differences(released, found))
