import pytest

from tests.share.stand_in import StandIn


@pytest.fixture
def stand_in(tmp_path):
    return StandIn(tmp_path / "bin")
