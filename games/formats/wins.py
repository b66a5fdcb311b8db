"""Who won what, for a line that sums a game up."""

from dataclasses import dataclass

from games.engine import Amount, GameRecord, PlayerRecord


@dataclass(frozen=True)
class Win:
    player: PlayerRecord
    amount: Amount
    """All that they collected."""
    pots: str
    """Such as "side pot". Empty if all the winners won the same pots."""


def wins_of(game: GameRecord) -> list[Win]:
    """The largest first, since the best hand may win only a small main pot."""
    pots_won = {
        winner.seat: tuple(
            number
            for number, pot in enumerate(game.pots)
            if any(share.seat == winner.seat for share in pot.shares)
        )
        for winner in game.winners
    }
    differ = len(set(pots_won.values())) > 1
    wins = (
        Win(
            winner,
            game.chip.dollars(winner.collected),
            _pots_in_words(pots_won[winner.seat]) if differ else "",
        )
        for winner in game.winners
    )
    return sorted(wins, key=lambda win: -win.amount)


def _pots_in_words(numbers: tuple[int, ...]) -> str:
    if 0 in numbers:
        return "main and side pots" if len(numbers) > 1 else "main pot"
    return "side pots" if len(numbers) > 1 else "side pot"
