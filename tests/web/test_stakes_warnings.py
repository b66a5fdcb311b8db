"""Programs and commands may have stakes above the stacks, and are told of it."""

import pytest

from tests.support.commands import run_here

WARNING = "The big blind, $60, is more than the starting stack, $50."


def test_the_api_makes_the_table_and_warns(server):
    def warnings(**body):
        body |= {"rules": "holdem", "money": 50}
        return server.http.post("/api/tables/", json=body, headers=server.guest()).json()[
            "warnings"
        ]

    assert (warnings(big_blind=60), warnings(big_blind=50)) == ([WARNING], [])


@pytest.mark.parametrize(
    "command", ["play 2 1 --no-save", "arena caller caller --games 2 --workers 1"]
)
def test_a_command_plays_and_warns(command):
    done = run_here(*command.split(), "--rules=holdem", "--big-blind=60", "--money=50")
    assert (done.returncode, done.stderr.splitlines()[0]) == (0, WARNING)
