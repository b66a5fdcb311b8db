"""Odds follow updates, for the sockets that ask for them."""

import asyncio
import json
from threading import Event
from unittest.mock import patch

import pytest

from games.engine import parse_cards
from games.live.updates import odds
from games.live.updates.broadcast import OwnBroadcast, RelayedBroadcast
from games.live.updates.hub import Hub
from games.live.updates.subscriber import Subscriber
from games.odds import equity
from games.selectors.play.odds import open_matchup
from tests.support.evening import evening
from tests.support.room import Room
from tests.support.site import PATIENCE, wait_until


def test_an_open_table_tells_exact_odds_to_those_who_ask_and_to_nobody_else(server):
    host = server.guest()
    table_id = server.table(host, n_player=4, threshold=9, pace=1000)
    with server.socket(table_id, host) as plain, server.socket(table_id, odds=True) as asking:
        for order in ("start", "step"):
            plain.send(order)
        table = asking.until(lambda table: table["game"])[-1]["table"]
        told = asking.next()
        with server.socket(table_id, odds=True) as latecomer:
            assert (latecomer.next()["type"], latecomer.next()) == ("update", told)
        plain.send("ping")
        assert set(iter(lambda: plain.next()["type"], "pong")) == {"update"}
        assert asking.ask("ping")["type"] == "pong"  # and not the same odds again

    hands = [parse_cards(" ".join(seat["cards"])) for seat in table["seats"]]
    shares = equity(hands, parse_cards(" ".join(table["board"])))
    assert (told["type"], told["game"], told["board"]) == ("odds", 1, table["board"])
    assert [each["share"] for each in told["seats"]] == pytest.approx(shares, abs=1e-6)


@pytest.mark.long
def test_a_server_counts_its_finished_games_unasked(server):
    host = server.guest()
    table_id = server.table(host, n_games=2, money=50, pace=0)
    with server.socket(table_id, host) as socket:
        socket.send("start")
        socket.until_finished()
    counted = f"select games from games_tally where table_id = '{table_id}'"
    wait_until(lambda: (2,) in server.query(counted), "the tallies")


@pytest.mark.django_db
def test_hidden_cards_have_odds_only_in_a_run_out_and_from_the_shown_hands_alone():
    matchups = {open_matchup(update.state) for update in evening().updates} - {None}
    assert [(str(each.hands), len(each.boards[0]), each.dead) for each in matchups] == [
        ("((2, (Ks, Kh)), (3, (Qs, Qh)))", 4, ())
    ]


@pytest.mark.django_db
def test_updates_go_on_while_the_odds_are_being_computed():
    updates = evening().updates
    run_out = next(index for index, each in enumerate(updates) if open_matchup(each.state))
    heard, may_finish, odds_message = [], Event(), odds.odds_message

    def slowly(game, matchup):
        assert may_finish.wait(PATIENCE)
        return odds_message(game, matchup)

    async def play():
        async def hear(text):
            heard.append(json.loads(text)["type"])

        hub = Hub()
        hub.join(updates[0].table_id, Subscriber(hear, None, wants_odds=True))
        for update in updates[run_out:]:
            await hub.publish(update)
            await asyncio.sleep(0)
        may_finish.set()
        async with asyncio.timeout(PATIENCE):
            while "odds" not in heard:
                await asyncio.sleep(0.01)

    with patch.object(odds, "odds_message", slowly):
        asyncio.run(play())
    assert heard == ["update", "update", "update", "odds"]


@pytest.mark.django_db
def test_a_crowd_that_asks_late_for_old_odds_does_not_cost_a_player_the_new_ones():
    updates = evening(open_cards=True).updates
    by_board = {len(u.state.record.board): u for u in updates[:15] if open_matchup(u.state)}
    old, new, told = OwnBroadcast(by_board[0]), OwnBroadcast(by_board[3]), []

    async def ask():
        sender = odds.OddsSender()
        sender.request(new, [Subscriber(None, None, write=told.append, wants_odds=True)])
        sender.request(old, [Subscriber(None, None, write=lambda frame: None, wants_odds=True)])
        await sender._task

    asyncio.run(ask())
    assert [len(json.loads(frame.text)["board"]) for frame in told] == [3]


@pytest.mark.django_db
def test_one_who_has_left_a_players_only_table_is_told_no_odds():
    room = Room("Ann", "Ben", "Cy", open_cards=True)
    room.send("Cy", "leave")
    room.send("Host", "watchers", on=False)
    own = OwnBroadcast(room.start().updates[-1])
    for broadcast in (own, RelayedBroadcast(own.pack())):
        assert [broadcast.may_watch(room.id_of(name)) for name in ("Ann", "Cy")] == [True, False]
        assert b'"left_with":10,' in broadcast.message_for(room.id_of("Cy"))
