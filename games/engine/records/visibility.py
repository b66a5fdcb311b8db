"""Who sees what. Every game that leaves the server goes through `seen_by`."""

from collections.abc import Container
from dataclasses import dataclass

from games.engine.records.game import (
    ActionRecord,
    GameRecord,
    PlayerRecord,
    RoundRecord,
    action_record,
)


@dataclass(frozen=True, slots=True)
class Viewer:
    seat: int | None = None
    open_cards: bool = False
    open_seats: frozenset[int] = frozenset()
    """The seats whose cards and reasons this viewer may see, at a table that hides the rest."""

    def may_see(self, player: PlayerRecord) -> bool:
        return player.has_shown or player.seat == self.seat or self.is_open(player.seat)

    def is_open(self, seat: int) -> bool:
        return self.open_cards or seat in self.open_seats


def seen_by(viewer: Viewer, game: GameRecord) -> GameRecord:
    """Copies field by field, so that a new field stays out until it is listed here."""
    visible = {player.seat for player in game.players if viewer.may_see(player)}

    def round_seen(round_: RoundRecord) -> RoundRecord:
        actions = [action_seen(each, viewer, visible) for each in round_.actions]
        return RoundRecord(round_.number, round_.boards, tuple(actions))

    return GameRecord(
        number=game.number,
        rules=game.rules,
        setup=game.setup,
        players=tuple([player_seen(each, visible) for each in game.players]),
        rounds=tuple(map(round_seen, game.rounds)),
        to_act=game.to_act,
        is_over=game.is_over,
        had_showdown=game.had_showdown,
        pots=game.pots,
        highest_bet=game.highest_bet,
        waiting=game.waiting,
        rabbit=game.rabbit,
    )


def player_seen(player: PlayerRecord, visible: Container[int]) -> PlayerRecord:
    """`visible` has the seats whose cards may be seen."""
    return PlayerRecord(
        player.seat,
        player.name,
        player.hand if player.seat in visible else None,
        player.money_before,
        player.money,
        player.staked,
        player.has_folded,
        player.has_shown,
        player.has_won,
        player.bet,
    )


def action_seen(action: ActionRecord, viewer: Viewer, visible: Container[int]) -> ActionRecord:
    rank = action.rank if action.seat in visible else None
    reason = action.reason if action.reason and viewer.is_open(action.seat) else ""
    return action_record(action.seat, action.kind, action.amount, rank, reason)
