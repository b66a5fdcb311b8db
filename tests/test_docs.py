"""The docs' examples are true, and the API's page leaves nothing out."""

import doctest
import re
import shlex

import pytest

from games.live.sockets.protocol import SERVICES
from games.selectors.play.table_view import view_of
from tests.support.site import ROOT
from tests.support.tables import finished_table

API_PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/engine.md"])
def test_python_examples(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_terminal_examples(site, page):
    (example,) = blocks(page, "console")
    command, printed = example.removeprefix("$ pokersite ").split("\n", 1)
    assert site.run(*shlex.split(command)).stdout == printed


@pytest.mark.parametrize("page", ["docs/bots.md", "docs/arena.md"])
@pytest.mark.long
def test_the_bots_tutorial(site, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    for source in blocks(page, "python"):
        (tmp_path / source.split()[1]).write_text(source, "utf-8")
    for example in blocks(page, "console"):
        command, printed = example.removeprefix("$ pokersite ").split("\n", 1)
        done = site.run(*shlex.split(command))
        assert (done.stderr if done.returncode else done.stdout) == printed


def test_the_example_script(site):
    (script,) = blocks("docs/commands.md", "json")
    assert (
        "Winner: South" in site.run("play", "--script", "-", stdin=script.replace("\n", "")).stdout
    )


@pytest.mark.django_db
def test_every_field_event_message_and_error_code_is_documented():
    table = view_of(finished_table(n_games=1))["table"]
    source = "".join(path.read_text("utf-8") for path in (ROOT / "games").rglob("*.py"))
    codes = re.findall(r'(?:RefusedError|super\(\).__init__)\(\s*"(\w+)"', source)
    assert "not_host" in codes
    events = re.findall(r'^    type = "(\w+)"', source, re.MULTILINE)
    assert {"bet", "sit"} < set(events)
    names = [*table, *table["seats"][0], *events, *codes, *SERVICES]
    assert [name for name in names if f"`{name}`" not in API_PAGE] == []
