"""What each hand was worth when an all-in ended the betting, before the board was run out."""

from dataclasses import dataclass

from games.engine import GameRecord, RoundRecord
from games.review.equity import shares_of


@dataclass(frozen=True)
class AllIn:
    round: RoundRecord
    luck: dict[int, float]
    """By seat: what the player collected, less what their hand collects on average."""


def all_in_of(game: GameRecord, *, sees_folded: bool = True) -> AllIn | None:
    """With `sees_folded`, the folded cards that the record has are out of the deck."""
    if game.rules.is_house:
        return None
    still_in = game.still_in
    is_run_out = game.pots and game.had_showdown and not game.rounds[-1].actions
    is_known = all(each.has_shown and each.hand and game.knows_result_of(each) for each in still_in)
    if not (is_run_out and is_known and len(game.board) == game.rules.board_cards()):
        return None
    round_ = next(each for each in reversed(game.rounds) if each.actions)
    luck = {player.seat: float(player.collected) for player in still_in}
    in_view = game.players if sees_folded else still_in
    for pot in game.pots:
        for seat, share in shares_of(game.rules, pot, in_view, round_.boards).items():
            luck[seat] -= share * pot.paid_out
    return AllIn(round_, luck)
