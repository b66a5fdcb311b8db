"""What people built on the last release goes on working: seeds, examples and its `connect`."""

import doctest
import re
import shlex

import pytest
from django.core.management import call_command

from tests.released.answers import FOLDER, load
from tests.released.changes import in_todays_words
from tests.released.comparing import differences, parsed
from tests.site.test_connect import DIARIST, check_diarist
from tests.support.connected import Classroom

PRINTED = load("commands")
EXAMPLES = FOLDER / "examples"


def blocks(page, language):
    return re.findall(f"(?s)```{language}\n(.*?)```", (EXAMPLES / f"{page}.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    "command",
    [pytest.param(each, marks=[pytest.mark.long] * ("arena" in each)) for each in PRINTED],
)
def test_a_seed_gives_the_same_output(command, capsys):
    call_command(*command.split())
    released, found = (
        {"text": text} for text in (in_todays_words(PRINTED[command]), capsys.readouterr().out)
    )
    assert list(differences(parsed(command, released), parsed(command, found))) == []


@pytest.mark.parametrize("page", ["README", "engine", "odds"])
def test_the_python_examples(page):
    result = doctest.testfile(str(EXAMPLES / f"{page}.txt"), False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.long
@pytest.mark.parametrize("page", ["README", "commands", "odds", "bots", "arena"])
def test_the_terminal_examples_and_their_bots(site, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    for source in blocks(page, "python"):
        (tmp_path / source.split()[1]).write_text(source, "utf-8")
    examples = blocks(page, "console")
    assert examples
    for example in examples:
        command, printed = example.removeprefix("$ pokersite ").split("\n", 1)
        done = site.run(*shlex.split(command))
        assert (done.stderr if done.returncode else done.stdout) == printed


@pytest.mark.django_db
def test_the_audit_can_be_called_from_python():
    from games.selectors.audit import audit

    assert audit(table_id=None) == []


@pytest.mark.long
@pytest.mark.parametrize("rules", ["classic", "holdem"])
def test_the_releases_connect_plays_at_todays_server(release, server, tmp_path, rules):
    """The stacks are too deep for anybody to be out after one hand."""
    settings = {"n_player": 3, "bots": 1, "strategies": ["caller"], "n_games": 4, "money": 330}
    with Classroom(server, tmp_path, rules=rules, open_cards=True, **settings) as room:
        diarist, built_in = (
            room.launch(*release, "connect", room.link, strategy).until_told("has seat")
            for strategy in (room.write(DIARIST), "standard")
        )
        room.order("start")
        check_diarist(room, diarist.ends_with(0))
        assert re.search(r" in \d games?, place \d of 3\n$", built_in.ends_with(0).stdout)
