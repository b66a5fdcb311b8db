import pytest

from games.selectors.tables.chat import chat_after
from tests.support.room import Room

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "مرحبا  你好 👩‍👩‍👧", "🂡" * 280], ids=len
)
def test_a_line_is_announced_and_stored_as_typed(text):
    room = Room("Ann")
    room.send("Ann", "chat", text=text)
    line = {"number": 2, "name": "Ann", "text": text, "notice": False}
    assert [event.as_dict() for event in room.updates[-1].events] == [{"type": "chat", **line}]
    assert chat_after(table=room.row, after=1) == [line]


@pytest.mark.parametrize(
    ("who", "text", "code", "cause"),
    [
        ("Ann", " ", "invalid", "empty"),
        ("Ann", "x" * 281, "invalid", "at most 280 characters, not 281"),
        ("Ann", "a\0b", "invalid", "null"),
        ("Ann", 5, "malformed", "text"),
        ("Watcher", "hello", "not_seated", "players and the host"),
        (None, "hello", "not_seated", "players and the host"),
    ],
    ids=lambda value: str(value)[:9],
)
def test_a_bad_line_is_refused(who, text, code, cause):
    assert Room("Ann").refuses(who, "chat", cause, text=text) == code


def test_each_player_has_five_lines_in_ten_seconds_unless_limits_are_off(settings):
    room = Room("Ann")
    for _ in range(5):
        room.send("Ann", "chat", text="hello")
        room.wait(1)
    assert room.refuses("Ann", "chat", text="hello") == "too_fast"
    room.send("Host", "chat", text="hello")
    room.wait(5)
    room.send("Ann", "chat", text="hello")
    assert room.refuses("Ann", "chat", text="hello") == "too_fast"
    settings.RATE_LIMITS = False
    room.send("Ann", "chat", text="hello")


def test_a_muted_player_stays_muted_through_leaving_and_sitting_again():
    room = Room("Ann")
    room.send("Host", "mute", seat=1)
    room.send("Ann", "leave")
    room.send("Ann", "sit")
    assert room.refuses("Ann", "chat", text="hello") == "muted"
    room.send("Host", "mute", seat=1, on=False)
    room.send("Ann", "chat", text="hello")
