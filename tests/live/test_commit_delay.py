import pytest

from games.live.dealer.commit_delay import MAX_SECONDS, CommitDelay


def delay_after_a_second_of(tables):
    delay = CommitDelay(now=0)
    for batch in range(1, 101):
        delay.count(map(str, range(tables)), now=batch / 100)
    return delay


@pytest.mark.parametrize(("tables", "seconds"), [(1, 0.0001), (100, 0.01), (2000, MAX_SECONDS)])
def test_batches_are_spaced_by_how_many_tables_move_and_not_by_how_fast(tables, seconds):
    assert delay_after_a_second_of(tables).seconds == pytest.approx(seconds)


def test_the_delay_goes_when_the_tables_do():
    delay = delay_after_a_second_of(500)
    delay.count([], now=2)
    assert delay.seconds == 0
