"""A small vocabulary for PHH hands."""

import io
import json

from games.formats.reading.files import replay_file

HANDS = ["AcAd", "KcKd", "QcQd", "JcJd", "TcTd", "8c8d"]
CHECKED_DOWN = "d db 2h7s9d, {0}, d db 3s, {0}, d db 4h, {0}"


def phh(actions, stacks=(100, 100, 100), *, dealt=None, **fields):
    """`actions` are separated by commas. The cards are dealt first, and p1's are the best."""
    dealt = HANDS[: len(stacks)] if dealt is None else dealt
    deals = [f"d dh p{seat} {cards}" for seat, cards in enumerate(dealt, start=1)]
    fields = {
        "variant": "NT",
        "antes": [0] * len(stacks),
        "blinds_or_straddles": [1, 2, *[0] * (len(stacks) - 2)],
        "min_bet": 2,
        "starting_stacks": list(stacks),
        "actions": deals + (actions.split(", ") if actions else []),
    } | fields
    lines = [
        f"{name} = {json.dumps(each, ensure_ascii=False)}\n"
        for name, each in fields.items()
        if each is not None
    ]
    return "".join(lines).replace("Infinity", "inf").replace("NaN", "nan")


def many(*hands):
    return "\n".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands, start=1))


def replays(content):
    content = content if isinstance(content, bytes) else content.encode()
    return list(replay_file(io.BytesIO(content), "file"))


def replayed(content):
    (replay,) = replays(content)
    assert replay.error is None, replay.error
    return replay


def refusal(content):
    (replay,) = replays(content)
    assert (replay.record, replay.finishing_stacks) == (None, None)
    return replay.error
