"""Spoiled messages from anybody, at real tables."""

import json

import pytest

from games.live.sockets.protocol import SERVICES, parse_message
from games.models.declaration import API
from games.models.settings import settings_in
from games.selectors.audit import audit
from games.services.errors import RefusedError
from tests.fuzz.mutations import spoiled_json
from tests.fuzz.rows import rolled_back
from tests.fuzz.table import LINK_TOKEN, TABLES, CheckedRoom, assert_is_sendable
from tests.support.room import shuffled

pytestmark = pytest.mark.long

CHANGES = [
    {"name": "Friday", "public": False, "open_cards": True, "format": "cash"},
    {"rules": "omaha5", "betting": "fixed_limit", "n_player": 6, "n_games": 9},
    {"rotation": ["holdem", "omaha"], "run_twice": "always", "rabbit": True, "straddle": True},
    {"small_blind": 0.5, "big_blind": 1, "ante": 0.25, "big_blind_ante": True, "chip": 0.01},
    {"min_buy_in": 4, "money": 8, "max_buy_in": 20, "rebuys": True, "approve_buy_ins": True},
    {"bomb_pot_every": 2, "bomb_pot_ante": 3, "double_board": True},
    {"turn_seconds": 20, "time_bank": 10, "pace": 2},
    {"fixed_bet": 2, "threshold": 9},
    {"games_per_level": 3, "payouts": [60, 40]},
]
# By who can make good use of them. The others send them too, but less often.
MESSAGES = {
    "Di": [
        {"type": "sit", "seat": 4, "name": "Di", "buy_in": 6, "bot": True},
        {"type": "sit", "name": "Di", "wait": True},
        {"type": "withdraw"},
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
        *({"type": type, "on": True} for type in ("wait_for_big_blind", "straddle", "run_twice")),
        *({"type": type} for type in ("leave", "sit_out", "come_back", "show", "rabbit", "ping")),
    ],
    "Host": [
        {"type": "add_bot", "strategy": "standard:7", "seat": 4},
        {"type": "add_bot", "strategy": "caller"},
        {"type": "speed", "speed": 2},
        {"type": "mute", "seat": 2, "on": True},
        *({"type": type, "seat": 2} for type in ("remove", "hand_over", "seat_link")),
        *({"type": type, "on": True} for type in ("end", "lock", "watchers", "bomb_pot")),
        *({"type": "configure", **changes} for changes in CHANGES),
        {"type": "configure", "on": False},
        {"type": "adjust", "seat": 2, "amount": -2, "on": True},
        {"type": "approve", "request": 1, "amount": 6, "on": True},
        *({"type": type} for type in ("start", "pause", "resume", "step", "readmit")),
    ],
}
SENT = [(who, message) for who, messages in MESSAGES.items() for message in messages]


def test_every_type_of_message_is_among_those_that_are_spoiled():
    assert {message["type"] for _, message in SENT} == {"ping", *SERVICES}
    assert set().union(*CHANGES) == {each.key for each in settings_in(API).values()}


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


def room_in_mid_hand(game):
    """It is Ann's turn, and Cy waits for a seat. Also gives the numbers of both."""
    settings = TABLES[game] | {"allows_rebuys": game != "sit_and_go", "deck": shuffled(1)}
    room = CheckedRoom(bots=1, n_player=5, **settings)
    room.send("Ann", "sit", bot=True)
    room.send("Ben", "sit")
    room.start().until_turn("Ann")
    room.send("Ben", "seat_link", token=LINK_TOKEN)
    room.id_of("Di")
    current = {"turn": room.you("Ann")["turn"], "request": 1}
    if game in ("cash", "home_game"):
        room.send("Host", "configure", approve_buy_ins=True)
        room.send("Cy", "sit")
        current["request"] = room.view("Cy")["request"]["id"]
    return room, current


def outcome_of(room, who, text):
    with rolled_back():
        room.restart()  # its memory is of rows that have been rolled back
        room.now = room.row.clock_started_at
        if refusal := room.receive(who, text):
            return refusal.code
        room.assert_sound()
        if json.loads(text)["type"] in ("configure", "adjust"):
            deal_again(room)
        return "taken"


def deal_again(room):
    """The host's changes take effect only now. Everybody runs out of time, to get there soon."""
    state = room.updates[-1].state
    while state.row.game_number == 1 and state.row.due_at:
        state = room.wait((state.row.due_at - room.now).total_seconds()).updates[-1].state
    room.assert_sound()
    assert audit(room.id) == []


@pytest.mark.django_db
@pytest.mark.parametrize("game", TABLES)
def test_no_message_harms_a_table(trials, game):
    room, current = room_in_mid_hand(game)
    for random in trials.seeds(30, of=game):
        who, text = readable_message(random, current)
        who = who if random.random() < 0.8 else random.choice([*MESSAGES, "Ben", None])
        with trials.of((who, text)):
            trials.outcomes[outcome_of(room, who, text)] += 1
    trials.conclude("taken", "invalid")


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["home_game", pytest.param("cash", marks=pytest.mark.exhaustive)])
def test_no_odd_amount_is_taken_anywhere(game):
    room, current = room_in_mid_hand(game)
    fields = [
        ("Di", {"type": "sit"}, "buy_in"),
        ("Ann", {"type": "act", "turn": current["turn"], "action": "raise"}, "amount"),
        ("Ann", {"type": "top_up"}, "to"),
        ("Host", {"type": "adjust", "seat": 2}, "amount"),
        ("Host", {"type": "approve", "request": current["request"]}, "amount"),
    ]
    amounts = [each.key for each in settings_in(API).values() if each.is_amount]
    fields += [("Host", {"type": "configure"}, key) for key in [*amounts, "chip"]]
    taken = [
        (name, odd)
        for who, message, name in fields
        for odd in (float("nan"), 1e308, -1e308, -0.0, 0.001, 6.005, True, "6", [6])
        if outcome_of(room, who, json.dumps(message | {name: odd})) == "taken"
    ]
    assert taken == [("ante", 0)]


def readable_message(random, current):
    """One that gets past the parser with an odd value, and so reaches a service."""
    while True:
        who, message = random.choice(SENT)
        message = message | {name: current[name] for name in current.keys() & message.keys()}
        text = spoiled_json(random, message)
        try:
            if parse_message(text) != parse_message(json.dumps(message)):
                return who, text
        except RefusedError:
            continue
