"""Starting, stopping and restarting the real server."""

import os
import re
import socket
import subprocess

import pytest

from tests.support.packed import cards_in
from tests.support.refusals import assert_refused
from tests.support.site import CASES, ROOT, Site, csrf_token, free_port, wait_until


def can_log_in(site, password):
    csrf = csrf_token(site.http.get("/admin/login/").cookies)
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": csrf}
    return site.http.post("/admin/login/", data=form).status_code == 302


@pytest.mark.long
def test_the_first_start_sets_everything_up_and_prints_the_password_once(tmp_path):
    with Site(tmp_path / "new") as site:
        site.environment["POKERSITE_ADMIN_PASSWORD"] = " "  # which is no password
        site.serve()
        password = re.search(r"Password: (\S{16})\n", site.output)[1]
        assert f"running at {site.url}/ (this machine only)" in site.output
        assert "changepassword admin" in site.output
        assert can_log_in(site, password)
        (demo,) = site.listed_tables()
        for asset in ("css/shared/base.css", "admin/css/base.css"):
            assert site.http.get(f"/static/{asset}").status_code == 200
        assert "DEBUG" not in site.http.get("/nothing/").text
        assert site.http.get("/", headers={"Host": "other.example"}).status_code == 400
        assert "Warning" not in site.output
        if os.name == "posix":
            assert (site.folder / "secret_key").stat().st_mode & 0o077 == 0

        site.kill()
        site.serve()
        assert "Password" not in site.output
        assert site.http.get("/admin/").status_code == 200, "the secret key must not change"
        assert site.listed_tables() == {demo}

        site.kill()
        site.serve("--no-demo")
        assert site.listed_tables() == set()


def test_the_demo_plays_when_a_socket_opens(site):
    site.serve()
    (demo,) = site.listed_tables()
    assert site.view(demo)["table"]["game"] == 0
    with site.socket(demo) as watching:
        assert watching.until(lambda table: table["game"])[-1]["table"]["board"]


@pytest.mark.long
def test_a_game_goes_on_with_the_same_cards_after_the_server_is_killed(site):
    site.serve("--no-demo")
    host = site.guest()
    table_id = site.table(host, n_games=2, threshold=9, money=50, pace=1000)
    with site.socket(table_id, host) as hosting:
        hosting.next()
        for command in ("start", "step", "step", "step", "resume"):
            seen = hosting.ask(command)["table"]
        site.kill()
    [(deck, finished_at)] = site.query("select deck, finished_at from games_game")
    assert (seen["to_act"], finished_at) == (3, None)

    site.query("update games_table set pace = 0, due_at = created_at")  # its deadline has passed
    site.serve("--no-demo")
    wait_until(lambda: site.view(table_id)["table"]["status"] == "finished", "the table's end")
    first, second = site.games(table_id)
    assert [each["cards"] for each in first["players"]] == [each["cards"] for each in seen["seats"]]
    assert first["rounds"][0]["actions"][:2] == seen["rounds"][0]["actions"]
    assert first["board"] == cards_in(deck)[12:17]
    assert [p["money_after"] for p in first["players"]] == [
        p["money_before"] for p in second["players"]
    ]


@pytest.mark.long
def test_the_dealer_outlasts_a_database_that_fails(site):
    site.serve("--no-demo")
    host = site.guest()
    with site.socket(site.table(host, n_games=1, pace=0), host) as hosting:
        hosting.next()
        site.query("alter table games_seat rename to away")
        hosting.send("start")
        assert hosting.next_of("error")["code"] == "unavailable"
        site.query("alter table away rename to games_seat")
        hosting.send("start")
        assert hosting.until_finished()[0]["version"] == 1


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals: use Linux, macOS or WSL")
@pytest.mark.long
def test_the_server_stops_quietly_while_a_table_is_watched(site):
    site.serve()
    with site.socket(*site.listed_tables()) as watching:
        watching.until(lambda table: table["game"])
        started = site.output
        site.process.terminate()
        assert site.process.wait(timeout=30) == 0
    assert site.output == started


