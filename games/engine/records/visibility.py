"""Who sees what. Every game that leaves the server goes through `seen_by`."""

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

    def player_seen(player: PlayerRecord) -> PlayerRecord:
        return PlayerRecord(
            seat=player.seat,
            name=player.name,
            hand=player.hand if player.seat in visible else None,
            money_before=player.money_before,
            money=player.money,
            staked=player.staked,
            has_folded=player.has_folded,
            has_shown=player.has_shown,
            has_won=player.has_won,
            bet=player.bet,
        )

    def action_seen(action: ActionRecord) -> ActionRecord:
        rank = action.rank if action.seat in visible else None
        reason = action.reason if viewer.is_open(action.seat) else ""
        return action_record(action.seat, action.kind, action.amount, rank, reason)

    def round_seen(round_: RoundRecord) -> RoundRecord:
        return RoundRecord(round_.number, round_.boards, tuple(map(action_seen, round_.actions)))

    return GameRecord(
        number=game.number,
        rules=game.rules,
        setup=game.setup,
        players=tuple(map(player_seen, game.players)),
        rounds=tuple(map(round_seen, game.rounds)),
        to_act=game.to_act,
        is_over=game.is_over,
        had_showdown=game.had_showdown,
        pots=game.pots,
        highest_bet=game.highest_bet,
        waiting=game.waiting,
        rabbit=game.rabbit,
    )
