"""How the hand log words a game's account. The live page, the replay and the admin share it."""

from dataclasses import dataclass
from itertools import compress

from games.engine import (
    ActionKind,
    ActionRecord,
    Amount,
    Award,
    GameRecord,
    Half,
    HandRecord,
    Move,
    PlayerRecord,
    Rank,
    RoundRecord,
    account_of,
)

RESULT_TITLE = "Result"
RABBIT_TITLE = "Rabbit hunt"
NO_RESULT = "Everybody folded."

_MOVES = {kind: f"{kind}s {{}}" for kind in ActionKind} | {
    ActionKind.RAISE: "raises to {}",
    ActionKind.SMALL_BLIND: "small blind {}",
    ActionKind.BIG_BLIND: "big blind {}",
    ActionKind.DEAD_BLIND: "dead blind {}",
    ActionKind.UNCALLED: "uncalled bet of {} returned",
}
_FREE_MOVES = {kind: words.format("").rstrip() for kind, words in _MOVES.items()}


def move_words(game: GameRecord, move: Move) -> str:
    """Such as "raises to $6, all-in"."""
    action = move.action
    if not action.amount:
        return _FREE_MOVES[action.kind]
    return _MOVES[action.kind].format(game.chip.text(action.amount)) + ", all-in" * move.is_all_in


def rank_words(game: GameRecord, round_: RoundRecord, action: ActionRecord) -> str:
    """What the player held as they acted, such as "two pair". Nothing before the flop."""
    if action.rank is None or not round_.board:
        return ""
    return f"rank {action.rank}, " * game.rules.numbers_ranks + Rank(action.rank).label


def hand_words(hand: HandRecord) -> str:
    """Such as "one pair, aces; 7-6-4-2-A low". Nothing before the flop."""
    if len(hand.best_five) < 5:
        return ""
    return f"{hand.description}; {hand.low.description}" if hand.low else hand.description


def hands_in_words(game: GameRecord, player: PlayerRecord) -> str:
    """With two boards, such as "one pair, aces / flush, king high"."""
    hands = [game.hand_on(board, player) for board in range(len(game.boards))]
    return " / ".join([hand_words(hand) for hand in hands if hand and hand.description])


def result_words(game: GameRecord, player: PlayerRecord) -> str:
    """Such as "+$4". A game without pots has no earlier row that names its winners."""
    if not game.knows_result_of(player):
        return "unknown"
    amount = game.chip.text(abs(player.net))
    if player.has_won and not game.pots:
        return f"wins {amount}"
    return ("+" if player.net > 0 else "\N{MINUS SIGN}" if player.net else "") + amount


def pots_title(game: GameRecord) -> str:
    return "Pots" if len(game.pots) > 1 else "Pot"


def award_words(game: GameRecord, award: Award) -> str:
    return f"wins {game.chip.text(award.amount)}"


def round_name(game: GameRecord, number: int) -> str:
    if number == 1 and game.setup.is_bomb_pot:
        return "bomb pot"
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
    return ", ".join([*parts, award.half] if _has_low_half(game, award) else parts)


def _has_low_half(game: GameRecord, award: Award) -> bool:
    """The low is paid after the high, so until the end the shown hands must tell."""
    pot = game.pots[award.pot]
    if game.is_over or len(pot.seats) == 1:
        return any(each.half is Half.LOW and each.board == award.board for each in pot.shares)
    shown = (each for each in game.players if each.seat in pot.seats and each.has_shown)
    return any((hand := game.hand_on(award.board, each)) and hand.low for each in shown)


def board_name(game: GameRecord, board: int) -> str:
    return f"{('first', 'second')[board]} {'run' if game.was_run_twice else 'board'}"


@dataclass(frozen=True)
class Win:
    """A winner, for a line that sums a game up."""

    player: PlayerRecord
    amount: Amount
    """All that they collected."""
    hand: str
    """What won: the high hand, the low, or both, on each board."""
    pots: str
    """Such as "side pot" or "low". Empty if all the winners won the same."""


def wins_of(game: GameRecord) -> list[Win]:
    """The largest first, since the best hand may win only a small main pot."""
    awards = account_of(game).awards
    own = {each: [award for award in awards if award.player == each] for each in game.winners}
    parts = {each: _parts_won(game, won) for each, won in own.items()}
    differs = [len(set(column)) > 1 for column in zip(*parts.values(), strict=True)]

    def win_of(player: PlayerRecord) -> Win:
        amount, hands = game.chip.dollars(player.collected), _hands_of(game, player, own[player])
        return Win(player, amount, hands, ", ".join(compress(parts[player], differs)))

    return sorted(map(win_of, own), key=lambda win: -win.amount)


def _parts_won(game: GameRecord, awards: list[Award]) -> tuple[str, str, str]:
    """Which pots, which boards and which halves."""
    return (
        _pots_in_words({award.pot for award in awards}),
        " and ".join(sorted({board_name(game, award.board) for award in awards})),
        " and ".join(sorted({award.half for award in awards})),
    )


def _hands_of(game: GameRecord, player: PlayerRecord, awards: list[Award]) -> str:
    names = []
    for board, half in sorted({(each.board, each.half) for each in awards} or {(0, Half.HIGH)}):
        if (hand := game.hand_on(board, player)) and hand_words(hand):
            names.append((hand.low if half is Half.LOW and hand.low else hand).description)
    return "; ".join(dict.fromkeys(names))


def _pots_in_words(numbers: set[int]) -> str:
    if 0 in numbers:
        return "main and side pots" if len(numbers) > 1 else "main pot"
    return "side pots" if len(numbers) > 1 else "side pot"
