"""Turns the server's JSON into the same values that the engine gives a strategy."""

from games.bots.finished import FinishedGame
from games.bots.remote.client import Json
from games.bots.view import View
from games.engine import (
    STRUCTURES,
    ActionKind,
    Cards,
    Chip,
    Decision,
    Stakes,
    format_cards,
    parse_cards,
    rules_from,
    rules_named,
)
from games.house_rules import outline_of, variant_from


def view_from(update: Json) -> View:
    """Reads an update that offers a turn. Other seats' cards are left out, even if open."""
    table, you = update["table"], update["you"]
    players, chip = [seat for seat in table["seats"] if seat["in_game"]], _chip_of(table)
    history = _history(table["rounds"], players, chip)
    if table["stakes"]:
        stakes, first_seat = _stakes(table["stakes"], chip), table["button"] + 1
    else:
        stakes, first_seat = None, history[0].seat if history else you["seat"]
    players.sort(key=lambda each: (each["seat"] < first_seat, each["seat"]))
    outline = table.get("house_rules")
    rules = rules_from(
        variant_from(outline) if outline else type(rules_named(table["rules"])),
        betting=STRUCTURES.get(table.get("betting")),
        stakes=stakes,
        fixed_bet=table["fixed_bet"] and chip.chips(table["fixed_bet"]),
        chip=chip,
        open_cards=table["open_cards"],
    )
    return View(
        seat=you["seat"],
        cards=_cards(you["cards"]),
        board=_cards(table["board"]),
        legal={
            kind: {name: chip.chips(amount) for name, amount in limits.items()}
            for kind, limits in you["legal"].items()
        },
        rules=rules,
        history=history,
        rows=tuple(_row(each, chip) for each in players),
        second_board=_second_board(table),
    )


def finished_from(record: Json, seat: int) -> FinishedGame:
    players, chip = record["players"], _chip_of(record)
    names = _shown_down(record)
    hands = {
        each["seat"]: _cards(each["cards"])
        for each in players
        if each["name"] in names or each["seat"] == seat
    }
    history = _history(record["rounds"], players, chip)
    results = {each["seat"]: chip.chips(each["result"]) for each in players}
    board, second_board = _cards(record["board"]), _second_board(record)
    return FinishedGame(seat, hands.pop(seat), board, history, hands, results, second_board)


def as_python(given: View | FinishedGame) -> str:
    """A Python expression for the value, so that a bot's author can repeat a failed call."""

    def cards(these: Cards) -> str:
        return f"tuple(parse_cards({format_cards(these)!r}))"

    values = given._asdict() if isinstance(given, View) else vars(given)
    texts = {name: repr(value) for name, value in values.items()}
    turns = [
        f"Decision({each.round}, {each.seat}, ActionKind.{each.kind.name}, {each.amount}),"
        for each in given.history
    ]
    texts |= {name: cards(values[name]) for name in ("cards", "board", "second_board")}
    texts |= {"history": f"({' '.join(turns)})"}
    if isinstance(given, FinishedGame):
        hands = (f"{seat}: {cards(hand)}" for seat, hand in given.shown.items())
        texts["shown"] = f"{{{', '.join(hands)}}}"
    else:
        rules = given.rules
        choices = ", ".join(
            f"{name}={getattr(rules, name)!r}"
            for name in ("stakes", "fixed_bet", "chip", "open_cards")
        )
        if rules.betting:
            choices += f", betting=STRUCTURES[{rules.betting.name!r}]"
        outline = outline_of(rules)
        name = f"offer_rules({outline.typed!r})" if outline else repr(rules.name)
        texts["rules"] = f"rules_named({name}, {choices})"
    fields = ", ".join(f"{name}={text}" for name, text in texts.items())
    return f"{type(given).__name__}({fields})"


def _shown_down(record: Json) -> set[str]:
    """Who showed their cards. With open cards, the record also holds the hands not shown."""

    def those_who(kind: ActionKind) -> set[str]:
        actions = (action for round_ in record["rounds"] for action in round_["actions"])
        return {action["player"] for action in actions if action["action"] == kind}

    if "stakes" in record or not record["showdown"]:
        return those_who(ActionKind.SHOW)
    return {each["name"] for each in record["players"]} - those_who(ActionKind.FOLD)


def _history(rounds: list[Json], players: list[Json], chip: Chip) -> tuple[Decision, ...]:
    seats = {each["name"]: each["seat"] for each in players}
    kinds = {kind.value: kind for kind in ActionKind if kind.is_decision}
    return tuple(
        Decision(round_["number"], seats[action["player"]], kind, chip.chips(action["amount"]))
        for round_ in rounds
        for action in round_["actions"]
        if (kind := kinds.get(action["action"]))
    )


def _chip_of(sent: Json) -> Chip:
    """The server speaks dollars, and a bot counts chips. An older server has no cents."""
    return Chip(round(100 * sent.get("chip", 1)))


def _row(seat: Json, chip: Chip) -> tuple[int, int, int, int, bool]:
    money, bet, staked = (chip.chips(seat[name]) for name in ("money", "bet", "staked"))
    return seat["seat"], money, bet, staked, seat["folded"]


def _stakes(sent: Json, chip: Chip) -> Stakes:
    small, big, ante = (chip.chips(sent[name]) for name in ("small_blind", "big_blind", "ante"))
    return Stakes(small, big, ante, sent["big_blind_ante"])


def _second_board(sent: Json) -> Cards:
    return _cards([card for board in sent.get("boards", [])[1:] for card in board])


def _cards(texts: list[str]) -> Cards:
    return tuple(parse_cards(" ".join(texts)))
