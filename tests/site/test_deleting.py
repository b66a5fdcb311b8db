"""Whoever has a table open is told when it is deleted."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets import ConnectionClosed

from tests.support.cluster import servers
from tests.support.site import ADMIN_PASSWORD, csrf_token


def is_told_of_deletion(watched, administered):
    """The admin taps Delete twice."""
    table_id = watched.run("play", 3, 20, "--money", 1000).stderr.split("/")[-2]
    admin = administered.http
    token = {"csrfmiddlewaretoken": csrf_token(admin.get("/admin/login/").cookies)}
    admin.post("/admin/login/", data=token | {"username": "admin", "password": ADMIN_PASSWORD})
    with watched.socket(table_id) as socket, ThreadPoolExecutor() as taps:
        socket.next()
        url = f"/admin/games/table/{table_id}/delete/"
        answers = taps.map(lambda _: admin.post(url, data=token).status_code, range(2))
        assert list(answers) == [302, 302]
        assert socket.next()["code"] == "unknown_table"
        with pytest.raises(ConnectionClosed) as closed:
            socket.next()
    return closed.value.rcvd.code == 4404


@pytest.mark.long
def test_on_one_server(site):
    site.serve("--no-demo")
    assert is_told_of_deletion(site, site)


@pytest.mark.cluster
def test_on_another_server_than_the_admins(tmp_path, database_url, redis):
    with servers(
        2, tmp_path, "--no-demo", DATABASE_URL=database_url, REDIS_URL=redis.url()
    ) as both:
        assert is_told_of_deletion(*both)
