import asyncio
import json

import pytest

from games.live.updates.broadcast import OwnBroadcast, RelayedBroadcast
from games.live.updates.hub import Hub
from games.live.updates.subscriber import Subscriber
from tests.support.room import Room

pytestmark = pytest.mark.django_db


def socket(received, player_id=None):
    async def send(text):
        received.append(json.loads(text))

    return Subscriber(send, player_id)


def publish(hub, *updates):
    for update in updates:
        asyncio.run(hub.publish(update))


def test_a_socket_gets_its_own_tables_updates_and_never_an_older_one():
    room, other = Room("Ann", "Ben", "Cy", "Di"), Room("Ann", "Ben", "Cy", "Di")
    hub, received = Hub(), []
    subscriber = socket(received)
    hub.join(room.id, subscriber)
    publish(hub, room.updates[1], other.updates[3], room.updates[0], room.updates[2])
    hub.leave(room.id, subscriber)
    publish(hub, room.updates[3])
    assert [(each["version"], len(each["table"]["seats"])) for each in received] == [(2, 2), (3, 3)]
    assert not hub.is_watched(room.id)


def test_a_newcomer_gets_the_view_read_for_it_first_and_then_every_newer_update():
    room, hub, received = Room("Ann", "Ben", "Cy", "Di"), Hub(), []
    late, current, passing, following = room.updates
    hub.join_buffered(room.id, subscriber := socket(received))
    publish(hub, late, current, passing)
    assert received == []
    asyncio.run(hub.send_first_view(subscriber, current._replace(events=())))
    publish(hub, following)
    assert [each["version"] for each in received] == [2, 3, 4]
    assert [bool(each["events"]) for each in received] == [False, True, True]


def test_players_are_written_to_first_and_those_shut_out_get_no_events():
    room, hub, received = Room("Ann", "Ben"), Hub(), []
    room.send("Host", "watchers", on=False)
    for name in ("Watcher", None, "Ann", "Another"):
        hub.join(room.id, socket(received, room.id_of(name)))
    publish(hub, room.start().updates[-1])
    assert [(bool(each["you"]), len(each["events"])) for each in received] == [
        (True, 2),
        *[(False, 0)] * 3,
    ]


def test_a_player_is_present_until_their_last_tab_has_closed():
    hub, tabs = Hub(), [socket([], 7), socket([], 7)]
    for tab in tabs:
        hub.join("table", tab)
    for tab in tabs:
        assert hub.is_present("table", 7)
        hub.leave("table", tab)
    assert not hub.is_present("table", 7)


def test_sockets_on_other_servers_count_too():
    hub = Hub()
    hub.join("table", socket([]))
    assert hub.set_remote_audiences([{"table": (2, [7])}, {"table": (1, [])}]) == {"table"}
    assert (hub.count("table"), hub.is_present("table", 7)) == (4, True)
    assert hub.set_remote_audiences([{"table": (5, [7])}]) == set(), (
        "no player has come or gone here"
    )
    assert hub.set_remote_audiences([]) == {"table"}
    assert (hub.count("table"), hub.is_present("table", 7)) == (1, False)


def test_a_table_that_may_not_exist_is_not_in_the_heartbeat():
    room, hub = Room("Ann"), Hub()
    hub.join_buffered("x" * 5000, socket([]))
    hub.join(room.id, socket([], room.id_of("Ann")))
    asyncio.run(hub.publish(room.updates[-1]))
    assert hub.audiences() == {room.id: (1, [room.id_of("Ann")])}


@pytest.mark.parametrize("open_cards", [True, False])
def test_another_server_sends_just_what_this_one_would(open_cards):
    room = Room("Ann", "Ben", open_cards=open_cards).start()
    room.send("Host", "watchers", on=False)
    own = OwnBroadcast(room.updates[-1])
    relayed = RelayedBroadcast(own.pack())
    assert relayed.matchup() == own.matchup()
    assert (relayed.matchup() is not None) == open_cards
    for name in ("Ann", "Ben", "Host", "Stranger", None):
        received = []
        for broadcast in (own, relayed):
            (hub := Hub()).join(room.id, socket(received, room.id_of(name)))
            asyncio.run(hub.deliver(broadcast))
        assert received[0] == received[1]


def test_a_socket_that_fails_keeps_an_update_from_nobody_else():
    async def closing(text):
        raise ConnectionError

    room, hub, received = Room("Ann", "Ben"), Hub(), []
    hub.join(room.id, Subscriber(closing, room.id_of("Ann")))
    hub.join(room.id, socket(received))
    publish(hub, room.updates[-1])
    asyncio.run(hub.send_to_all({"type": "held"}))
    assert [message["type"] for message in received] == ["update", "held"]


