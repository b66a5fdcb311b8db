"""Whatever people do, in whatever order, the table stays sound."""

import json
from collections import Counter
from itertools import count
from random import Random

import pytest

from games.live.updates.broadcast import OwnBroadcast
from games.selectors.audit import audit
from games.selectors.play.table_view import view_of
from games.selectors.tables.standings import ledger_after
from games.services.history.stored_game import rebuild_game
from tests.fuzz.rows import rolled_back
from tests.support.fair_deals import check_blinds, check_settings
from tests.support.payouts import OWN_CARDS, actions_in, cents, check_payouts
from tests.support.random_evening import HomeEvening, do_something
from tests.support.room import GAMES, PEOPLE, Room, browser_of, shuffled

pytestmark = pytest.mark.django_db

OFTEN = {"configure", "change in mid-hand", "adjust", "approve", "sit", "leave", "restart"}
OFTEN |= {"straddle posted", "bomb pot", "ran twice", "side pot", "chip of 1", "chip of 0.01"}
EVERYTHING = {
    *OFTEN,
    *(f"{rules} {limit}_limit" for rules in OWN_CARDS for limit in ("no", "pot", "fixed")),
    *("double board", "rabbit", "run_twice", "low", "tie", "odd chip", "rotation", "open cards"),
    *("post posted", "dead_blind posted", "ante posted", "change of chip", "waiting list"),
    *("rebuy", "top_up", "withdraw", "pause", "step", "add_bot", "bomb_pot"),
}


def check_table(room, who):
    stored, announced = room.view(who), view_of(room.updates[-1].state, room.id_of(who))
    assert stored | {"version": 0} == announced | {"version": 0}

    table, entries = stored["table"], ledger_after(table=room.row, after=0)
    brought = sum(cents(e["amount"]) * (-1 if e["kind"] == "cash_out" else 1) for e in entries)
    assert cents(table["pot"]) + sum(cents(seat["money"]) for seat in table["seats"]) == brought
    assert sum(cents(each["net"]) for each in table["seats"] + table["left"]) == 0
    assert room.due_in is not None or table["status"] != "running" or table["needs_players"]
    return table


@pytest.mark.parametrize(
    ("game", "seed"),
    [
        pytest.param(
            game, n, marks=pytest.mark.exhaustive if n or game != "cash" else pytest.mark.long
        )
        for game, seeds in {"classic": 16, "cash": 4, "sit_and_go": 2}.items()
        for n in range(seeds)
    ],
)
def test_money_adds_up_memory_agrees_with_the_database_and_nothing_is_stuck(game, seed):
    random = Random(seed)
    choices = GAMES[game] | {"allows_rebuys": seed % 2 == 0 and game != "sit_and_go"}
    room = Room("Ann", "Ben", bots=1, deck=shuffled(seed), **choices).start()
    for _ in range(120):
        do_something(room, random)
        if check_table(room, random.choice(PEOPLE))["status"] == "finished":
            break

    games = room.row.games.exclude(finished_at=None)
    assert games
    for stored in games:
        replayed = rebuild_game(stored)
        for player, result in zip(replayed.players, stored.record().players, strict=True):
            player.has_shown |= game != "classic" and result.has_shown  # by choice, afterwards
        assert replayed.record() == stored.record()
    assert audit(room.id) == []


@pytest.mark.parametrize(
    ("seeds", "n_hands", "must_reach"),
    [
        pytest.param(range(3), 5, OFTEN, id="short"),
        *(
            pytest.param(range(n, n + 20), 20, EVERYTHING, id=str(n), marks=pytest.mark.exhaustive)
            for n in (100, 200)
        ),
    ],
)
def test_a_home_game_is_dealt_and_paid_by_the_rules_whatever_the_host_changes(
    seeds, n_hands, must_reach
):
    reached = Counter()
    for seed in seeds:
        print(f"Seed {seed}")
        reached += play_home_game(seed, n_hands)
    print(dict(sorted(reached.items())))
    assert must_reach - reached.keys() == set()


@rolled_back()  # or the next evening's dealer would play on at this table too
def play_home_game(seed, n_hands):
    evening, random = HomeEvening(seed), Random(seed)
    room, reached = evening.room, evening.reached
    moves = count()
    while evening.table["game"] < n_hands or not evening.table["game_over"]:
        assert next(moves) < 200 * n_hands, "the table is stuck"
        heard = len(room.updates)
        evening.go_on()
        reached["waiting list"] += bool(evening.table["waiting_list"])
        if len(room.updates) > heard and random.random() < 0.2:
            check_table(room, random.choice(evening.people))
    check_table(room, "Host")

    games = games_with_own_cards(room, evening.people, evening.deals)
    for game, deal in zip(games, evening.deals, strict=True):
        check_payouts(game)
        reached.update(features_of(game, deal.settings))
    check_settings(evening.deals, games)
    check_blinds(evening.deals, games)
    assert awards_announced(room) == +sum(map(awards_recorded, games), Counter())
    assert audit(room.id) == []
    return reached


def games_with_own_cards(room, people, deals):
    """The records as a spectator reads them, with the cards that each player reads added."""

    def read(who):
        return browser_of(room, who).get(f"/api/tables/{room.id}/games/").json()["games"]

    games = read("Spectator")
    for game, deal in zip(games, deals, strict=True):
        shown = {each["player"] for each in actions_in(game) if each["action"] == "show"}
        shown |= shown_afterwards(room, game)
        for player in game["players"]:
            assert bool(player["cards"]) == (deal.settings["open_cards"] or player["name"] in shown)
    for who in people:
        for game, own in zip(games, read(who), strict=True):
            for player, seen in zip(game["players"], own["players"], strict=True):
                player["cards"] = player["cards"] or seen["cards"]
    return games


def shown_afterwards(room, game):
    names = {each["seat"]: each["name"] for each in game["players"]}
    updates = [each for each in room.updates if each.state.row.game_number == game["number"]]
    return {names[e.seat] for each in updates for e in each.events if e.type == "show"}


def awards_announced(room):
    awards = Counter()
    for update in room.updates:
        if any(event.type == "award" for event in update.events):
            message = json.loads(b"{%b}" % OwnBroadcast(update).message_for(None))
            for each in message["events"]:
                if each["type"] == "award":
                    awards[message["table"]["game"], each["pot"]] += cents(each["amount"])
    return +awards


def awards_recorded(game):
    return Counter(
        {(game["number"], n): cents(pot["amount"]) for n, pot in enumerate(game["pots"])}
    )


def features_of(game, settings):
    halves = Counter(
        (number, each["board"], each["half"])
        for number, pot in enumerate(game["pots"])
        for each in pot["winners"]
    )
    split = [pot for pot in game["pots"] if len(pot["winners"]) > 1]
    features = {
        "bomb pot": "bomb_pot" in game,
        "double board": len(game["boards"]) > 1 and "ran_twice" not in game,
        "ran twice": "ran_twice" in game,
        "side pot": len(game["pots"]) > 1,
        "low": any(half == "low" for *_, half in halves),
        "tie": max(halves.values()) > 1,
        "odd chip": any(cents(pot["amount"]) // cents(game["chip"]) % 2 for pot in split),
        "rotation": settings["rotation"],
        "open cards": settings["open_cards"],
    }
    kinds = {each["action"] for each in actions_in(game)} & {
        "straddle",
        "post",
        "dead_blind",
        "ante",
    }
    yield from ("hands", f"{game['rules']} {game['betting']}", f"chip of {game['chip']}")
    yield from (f"{kind} posted" for kind in kinds)
    yield from (name for name, is_there in features.items() if is_there)
