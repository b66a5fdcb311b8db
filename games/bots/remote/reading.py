"""Turns the server's JSON into the very values that the engine gives a strategy."""

from games.bots.finished import FinishedGame
from games.bots.remote.api import Json
from games.bots.view import View
from games.engine import ActionKind, Cards, Decision, parse_cards


def view_from(update: Json) -> View:
    """For an update that offers a turn. No other seat's cards are read, even if they are open."""
    table, you = update["table"], update["you"]
    players = [seat for seat in table["seats"] if seat["in_game"]]
    history = _history(table["rounds"], players)
    if table["stakes"]:
        big_blind, first_seat = table["stakes"]["big_blind"], table["button"] + 1
    else:
        big_blind, first_seat = 0, history[0].seat if history else you["seat"]
    players.sort(key=lambda each: (each["seat"] < first_seat, each["seat"]))
    return View(
        seat=you["seat"],
        cards=_cards(you["cards"]),
        board=_cards(table["board"]),
        legal={kind: dict(limits) for kind, limits in you["legal"].items()},
        big_blind=big_blind,
        history=history,
        rows=tuple(
            (each["seat"], each["money"], each["bet"], each["staked"], each["folded"])
            for each in players
        ),
    )


def finished_from(record: Json, seat: int) -> FinishedGame:
    players = record["players"]
    names = _shown_down(record)
    hands = {
        each["seat"]: _cards(each["cards"])
        for each in players
        if each["name"] in names or each["seat"] == seat
    }
    history = _history(record["rounds"], players)
    results = {each["seat"]: each["result"] for each in players}
    return FinishedGame(seat, hands.pop(seat), _cards(record["board"]), history, hands, results)


def _shown_down(record: Json) -> set[str]:
    """At a table with open cards the record has every hand, whether it was turned up or not."""

    def those_who(kind: ActionKind) -> set[str]:
        actions = (action for round_ in record["rounds"] for action in round_["actions"])
        return {action["player"] for action in actions if action["action"] == kind}

    if "stakes" in record or not record["showdown"]:
        return those_who(ActionKind.SHOW)
    return {each["name"] for each in record["players"]} - those_who(ActionKind.FOLD)


def _history(rounds: list[Json], players: list[Json]) -> tuple[Decision, ...]:
    seats = {each["name"]: each["seat"] for each in players}
    kinds = {kind.value: kind for kind in ActionKind if kind.is_decision}
    return tuple(
        Decision(round_["number"], seats[action["player"]], kind, action["amount"])
        for round_ in rounds
        for action in round_["actions"]
        if (kind := kinds.get(action["action"]))
    )


def _cards(texts: list[str]) -> Cards:
    return tuple(parse_cards(" ".join(texts)))
