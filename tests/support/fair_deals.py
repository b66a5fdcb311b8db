"""Checks an evening's deals against what the host chose, and against one another's blinds.

Like the referee in `payouts`, it reads only JSON and uses no product code.
"""

from dataclasses import dataclass
from itertools import pairwise

from tests.support.payouts import OWN_CARDS, actions_in, cents

FORCED = ("small_blind", "big_blind", "post", "straddle", "dead_blind", "ante")


@dataclass
class Deal:
    """How things stood just before a hand was dealt."""

    settings: dict
    """By their names in the API."""
    seats: list
    is_bomb_pot_called: bool
    n_rotations: int
    """How often a new rotation has been chosen."""


def check_settings(deals, games):
    orbit = left = n_rotations = 0
    for deal, game in zip(deals, games, strict=True):
        chosen = deal.settings
        if deal.n_rotations != n_rotations:
            orbit, left, n_rotations = 0, 0, deal.n_rotations
        rotation = chosen["rotation"] or [chosen["rules"]]
        rules = rotation[orbit % len(rotation)]
        left = (left or len(game["players"])) - 1
        orbit += not left

        usual = "pot_limit" if rules.startswith("omaha") else "no_limit"
        assert (game["rules"], game["betting"]) == (rules, chosen["betting"] or usual)
        assert game["chip"] == chosen["chip"]
        assert game["stakes"] == {name: chosen[name] for name in game["stakes"]}
        assert max(each["seat"] for each in game["players"]) <= chosen["n_player"]
        every = chosen["bomb_pot_every"]
        is_bomb_pot = deal.is_bomb_pot_called or bool(every and game["number"] % every == 0)
        assert game.get("bomb_pot", False) == is_bomb_pot
        (_check_bomb_pot if is_bomb_pot else _check_forced_bets)(deal, game)
        _check_boards(chosen, game)


def _forced(game):
    bets = [each for each in actions_in(game) if each["action"] in FORCED]
    return [(each["player"], each["action"], cents(each["paid"])) for each in bets]


def _check_bomb_pot(deal, game):
    ante = cents(deal.settings["bomb_pot_ante"] or 2 * deal.settings["big_blind"])
    due = [(p["name"], "ante", min(ante, cents(p["money_before"]))) for p in game["players"]]
    assert sorted(_forced(game)) == sorted(due)
    before_flop = {each["action"] for each in game["rounds"][0]["actions"]}
    assert before_flop <= {"ante", "uncalled", "show"}


def _check_forced_bets(deal, game):
    stakes, forced = deal.settings, _forced(game)
    small, big = cents(stakes["small_blind"]), cents(stakes["big_blind"])
    due = {"small_blind": small, "dead_blind": small, "big_blind": big, "post": big}
    due |= {"straddle": 2 * big, "ante": cents(stakes["ante"])}
    money = {each["name"]: cents(each["money_before"]) for each in game["players"]}
    for name, kind, amount in forced:
        assert amount == min(due[kind], money[name])
        money[name] -= amount
    live = [name for name, kind, _ in forced if kind not in ("ante", "dead_blind")]
    assert len(live) == len(set(live)), "somebody posted two live blinds"

    at = _big_blind(game)
    payers = [at] if stakes["big_blind_ante"] else game["players"]
    paid_ante = {name for name, kind, _ in forced if kind == "ante"}
    assert paid_ante <= {each["name"] for each in payers}
    assert not stakes["ante"] or all(p["name"] in paid_ante or not money[p["name"]] for p in payers)

    first = min(game["players"], key=lambda each: (each["seat"] <= at["seat"], each["seat"]))
    wants_to = any(each["straddles"] for each in deal.seats if each["name"] == first["name"])
    may = stakes["straddle"] and len(money) > 2 and cents(first["money_before"]) > 2 * big
    straddlers = [name for name, kind, _ in forced if kind == "straddle"]
    assert straddlers == ([first["name"]] if wants_to and may else [])


def _check_boards(chosen, game):
    in_deck = 36 if game["rules"] == "short_deck" else 52
    spare = in_deck - len(game["players"]) * OWN_CARDS[game["rules"]]
    is_double = game.get("bomb_pot", False) and chosen["double_board"] and spare >= 10
    ran_twice = game.get("ran_twice", False)
    assert len(game["boards"]) == 1 + is_double + ran_twice <= 2

    shown = [each for each in game["rounds"] if any(a["action"] == "show" for a in each["actions"])]
    to_come = 5 - len(shown[0]["board"]) if game["showdown"] else 0
    could = not is_double and 0 < 2 * to_come <= spare - (5 - to_come)
    assert (
        ran_twice in {"off": [False], "ask": [False, could], "always": [could]}[chosen["run_twice"]]
    )
    assert chosen["rabbit"] or "rabbit_cards" not in game


def _big_blind(game):
    (name,) = [name for name, kind, _ in _forced(game) if kind == "big_blind"]
    return next(each for each in game["players"] if each["name"] == name)


def check_blinds(deals, games):
    """Bomb pots are left out, as the blinds stand still for them."""
    hands = [pair for pair in zip(deals, games, strict=True) if not pair[1].get("bomb_pot")]
    owing = set()
    for (last_deal, last_game), (deal, game) in pairwise(hands):
        last, big = _big_blind(last_game), _big_blind(game)
        assert big["name"] != last["name"], f"the big blind twice running, in hand {game['number']}"

        def places(rows):
            return {(each["name"], each["seat"]) for each in rows}

        def after_last(seat, start=last["seat"]):
            return seat <= start, seat

        arrived = places(deal.seats) - places(last_deal.seats)
        passed = {at for at in places(deal.seats) if after_last(at[1]) < after_last(big["seat"])}
        stayed = places(game["players"]) & places(last_game["players"])
        assert not passed & stayed, f"the big blind skipped a player, in hand {game['number']}"
        owing |= {name for name, _ in arrived | passed} - {last["name"]}

        posted = {name: kind for name, kind, _ in _forced(game) if kind in FORCED[:4]}
        dealt_in = {each["name"] for each in game["players"]}
        if len(stayed) > 1:  # with fewer, the table starts afresh
            for name in owing & dealt_in:
                assert posted.get(name) in FORCED[1:4], f"{name} got hand {game['number']} free"
            assert (last["name"], last["seat"]) not in stayed or last["name"] in posted
        owing -= dealt_in
