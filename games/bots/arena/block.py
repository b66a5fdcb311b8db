"""A block of deals: the unit of work, of a bot's memory, and of the statistics."""

from collections.abc import Mapping, MutableSequence
from dataclasses import dataclass, field

from games.bots.arena.faults import Call, Fault
from games.bots.arena.highlights import Extremes
from games.bots.arena.match import Match
from games.bots.arena.referee import Referee, StoppedByFaultError


@dataclass
class Block:
    deals: range
    totals: list[int]
    """Each bot's dollars over all rotations."""
    faults: list[int]
    extremes: list[Extremes]
    first_faults: dict[int, Fault] = field(default_factory=dict)


def play_block(
    match: Match,
    deals: range,
    pulse: MutableSequence[int] | None = None,
    fatal: Mapping[Call, Fault] | None = None,
) -> Block | Fault:
    """Its scores, or the fault that stopped it."""
    try:
        return _play(match, deals, pulse or [0] * len(Call._fields), fatal or {})
    except StoppedByFaultError as stop:
        return stop.fault


def _play(
    match: Match, deals: range, pulse: MutableSequence[int], fatal: Mapping[Call, Fault]
) -> Block:
    bots = range(len(match.recipes))
    block = Block(deals, [0 for _ in bots], [0 for _ in bots], [Extremes() for _ in bots])
    referees = [
        Referee(match, rotation, seating, first_deal=deals[0], pulse=pulse, fatal=fatal)
        for rotation, seating in enumerate(match.seatings_from(deals[0]), start=1)
    ]
    for deal in deals:
        deck = match.deck_of(deal)
        for referee in referees:
            game = referee.play(deal, deck.again())
            for bot, player in zip(referee.seating, game.players, strict=True):
                net = player.money - match.money
                block.totals[bot] += net
                if match.keeps_highlights:
                    block.extremes[bot].consider(game, referee.rotation, net)
            for fault in referee.faults:
                block.faults[fault.call.bot] += 1
                block.first_faults.setdefault(fault.call.bot, fault)
    return block