def test_a_crowd_gets_every_update_in_order_and_holds_up_no_player(monkeypatch):
    monkeypatch.setattr("games.live.updates.fan_out.SOCKETS_AT_ONCE", 2)
    room, other, hub = Room("Ann", "Ben").start(), Room("Cy"), Hub()
    crowd, players, caught_up = [[] for _ in range(5)], [], []
    hub.fan_out.on_caught_up = lambda: caught_up.append(True)
    for received in crowd:
        hub.join(room.id, socket(received))
    hub.join(room.id, socket(players, room.id_of("Ann")))
    hub.join(other.id, socket(players, other.id_of("Cy")))

    async def play():
        for update in (room.updates[0], other.updates[0]):
            await hub.publish(update)
        assert (len(players), crowd[-1]) == (2, [])
        for update in room.updates[1:]:
            await hub.publish(update)
        assert (len(players), crowd[-1]) == (len(room.updates) + 1, [])
        assert (hub.fan_out.lagging(), caught_up) == ({room.id}, [])
        await hub.fan_out.flush()
        assert (hub.fan_out.lagging(), caught_up) == (set(), [True])

    asyncio.run(play())
    versions = [update.state.row.version for update in room.updates]
    assert [[each["version"] for each in received] for received in crowd] == [versions] * 5


def test_a_crowd_that_is_far_behind_skips_updates_and_is_never_waited_for(monkeypatch):
    monkeypatch.setattr("games.live.updates.fan_out.SOCKETS_AT_ONCE", 1)
    monkeypatch.setattr("games.live.updates.fan_out.MAX_QUEUED_UPDATES", 2)
    room, hub, crowd = Room("Ann", "Ben", "Cy", "Di"), Hub(), [[], [], []]
    for received in crowd:
        hub.join(room.id, socket(received))

    async def play():
        for update in room.updates:
            await hub.publish(update)
        assert crowd == [[], [], []]
        await hub.fan_out.flush()

    asyncio.run(play())
    assert [[each["version"] for each in received] for received in crowd] == [[1, 3, 4]] * 3


def test_an_update_that_fails_keeps_no_later_one_from_a_crowd(monkeypatch, caplog):
    monkeypatch.setattr("games.live.updates.fan_out.SOCKETS_AT_ONCE", 1)
    fan_out, written = Hub().fan_out, []

    async def fail(_):
        raise ValueError

    async def write(watchers):
        written.extend(watchers)

    async def play():
        await fan_out.send("table", "AB", fail)
        await fan_out.send("table", "AB", write)
        await fan_out.flush()

    asyncio.run(play())
    assert written == ["A", "B"]
    assert "could not be sent" in caplog.text


def test_a_socket_with_a_direct_writer_gets_what_a_plain_one_does():
    room, hub, plain, frames = Room("Ann", "Ben").start(), Hub(), [], []
    hub.join(room.id, socket(plain))
    for _ in range(2):
        hub.join(room.id, Subscriber(None, None, write=frames.append))
    publish(hub, room.updates[-1])
    assert frames[0] is frames[1]
    assert [json.loads(frames[0].text)] == plain


def test_spectators_are_the_sockets_of_people_without_a_seat_on_any_server():
    room, hub, received = Room("Ann", "Ben"), Hub(), []
    for name in ("Ann", "Ann", "Watcher", None):
        hub.join(room.id, socket(received, room.id_of(name)))
    hub.set_remote_audiences([{room.id: (3, [room.id_of("Ben")] * 2)}])
    asyncio.run(hub.deliver(RelayedBroadcast(OwnBroadcast(room.updates[-1]).pack())))
    assert [(each["watching"], each["spectators"]) for each in received] == [(7, 3)] * 4


def test_an_update_begins_with_its_type_so_that_a_slow_socket_can_skip_it():
    room, hub, frames = Room("Ann", "Ben").start(), Hub(), []
    room.send("Host", "watchers", on=False)
    for name in ("Ann", "Shut out"):
        hub.join(room.id, Subscriber(None, room.id_of(name), write=frames.append))
    publish(hub, room.updates[0], room.updates[-1])
    assert [each.text.partition(",")[0] for each in frames] == ['{"type":"update"'] * 4


def test_names_and_chat_stay_text_in_an_update_that_is_joined_and_relayed():
    names, said = ['a"b\\', "%b%d", "]},{"], '"%b"}\N{LINE SEPARATOR}{'
    room, hub, received = Room(*names, rules="holdem").start(), Hub(), []
    room.play_out()
    room.send(names[0], "chat", text=said)
    hub.join(room.id, socket(received, room.id_of(names[1])))
    asyncio.run(hub.deliver(RelayedBroadcast(OwnBroadcast(room.updates[-1]).pack())))
    (update,) = received
    assert update["table"] == room.view(names[1])["table"]
    assert [seat["name"] for seat in update["table"]["seats"]] == names
    assert [event["text"] for event in update["events"]] == [room.row.chat.latest("number").text]
