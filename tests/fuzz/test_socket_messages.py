"""Spoiled messages from anybody, at real tables."""

import json

import pytest

from games.live.sockets.protocol import SERVICES, parse_message
from games.services.errors import RefusedError
from tests.fuzz.mutations import spoiled_json
from tests.fuzz.rows import rolled_back
from tests.fuzz.table import LINK_TOKEN, CheckedRoom, assert_is_sendable
from tests.support.room import GAMES

pytestmark = pytest.mark.long

# By who can make good use of them. The others send them too, but less often.
MESSAGES = {
    "Di": [
        {"type": "sit", "seat": 4, "name": "Di", "buy_in": 6, "bot": True},
        {"type": "sit", "name": "Di"},
        {"type": "claim_seat", "token": LINK_TOKEN},
    ],
    "Ann": [
        {"type": "act", "turn": 1, "action": "bet", "amount": 2, "reason": "A pair"},
        {"type": "act", "turn": 1, "action": "raise", "amount": 6, "reason": "A pair"},
        {"type": "act", "turn": 1, "action": "fold", "reason": "Nothing"},
        {"type": "chat", "text": "Good luck"},
        {"type": "rebuy", "amount": 6},
        {"type": "top_up", "to": 12},
        {"type": "seat_link", "seat": 1},
        {"type": "wait_for_big_blind", "on": True},
        *({"type": type} for type in ("leave", "sit_out", "come_back", "show", "ping")),
    ],
    "Host": [
        {"type": "add_bot", "strategy": "standard:7", "seat": 4},
        {"type": "add_bot", "strategy": "caller"},
        {"type": "speed", "speed": 2},
        {"type": "mute", "seat": 2, "on": True},
        *({"type": type, "seat": 2} for type in ("remove", "hand_over", "seat_link")),
        *({"type": type, "on": True} for type in ("end", "lock", "watchers")),
        *({"type": type} for type in ("start", "pause", "resume", "step", "readmit")),
    ],
}
SENT = [(who, message) for who, messages in MESSAGES.items() for message in messages]


def test_every_type_of_message_is_among_those_that_are_spoiled():
    assert {message["type"] for _, message in SENT} == {"ping", *SERVICES}


def test_any_text_is_a_message_or_is_refused(trials):
    for random in trials.seeds(4000):
        text = spoiled_json(random, random.choice(SENT)[1])
        with trials.of(text):
            try:
                parse_message(text)
                trials.outcomes["read"] += 1
            except RefusedError as refusal:
                assert_is_sendable(refusal)
                trials.outcomes[refusal.code] += 1
    trials.conclude("read", "malformed", "unknown_type")


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_no_message_harms_a_table(trials, game):
    room = CheckedRoom(bots=1, n_player=5, allows_rebuys=game != "sit_and_go", **GAMES[game])
    room.send("Ann", "sit", bot=True)
    room.send("Ben", "sit")
    room.start().until_turn("Ann")
    room.send("Ben", "seat_link", token=LINK_TOKEN)
    room.id_of("Di")
    turn = room.you("Ann")["turn"]
    for random in trials.seeds(30, of=game):
        who, text = readable_message(random, turn)
        who = who if random.random() < 0.8 else random.choice([*MESSAGES, "Ben", None])
        with trials.of((who, text)), rolled_back():
            room.restart()  # its memory is of rows that have been rolled back
            if not (refusal := room.receive(who, text)):
                room.assert_sound()
            trials.outcomes[refusal.code if refusal else "taken"] += 1
    trials.conclude("taken", "invalid")


def readable_message(random, turn):
    """One that gets past the parser with an odd value, and so reaches a service."""
    while True:
        who, message = random.choice(SENT)
        message = message | {"turn": turn} if "turn" in message else message
        text = spoiled_json(random, message)
        try:
            if parse_message(text) != parse_message(json.dumps(message)):
                return who, text
        except RefusedError:
            continue
