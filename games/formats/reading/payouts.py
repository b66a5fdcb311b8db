"""Replaces the engine's payouts with those that a file records, and warns where they differ.

The two can differ because card rooms take a rake, and split odd chips in their own ways.
"""

from collections import Counter
from dataclasses import replace

from games.engine import UNKNOWN_MONEY, ActionKind, GameRecord, Pot, Share
from games.formats.reading.hand import WrittenHand

MAX_PLAUSIBLE_RAKE = 0.2  # of the pot

Payouts = dict[int, int]
"""By seat: what each player collected, without any uncalled bet."""


def payouts_of(hand: WrittenHand, game: GameRecord) -> Payouts | None:
    """What the file says was paid, or None if it does not say. `game` has the engine's result."""
    written = _from_winnings(hand, game) | _from_stacks(hand, game)
    if not written or not (any(written.values()) or _is_decided(game)):
        return None
    # A player whom the file leaves out gets what the engine gives them, if the pot still has it.
    for seat, amount in _collected(game).items():
        written.setdefault(seat, max(0, min(amount, game.staked - sum(written.values()))))
    return written


def as_paid(game: GameRecord, paid: Payouts) -> GameRecord:
    """The game with its pots, winners and stacks rewritten to match the payouts."""
    if (
        _is_decided(game)
        and paid == _collected(game)
        and all(each.collected for each in game.winners)
    ):
        return game
    winners = {each.seat for each in game.still_in if paid[each.seat] > 0}
    if _is_decided(game) and winners == {each.seat for each in game.winners if each.collected}:
        pots = _pots_less_rake(game, paid)
    else:
        pots = (_merged_pot(game, {seat: paid[seat] for seat in winners}),)
    winners = {share.seat for pot in pots for share in pot.shares}
    players = (
        each._replace(
            money=each.money_before - each.staked + paid[each.seat],
            has_won=each.seat in winners,
        )
        for each in game.players
    )
    return game._replace(players=tuple(players), pots=pots)


def differences(hand: WrittenHand, game: GameRecord, paid: Payouts) -> list[str]:
    """Warns if the payouts differ from the engine's by more than rake and odd chips explain."""
    if hand.has_cash_out:
        return []
    digits, stakes = game.chip.digits, game.rules.stakes
    total, due = sum(paid.values()), _collected(game)
    rake = game.staked - total
    # Each board of a pot, or each half in hi-lo, may have an odd chip as large as the small blind.
    n_splits = len(game.boards) * sum(1 + pot.is_hi_lo_split for pot in game.pots)
    odd_chips = n_splits * max(1, stakes.small_blind or stakes.ante)
    unexplained = [
        f"{alias} collects {digits(paid[seat])}, not {digits(due[seat])}"
        for seat, alias in ((each.seat, each.alias) for each in hand.players)
        if (paid[seat] > 0) != (due[seat] > 0)
        or not -odd_chips <= due[seat] - paid[seat] <= max(0, rake) + odd_chips
    ]
    if unexplained and _is_decided(game):
        return [f"the file's result is kept, though it differs: {'; '.join(unexplained)}"]
    if not 0 <= rake <= MAX_PLAUSIBLE_RAKE * game.staked:
        return [f"the file pays out {digits(total)} of a pot of {digits(game.staked)}"]
    return []


def _from_stacks(hand: WrittenHand, game: GameRecord) -> Payouts:
    return {
        player.seat: written.finishing_stack - (player.money_before - player.staked)
        for player, written in zip(game.players, hand.players, strict=True)
        if written.finishing_stack is not None and player.money_before != UNKNOWN_MONEY
    }


def _from_winnings(hand: WrittenHand, game: GameRecord) -> Payouts:
    """Some rooms count an uncalled bet as won. It is taken off if the pot cannot have paid it."""
    won = {each.seat: each.winnings for each in hand.players if each.winnings is not None}
    if not any(won.values()):
        return {}
    is_above_pot = sum(won.values()) > game.staked
    for action in (each for round_ in game.rounds for each in round_.actions):
        if action.kind == ActionKind.UNCALLED and won.get(action.seat, 0) >= action.amount:
            has_lost = _is_decided(game) and not game.players_by_seat[action.seat].has_won
            if is_above_pot or (has_lost and won[action.seat] == action.amount):
                won[action.seat] -= action.amount
    return won


def _collected(game: GameRecord) -> Payouts:
    return {player.seat: player.collected for player in game.players}


def _is_decided(game: GameRecord) -> bool:
    """Whether the engine found a winner for every pot. Unknown cards can prevent that."""
    return all(pot.shares for pot in game.pots)


def _pots_less_rake(game: GameRecord, paid: Payouts) -> tuple[Pot, ...]:
    """Keeps the engine's pots. A player's rake comes out of the first pot that they won."""
    unassigned, pots = dict(paid), list(game.pots)
    for number in reversed(range(len(pots))):
        earlier_winners = {share.seat for pot in pots[:number] for share in pot.shares}
        due: Counter[int] = Counter()
        for share in pots[number].shares:
            due[share.seat] += share.amount
        shares: list[Share] = []
        for share in reversed(pots[number].shares):
            amount = unassigned[share.seat]
            if share.seat in earlier_winners:
                amount = min(share.amount, amount)
            elif due[share.seat]:  # each half and each board bears its part of the rake
                amount = amount * share.amount // due[share.seat]
            due[share.seat] -= share.amount
            unassigned[share.seat] -= amount
            shares.insert(0, replace(share, amount=amount))
        pots[number] = replace(pots[number], shares=tuple(shares))
    return tuple(pots)


def _merged_pot(game: GameRecord, won: Payouts) -> Pot:
    """Winners that the engine did not pick share one pot, as few files say who won which."""
    main = game.pots[0]
    shares = [Share(each.seat, won[each.seat]) for each in game.still_in if each.seat in won]
    unpaid = [Share(share.seat, 0) for share in main.shares]
    return Pot(game.staked, tuple(each.seat for each in game.still_in), tuple(shares or unpaid))
