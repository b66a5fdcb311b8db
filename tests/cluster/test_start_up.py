"""What cannot work is refused, with the reason."""

import pytest

from tests.support.refusals import assert_refused
from tests.support.site import Site, free_port

pytestmark = pytest.mark.cluster


def refusal_of(folder, **variables):
    return Site(folder, **variables).run("serve", "--port", 0)


@pytest.mark.parametrize(
    ("variable", "url", "reason"),
    [
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}", "REDIS_URL needs DATABASE_URL"),
        ("DATABASE_URL", "mysql://a:hunter2@127.0.0.1:{port}/poker", "must name a PostgreSQL"),
        ("DATABASE_URL", "postgresql://a:hunter2%@127.0.0.1:{port}/poker", "cannot be read"),
        ("DATABASE_URL", "postgresql://a:hunter2@127.0.0.1:{port}", "names no database"),
        ("DATABASE_URL", "postgresql://a:hunter2@127.0.0.1:{port}/poker", "Connection refused"),
    ],
)
def test_a_url_that_cannot_work_is_refused_and_its_password_is_not_shown(
    tmp_path, variable, url, reason
):
    refusal = refusal_of(tmp_path, **{variable: url.format(port=free_port())})
    assert_refused(refusal, reason)
    assert "hunter2" not in refusal.stderr


@pytest.mark.parametrize(
    ("url", "reason"),
    [("127.0.0.1:{port}", "cannot be read"), ("redis://127.0.0.1:{port}", "cannot use the Redis")],
)
def test_so_is_a_redis_that_is_not_there(tmp_path, migrated_database, url, reason):
    url = url.format(port=free_port())
    assert_refused(refusal_of(tmp_path, DATABASE_URL=migrated_database, REDIS_URL=url), reason)


def test_so_is_a_database_that_cannot_hold_every_name(tmp_path, postgres):
    postgres.query("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    assert_refused(refusal_of(tmp_path, DATABASE_URL=postgres.url("latin")), "ENCODING 'UTF8'")


def test_a_server_without_redis_must_be_the_only_one(tmp_path, database_url, redis):
    with Site(tmp_path / "first", DATABASE_URL=database_url) as first:
        first.serve()
        second = refusal_of(tmp_path, DATABASE_URL=database_url, REDIS_URL=redis.url())
        assert_refused(second, "only if each has REDIS_URL")
