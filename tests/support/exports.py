"""Exports of single records, and what our importer and PokerKit make of them."""

import io
import re
import warnings
from collections import Counter
from contextlib import redirect_stderr
from random import Random

from pokerkit import HandHistory, parse_action
from pokerkit.notation import PokerStarsParser

from games.engine import ActionKind, Viewer, account_of, seen_by
from games.formats.exported import ExportedGame, ExportedTable
from games.formats.exports import FORMATS
from games.formats.money import money_after
from tests.support.phh import replayed
from tests.support.random_holdem import random_deal, random_style
from tests.support.referee import Departure, Referee
from tests.support.tables import NOON

AGREED = "agreed wholly"
# After one of these, PokerKit plays a different game from the same text.
CHANGES_THE_PLAY = {Departure.ANTE_FIRST, Departure.CHEAP_CALL, Departure.EQUAL_BLINDS}
CHANGES_THE_SPLIT = {Departure.ODD_DOLLARS, Departure.MERGED_POTS}


def exported(format_name, *records, table="Friday", own_seat=None):
    table = ExportedTable(table, "t0", 10)
    games = (ExportedGame(each, table, n, NOON, own_seat) for n, each in enumerate(records, 1))
    return "".join(FORMATS[format_name].write(games))


def renamed(record, *names):
    players = (each._replace(name=name) for each, name in zip(record.players, names, strict=True))
    return record._replace(players=tuple(players))


def stacks(record):
    return {player.name: money_after(record, player) for player in record.players}


def story(record):
    """What makes two records the same game, whatever their seats' numbers."""
    players = record.players_by_seat
    deeds = [
        (round_.number, move.action.kind, move.player.name, move.action.amount, move.action.rank)
        for round_, moves in account_of(record).rounds
        for move in moves
    ]
    is_turn = [each[1].is_decision or each[1] in ("show", "muck") for each in deeds]
    return {
        "players": {each.name: each._replace(seat=0, bet=0) for each in record.players},
        "boards": [round_.board for round_ in record.rounds],
        "turns": [deed for deed, turn in zip(deeds, is_turn, strict=True) if turn],
        "forced": Counter(deed for deed, turn in zip(deeds, is_turn, strict=True) if not turn),
        "pots": [
            (
                pot.amount,
                [players[seat].name for seat in pot.seats],
                [(players[share.seat].name, share.amount, share.half) for share in pot.shares],
            )
            for pot in record.pots
        ],
        "showdown": record.had_showdown,
    }


def assert_imports_back(record):
    back = replayed(exported("phh", record))
    assert back.warnings == []
    assert story(back.record) == story(record)


def phh_in_pokerkit(text):
    """Each hand's stacks. Actions go in one by one, so that PokerKit makes none up."""
    for history in HandHistory.loads_all(text):
        state = history.create_state()
        for action in history.actions:
            if action.startswith("d db"):
                state.burn_card("??")
            with warnings.catch_warnings(action="ignore"):  # of a fold that could be a check
                parse_action(state, action)
        assert not state.status, "PokerKit wants more actions"
        yield dict(zip(history.players, state.stacks, strict=True))


class ParserWithAntes(PokerStarsParser):
    """PokerKit's own passes over antes."""

    ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante \D?(?P<ante>[0-9.]+)")


def pokerstars_in_pokerkit(text):
    parser = ParserWithAntes() if ": posts the ante" in text else PokerStarsParser()
    with warnings.catch_warnings(action="ignore"):
        return [
            dict(zip(history.players, tuple(history)[-1].stacks, strict=True))
            for history in parser(text, error_status=True)
        ]


def parser_gaps(record):
    """What PokerKit's reader of PokerStars text cannot tell from it, by the exact condition."""
    setup, money = record.setup, {each.seat: each.money_before for each in record.players}
    first_two = sorted(money, key=lambda seat: seat < record.first_seat)[:2]
    due = Counter()
    for forced in setup.blinds + setup.antes:
        due[forced.seat] += forced.amount
    gaps = {
        "it takes a short blind or ante for the whole one": any(
            due[seat] > money[seat] for seat in money
        ),
        "it takes a post for a blind in the first two places, and the reverse": any(
            (blind.kind == ActionKind.POST) == (blind.seat in first_two) for blind in setup.blinds
        ),
    }
    return {gap for gap, applies in gaps.items() if applies}


def check_exports_of(seed):
    """Returns how the game went in each format: agreed, or the reasons why it did not."""
    random = Random(seed)
    deal = random_deal(random)
    referee = Referee(deal)
    departures = referee.play(random_style(random))
    if deal.money[referee.big_blind_seat] < deal.stakes.big_blind:
        departures.add(Departure.CHEAP_CALL)  # the referee mends it, and so may see no effect
    whole = referee.ours.record()
    seat = random.choice(whole.players).seat
    hidden = seen_by(Viewer(seat), whole)
    assert_imports_back(whole)
    assert_imports_back(hidden)

    # The referee has checked that these are ours, but for the way that odd dollars are split.
    their_split = {each.name: referee.theirs.money[each.seat] for each in whole.players}
    outcomes = set()
    for name, read, gaps in (
        ("phh", phh_in_pokerkit, set()),
        ("pokerstars", pokerstars_in_pokerkit, parser_gaps(whole)),
    ):
        result = _result(read, exported(name, hidden if seed % 2 else whole, own_seat=seat))
        if result == stacks(whole):
            reasons = {AGREED}
        elif result == their_split and departures & CHANGES_THE_SPLIT:
            reasons = departures & CHANGES_THE_SPLIT
        else:
            reasons = departures & CHANGES_THE_PLAY or gaps
        assert reasons, f"seed {seed} as {name} gives {result!r}, not {stacks(whole)}"
        outcomes |= {(name, reason) for reason in reasons}
    return outcomes


def _result(read, text):
    try:
        with redirect_stderr(io.StringIO()):  # the parser prints its own traceback
            (result,) = read(text)
    except (ValueError, AssertionError) as error:
        return error
    return result
