"""The docs' examples run, their links and paths exist, and the API's page leaves nothing out."""

import doctest
import re
import shlex

import pytest

from games.live.sockets.protocol import SERVICES
from games.selectors.play.table_view import view_of
from tests.support.commands import run_here
from tests.support.site import ROOT
from tests.support.tables import finished_table

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", PAGES[page], re.DOTALL)


def prose(page):
    return re.sub("```.*?```", "", PAGES[page], flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def examples(*, of_the_arena):
    for page in PAGES:
        for example in blocks(page, "console"):
            command, printed = example.removeprefix("$ pokersite ").split("\n", 1)
            if command.startswith("arena") == of_the_arena:
                yield pytest.param(page, command, printed, id=command)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_python_examples(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.django_db
@pytest.mark.parametrize(("page", "command", "printed"), [*examples(of_the_arena=False)])
def test_terminal_examples(page, command, printed):
    done = run_here(*shlex.split(command))
    assert (done.returncode, done.stdout) == (0, printed), page


@pytest.mark.long
@pytest.mark.parametrize(("page", "command", "printed"), [*examples(of_the_arena=True)])
def test_the_arenas_examples(site, tmp_path, monkeypatch, page, command, printed):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for source in blocks(page, "python"):
        (tmp_path / source.split()[1]).write_text(source, "utf-8")
    done = site.run(*shlex.split(command))
    assert (done.returncode, done.stdout) == (0, printed), done.stderr


@pytest.mark.django_db
def test_the_example_script():
    _, script = blocks("docs/reference/formats.md", "json")
    assert (
        "Winner: South" in run_here("play", "--script", "-", stdin=script.replace("\n", "")).stdout
    )


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = ((ROOT / page).parent / path).resolve() if path else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target.relative_to(ROOT).as_posix()), link


@pytest.mark.parametrize("page", PAGES)
def test_every_path_exists(page):
    """A page may give a path from the project's root, from `games/` or from `games/engine/`."""
    folders = [ROOT, ROOT / "games", ROOT / "games" / "engine"]
    paths = re.findall(r"`(\w[\w/.-]*(?:/|\.(?:py|js|mjs|css|html|md|toml|txt)))`", prose(page))
    written_by_the_reader = {source.split()[1] for source in blocks(page, "python")}
    in_the_data_folder = {"backups/"}
    for path in set(paths) - written_by_the_reader - in_the_data_folder:
        assert any((folder / path).exists() for folder in folders), path


def test_every_page_that_the_source_names_exists():
    for folder in ("benchmarks", "deploy", "games", "pokersite", "static", "templates", "tests"):
        for file in (ROOT / folder).rglob("*"):
            if file.is_file() and file.suffix != ".pyc" and "released" not in file.parts:
                for page in re.findall(rb"docs/[\w/-]+\.md", file.read_bytes()):
                    assert page.decode() in PAGES, file


def test_the_index_lists_every_page():
    listed = {f"docs/{link}" for link in re.findall(r"\]\((.+?)\)", PAGES["docs/README.md"])}
    assert listed == {page for page in PAGES if page.count("/") == 2}


@pytest.mark.django_db
def test_every_field_event_message_and_error_code_is_documented():
    table = view_of(finished_table(n_games=1))["table"]
    source = "".join(path.read_text("utf-8") for path in (ROOT / "games").rglob("*.py"))
    codes = re.findall(r'(?:RefusedError|super\(\).__init__)\(\s*"(\w+)"', source)
    assert "not_host" in codes
    events = re.findall(r'^    type = "(\w+)"', source, re.MULTILINE)
    events += re.findall(r'TableEvent\(\s*"(\w+)"', source)
    assert {"bet", "sit"} < set(events)
    names = [*table, *table["seats"][0], *events, *codes, *SERVICES]
    assert [name for name in names if f"`{name}`" not in PAGES["docs/reference/api.md"]] == []
