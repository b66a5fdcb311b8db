import pytest

from tests.support.rules_files import RulesFile


@pytest.fixture
def file(tmp_path):
    with RulesFile(tmp_path / "mine.py") as file:
        yield file
