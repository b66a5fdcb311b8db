"""The `actions` of a PHH hand, from a game's record."""

from collections.abc import Iterator

from games.engine import ActionKind, Cards, GameRecord, Move, PlayerRecord

_SHOWDOWN = (ActionKind.SHOW, ActionKind.MUCK)

Step = tuple[int, str]
"""A seat, and what it does."""


def from_left_of_button(game: GameRecord) -> list[PlayerRecord]:
    return sorted(game.players, key=lambda player: player.seat < game.first_seat)


def amount_text(game: GameRecord, amount: int) -> str:
    """With cents throughout or not at all, since that tells a reader what an odd chip is."""
    return f"{amount / 100:.2f}" if game.chip.cents == 1 else str(amount)


def actions_of(game: GameRecord) -> Iterator[str]:
    players = from_left_of_button(game)
    places = {player.seat: f"p{place}" for place, player in enumerate(players, start=1)}
    for player in players:
        yield f"d dh {places[player.seat]} {_hand(player)}"

    rounds = list(game.moves())
    last_bets = max((round_.number for round_, moves in rounds if moves), default=1)
    money = {player.seat: player.money_before for player in players}  # of those still in
    n_dealt = 0
    for round_, moves in rounds:
        if n_new := game.rules.streets[round_.number - 1].cards:
            yield f"d db {_cards(round_.board[n_dealt:], n_new)}"
            n_dealt = len(round_.board)
        opens_after = game.setup.opens_after if round_.number == 1 else game.first_seat - 1
        steps = list(_turns(game, moves, money, opens_after))
        if round_.number == last_bets:
            steps += _showdown(game, moves)
        yield from (f"{places[seat]} {step}" for seat, step in steps)
        money |= {move.player.seat: move.money_left for move in moves}
        for fold in (move for move in moves if move.action.kind == ActionKind.FOLD):
            del money[fold.player.seat]


def _turns(
    game: GameRecord, moves: list[Move], money: dict[int, int], opens_after: int
) -> Iterator[Step]:
    """The decisions, and a check for each player whom a fold leaves with nobody to outbid them.

    Our dealer passes over such a player. PokerKit does so only if the round began that way.
    """
    decisions = [move for move in moves if move.action.kind.is_decision]
    money, blinds = dict(money), dict.fromkeys(money, 0)
    for move in moves:
        if move.action.kind.is_forced_bet:
            money[move.player.seat] = move.money_left
            blinds[move.player.seat] += 0 if move.action.kind.is_dead else move.paid
    can_bet = {seat: money[seat] + blinds[seat] for seat in money}

    def is_idle(seat: int) -> bool:
        return all(most <= blinds[seat] for other, most in can_bet.items() if other != seat)

    in_turn = sorted(money, key=lambda seat: (seat <= opens_after, seat))
    waiting = [seat for seat in in_turn if money[seat] and not is_idle(seat)]
    deciders = {move.player.seat for move in decisions}
    for move in decisions:
        seat = move.player.seat
        yield seat, _decision(game, move)
        waiting = [other for other in waiting if other != seat]
        if move.action.kind == ActionKind.FOLD:
            del can_bet[seat]
        while waiting and len(can_bet) > 1 and waiting[0] not in deciders and is_idle(waiting[0]):
            yield waiting.pop(0), "cc"


def _decision(game: GameRecord, move: Move) -> str:
    if move.action.kind in (ActionKind.BET, ActionKind.RAISE):
        return f"cbr {amount_text(game, move.action.amount)}"
    return "f" if move.action.kind == ActionKind.FOLD else "cc"


def _showdown(game: GameRecord, moves: list[Move]) -> Iterator[Step]:
    """A hand that is shown after it was folded or mucked has no action, only its cards."""
    written = {move.player.seat: move for move in moves if move.action.kind in _SHOWDOWN}
    for seat, move in written.items():
        yield seat, f"sm {_hand(move.player)}" if move.action.kind == ActionKind.SHOW else "sm"
    for player in game.players:
        if player.has_folded or player.seat in written:
            continue
        if player.has_shown:  # a winner whom nobody called
            yield player.seat, f"sm {_hand(player)}"
        elif game.had_showdown and game.knows_result_of(player):
            # Its file did not say what became of the hand. A known one must not come back as shown.
            yield player.seat, "sm" if player.hand else "sm ????"


def _hand(player: PlayerRecord) -> str:
    return _cards(player.hand.cards if player.hand else (), 2)


def _cards(known: Cards, count: int) -> str:
    return "".join(map(str, known)) + "??" * (count - len(known))
