"""One run of a `cloudflared` that misbehaves."""

from contextlib import closing

import pytest
from django.core.management import CommandError

from pokersite.share import tunnel as module
from pokersite.share.tunnel import Tunnel, find_cloudflared
from tests.support.site import wait_until


def start(stand_in, behaviour="works", origin="http://127.0.0.1:1"):
    stand_in.plan(behaviour)
    return closing(Tunnel(str(stand_in.program), origin))


@pytest.mark.parametrize(
    ("platform", "how"),
    [("darwin", "brew install"), ("win32", "winget install"), ("linux", "cloudflared/releases")],
)
def test_without_the_program_it_says_how_to_get_it(monkeypatch, platform, how):
    monkeypatch.setattr("shutil.which", lambda _: None)
    with monkeypatch.context() as patch, pytest.raises(CommandError, match=how):  # noqa: PT012
        patch.setattr("sys.platform", platform)
        find_cloudflared()


def test_the_users_own_configuration_is_left_out(stand_in, tmp_path, monkeypatch):
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared" / "config.yaml").write_text("tunnel: blog")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "fatal")
    with start(stand_in) as tunnel:
        assert (tunnel.wait_for_url(), tunnel.is_connected) == (stand_in.run(0).url, True)


@pytest.mark.parametrize(
    ("behaviour", "cause"), [("offline", "no such host"), ("quits", "connection failed")]
)
def test_one_that_exits_is_quoted(stand_in, behaviour, cause):
    with (
        start(stand_in, behaviour) as tunnel,
        pytest.raises(CommandError, match=f"stopped before the tunnel opened.*{cause}"),
    ):
        tunnel.wait_for_url()


@pytest.mark.parametrize(
    ("text", "cause"), [("#!/bin/sh\n", "It said nothing"), ("\0", "cannot run .*format error")]
)
def test_a_broken_program_is_named(stand_in, text, cause):
    stand_in.program.write_text(text)
    with start(stand_in) as tunnel, pytest.raises(CommandError, match=cause):
        tunnel.wait_for_url()


def test_one_that_gives_no_address_is_given_up(stand_in, monkeypatch):
    monkeypatch.setattr(module, "SECONDS_FOR_ADDRESS", 0.1)
    with start(stand_in, "hangs") as tunnel:
        run = stand_in.run(0)
        with pytest.raises(CommandError, match="gave no address in"):
            tunnel.wait_for_url()
    assert run.has_ended()


def test_an_address_is_not_yet_a_connection(stand_in, monkeypatch):
    monkeypatch.setattr(module, "SECONDS_TO_CONNECT", 0.2)
    with start(stand_in, "blocked") as tunnel:
        assert (tunnel.wait_for_url(), tunnel.is_connected) == (stand_in.run(0).url, False)


def test_a_flood_of_logs_does_not_stall_it(stand_in, server):
    with start(stand_in, "floods", server.url) as tunnel:
        tunnel.wait_for_url()
        with stand_in.run(0).browser() as ann:
            assert ann.get("/healthz", headers={"Host": "localhost"}).status_code == 200


@pytest.mark.parametrize(
    ("behaviour", "as_wrapper"),
    [("works", True), pytest.param("ignores-signals", False, marks=pytest.mark.long)],
)
def test_closing_ends_one_that_would_stay(stand_in, behaviour, as_wrapper):
    stand_in.install(as_wrapper=as_wrapper)
    with start(stand_in, behaviour) as tunnel:
        tunnel.wait_for_url()
    wait_until(stand_in.run(0).has_ended, "cloudflared to end")
