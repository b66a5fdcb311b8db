"""How the hand log words a game's account. The live page, the replay and the admin share it."""

from dataclasses import dataclass

from games.engine import (
    ActionKind,
    Amount,
    Award,
    GameRecord,
    Half,
    HandRecord,
    Move,
    PlayerRecord,
    account_of,
)

_VERBS = {kind: f"{kind}s" for kind in ActionKind} | {
    ActionKind.RAISE: "raises to",
    ActionKind.SMALL_BLIND: "small blind",
    ActionKind.BIG_BLIND: "big blind",
    ActionKind.DEAD_BLIND: "dead blind",
    ActionKind.UNCALLED: "takes back",
}


def move_words(game: GameRecord, move: Move) -> str:
    """Such as "raises to $6, all-in"."""
    verb, amount = _VERBS[move.action.kind], move.action.amount
    return f"{verb} {game.chip.text(amount)}{', all-in' * move.is_all_in}" if amount else verb


def hand_words(hand: HandRecord) -> str:
    """Such as "one pair, aces; 7-6-4-2-A low"."""
    return f"{hand.description}; {hand.low.description}" if hand.low else hand.description


def round_name(game: GameRecord, number: int) -> str:
    return game.rules.streets[number - 1].name


def pot_name(game: GameRecord, number: int) -> str:
    if number == 0:
        return "main pot" if len(game.pots) > 1 else "pot"
    return f"side pot {number}" if len(game.pots) > 2 else "side pot"


def award_label(game: GameRecord, award: Award) -> str:
    """Such as "side pot" or, where it is split, "side pot, second board, low"."""
    pot, parts = game.pots[award.pot], [pot_name(game, award.pot)]
    if len(game.boards) > 1 and len(pot.seats) > 1:
        parts.append(board_name(game, award.board))
    return ", ".join([*parts, award.half] if pot.is_hi_lo_split else parts)


def board_name(game: GameRecord, board: int) -> str:
    return f"{('first', 'second')[board]} {'run' if game.was_run_twice else 'board'}"


@dataclass(frozen=True)
class Win:
    """A winner, for a line that sums a game up."""

    player: PlayerRecord
    amount: Amount
    """All that they collected."""
    halves: set[Half]
    pots: str
    """Such as "side pot" or "low". Empty if all the winners won the same."""

    @property
    def hand(self) -> str:
        """The hand that won: the high hand, the low, or both."""
        hand = self.player.hand
        if hand and hand.low and Half.LOW in self.halves:
            return hand_words(hand) if Half.HIGH in self.halves else hand.low.description
        return hand.description if hand else ""


def wins_of(game: GameRecord) -> list[Win]:
    """The largest first, since the best hand may win only a small main pot."""
    awards = account_of(game).awards
    own = {each: [award for award in awards if award.player == each] for each in game.winners}
    pots_differ = len({frozenset(award.pot for award in each) for each in own.values()}) > 1
    halves_differ = len({frozenset(award.half for award in each) for each in own.values()}) > 1

    def what_won(awards: list[Award]) -> str:
        pots = _pots_in_words({award.pot for award in awards}) * pots_differ
        halves = " and ".join(sorted({award.half for award in awards})) * halves_differ
        return ", ".join(filter(None, (pots, halves)))

    wins = (
        Win(each, game.chip.dollars(each.collected), {award.half for award in won}, what_won(won))
        for each, won in own.items()
    )
    return sorted(wins, key=lambda win: -win.amount)


def _pots_in_words(numbers: set[int]) -> str:
    if 0 in numbers:
        return "main and side pots" if len(numbers) > 1 else "main pot"
    return "side pots" if len(numbers) > 1 else "side pot"
