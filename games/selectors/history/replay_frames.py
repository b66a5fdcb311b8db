"""A replay's steps in the shape of the live table's view, so that one scene draws both."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine import GameRecord, PlayerRecord
from games.engine.events import Awarded
from games.formats.money import money_after, money_left, net_of
from games.formats.record import Json, blinds_json, cards_json, hands_json
from games.formats.wording import round_name
from games.review.moments import Moment
from games.review.steps import Step
from games.selectors.play.odds import odds_json


def frames_of(game: GameRecord, steps: Sequence[Step]) -> list[Json]:
    """A frame's table and seats hold only what has changed since the frame before."""
    frames: list[Json] = []
    last_table: Json = {}
    last_seats: list[Json] = [{} for _ in game.players]
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        so_far = _so_far(game, step.moment)
        table = _table(so_far, step.moment, following.moment if following else None)
        seats = [_seat(so_far, step.moment, each) for each in so_far.players]
        frames.append(
            {
                "anchor": step.anchor,
                "table": _changes(last_table, table),
                "seats": list(map(_changes, last_seats, seats)),
                "events": _events(game, step.moment),
                "odds": odds_json(step.equities),
            }
        )
        last_table, last_seats = table, seats
    return frames


def _changes(old: Json, new: Json) -> Json:
    """A field that has gone becomes null."""
    new = dict.fromkeys(old) | new
    return {name: value for name, value in new.items() if name not in old or old[name] != value}


def _so_far(game: GameRecord, now: Moment) -> GameRecord:
    """The record without what is still to come: later cards, a second run, a rabbit hunt."""
    # The felt announces an award by its pot's amount, which must leave out any rake.
    pots = tuple(
        replace(pot, amount=final.paid_out) if pot.shares else pot
        for pot, final in zip(now.pots, game.pots, strict=False)
    )
    return game._replace(
        players=tuple(now.players.values()),
        rounds=game.rounds[: now.round.number],
        pots=pots,
        rabbit=game.rabbit if now.is_over else (),
    )


def _table(game: GameRecord, now: Moment, following: Moment | None) -> Json:
    decision = following.decision if following else None
    last_actions = [
        {"player": now.players[seat].name, "action": kind.value}
        for seat, kind in now.last_actions.items()
    ]
    return {
        "game": game.number,
        "game_over": now.is_over,
        "board": cards_json(game.board),
        "boards": list(map(cards_json, game.boards)),
        "pot": game.chip.dollars(now.pot),
        "to_act": decision and decision.action.seat,
        "rounds": [{"name": round_name(game, now.round.number), "actions": last_actions}],
        "winners": [winner.name for winner in game.winners],
        "showdown": now.is_showdown or (now.is_over and len(game.still_in) > 1),
        "won": game.chip.dollars(game.won),
        **{"button": None, "stakes": None, "pots": []} | blinds_json(game),
    }


def _seat(game: GameRecord, now: Moment, player: PlayerRecord) -> Json:
    money = money_after(game, player) if now.is_over else money_left(game, player, player.money)
    return {
        "seat": player.seat,
        "name": player.name,
        "money": money,
        "folded": player.has_folded,
        "bet": game.chip.dollars(player.bet),
        "result": net_of(game, player) if now.is_over else None,
        **hands_json(game, player),
    }


def _events(game: GameRecord, now: Moment) -> list[Json]:
    """Enough of the live table's events to set cards and chips moving."""
    if now.is_deal:
        return [{"type": "round" if now.round.number > 1 else "deal"}]
    if now.moves:
        return [{"type": move.action.kind.value, "seat": move.action.seat} for move in now.moves]
    awards = [
        Awarded(each.player.seat, each.amount, each.pot, each.half, each.board).as_dict(game.chip)
        for each in now.awards
    ]
    return awards or [{"type": "win", "seat": seat} for seat in now.latest_winners]
