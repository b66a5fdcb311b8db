"""A site that the last release filled gives the same answers after an upgrade or a restore."""

import re

import pytest

from tests.released.answers import Asker, write_backup
from tests.released.changes import expected_today
from tests.released.comparing import differences, parsed
from tests.support.released import output_of
from tests.support.site import Site

DATABASES = [
    pytest.param("sqlite", marks=pytest.mark.long),
    pytest.param("postgresql", marks=pytest.mark.cluster),
]
EVERYTHING = ""
# Every table, record, ledger, chat and total, without most of the other ways to show them.
THE_DATA = r"(spectator|Ann) /api/[^?]+$|.*/standings/|spectator /arena/"


def differences_at(site, asked):
    """Asks the questions that match, and then plays the running games to their ends."""
    expected = expected_today()
    asker = Asker(site, expected["tables"], expected["cookies"])

    def compare(answers):
        for question, answer in answers.items():
            yield from differences(answer, parsed(question, asker.ask(question)), question)

    site.serve("--no-demo")
    answers = {
        each: answer for each, answer in expected["answers"].items() if re.match(asked, each)
    }
    yield from compare(answers)
    for label, turns in expected["turns"].items():
        yield from differences(turns, asker.play_on(label), f"the turns at <{label}>")
    yield from compare(expected["afterwards"])
    assert "Traceback" not in site.output


def assert_same_answers(site, asked):
    found = list(differences_at(site, asked))
    assert not found, "\n".join([f"{len(found)} answers differ:", *found[:40]])


@pytest.mark.parametrize("old_site", DATABASES, indirect=True)
def test_after_an_upgrade(old_site):
    assert_same_answers(old_site, EVERYTHING)


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.exhaustive
def test_after_restoring_its_backup(request, tmp_path, database):
    url = database == "postgresql" and request.getfixturevalue("database_url")
    with Site(tmp_path / "data", **({"DATABASE_URL": url} if url else {})) as site:
        restored = output_of(site, "restore", write_backup(tmp_path / "backup"))
        assert restored == "Restored 76 games at 16 tables.\n"
        assert_same_answers(site, THE_DATA)
