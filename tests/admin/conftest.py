import pytest

from games.management.plans import plan_script
from games.services.history.archive import Archive
from tests.support.site import CASES


@pytest.fixture
def example(db):
    plan = plan_script(str(CASES / "worked-example.jsonl"))
    archive = Archive(table=plan.draft.table, strategy=plan.strategy)
    for game in plan.games:
        archive.add(game.record(), game.deck)
    return archive.close()