@pytest.mark.long
def test_runserver_deals_games_too(site):
    site.port = free_port()
    site.listen("runserver", "--noreload", str(site.port))
    host = site.guest()
    with site.socket(site.table(host, n_games=1, pace=0), host) as hosting:
        hosting.send("start")
        assert hosting.until_finished()[-1]["table"]["game"] == 1
    assert site.http.get("/static/css/shared/base.css").status_code == 200


@pytest.mark.parametrize("command", [["serve", "--port"], ["runserver"]], ids=" ".join)
def test_a_port_in_use_is_named_before_anything_is_stored(tmp_path, command):
    site = Site(tmp_path / "new")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(site.run(*command, port), f"port {port} is already in use")
    assert not site.folder.exists()


@pytest.mark.parametrize("command", [["serve", "--port", 0], ["play", 3, 2], ["migrate"]], ids=str)
def test_a_data_folder_that_cannot_be_written_is_named(tmp_path, command):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert_refused(Site(folder).run(*command), f"cannot write to the data folder {folder}")


@pytest.mark.long
def test_a_second_server_on_the_same_data_folder_is_refused(server):
    assert_refused(server.run("serve", "--port", 0), "another Pokersite server is using")


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    database = tmp_path / "pokersite.sqlite3"
    database.write_text("a shopping list, long enough to be taken for a header" * 10)
    before = database.read_bytes()
    assert_refused(Site(tmp_path).run("play", 3, 2), "file is not a database")
    assert database.read_bytes() == before


@pytest.mark.long
def test_commands_that_start_together_share_one_new_data_folder(tmp_path):
    site = Site(tmp_path / "new")
    script = ["play", "--script", str(CASES / "worked-example.jsonl")]
    runs = [
        site.launch(*command, stdout=subprocess.DEVNULL)
        for command in (script, ["dumpdata"], script)
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert site.query("select count(*) from games_game") == [(4,)]


def test_static_files_are_compressed_and_not_sent_twice(server):
    script = server.http.get("/static/js/table/main.js")
    assert "connect(receive" in script.text
    assert script.num_bytes_downloaded < len(script.content) / 2
    again = server.http.get(script.url, headers={"If-None-Match": script.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert "Content-Encoding" not in server.http.get("/").headers


def test_scripts_and_styles_lose_their_comments_and_nothing_else(server):
    files = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("static/css/**/*.css")]
    assert files
    for file in files:
        expected, is_in_comment = [], False
        for line in file.read_text("utf-8").split("\n"):
            is_in_comment |= line.lstrip().startswith("/*")
            has_code_after = "*/" in line.removesuffix("*/")
            is_comment = (is_in_comment and not has_code_after) or line.lstrip().startswith("//")
            expected.append("" if is_comment else line)
            is_in_comment &= "*/" not in line
            assert is_comment or line.count("`") % 2 == 0, f"a string in {file} spans lines"
        served = server.http.get(f"/{file.relative_to(ROOT).as_posix()}")
        assert served.content.decode().split("\n") == expected, file


def test_a_remembered_static_file_suits_each_visitor_and_shows_nothing_of_the_first(server):
    url, content = "/static/img/icon.svg", (ROOT / "static" / "img" / "icon.svg").read_bytes()
    first = server.http.get(url, headers={"Host": "first.example", "If-None-Match": '"old"'})
    plain = server.http.get(url, headers={"Accept-Encoding": "identity"})
    assert first.content == plain.content == server.http.get(url).content == content
    assert "Content-Encoding" not in plain.headers
    assert "first.example" not in str(server.http.get(url).headers)
    assert "default-src 'none'" in plain.headers["Content-Security-Policy"]
    assert server.http.get(url, headers={"Range": "bytes=0-3"}).content == content[:4]
    assert server.http.get("/static/nothing.js").status_code == 404
