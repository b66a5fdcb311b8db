from games.live.dealer.cache import MOST_FINISHED_TABLES, MOST_TABLES, Snapshots
from games.models import Table
from games.services.tables.state import TableState


def state_of(table_id, status):
    return TableState(Table(id=str(table_id), status=status), seats={}, departed=[])


def kept(snapshots, table_ids):
    return [table_id for table_id in table_ids if snapshots.get(str(table_id))]


def test_only_the_last_few_tables_to_finish_are_kept_and_they_push_out_no_running_one():
    snapshots, table_ids = Snapshots(), range(MOST_TABLES + 1)
    snapshots.put(running := state_of("running", Table.Status.RUNNING))
    for table_id in table_ids:
        snapshots.put(state_of(table_id, Table.Status.RUNNING))
        snapshots.put(finished := state_of(table_id, Table.Status.FINISHED))
        assert snapshots.get(str(table_id)) is finished
    assert kept(snapshots, table_ids) == list(table_ids[-MOST_FINISHED_TABLES:])
    assert snapshots.get("running") is running


def test_the_unfinished_table_that_moved_longest_ago_makes_room():
    snapshots = Snapshots()
    for table_id in [*range(MOST_TABLES), 0, MOST_TABLES]:
        snapshots.put(state_of(table_id, Table.Status.RUNNING))
    assert kept(snapshots, range(MOST_TABLES + 1)) == [0, *range(2, MOST_TABLES + 1)]
