"""The file is the authority on money: what it says was paid replaces what the engine would pay."""

from dataclasses import replace

from games.engine import UNKNOWN_MONEY, ActionKind, GameRecord, Half, Pot, Share
from games.formats.phh.hand import WrittenHand

MOST_USUAL_RAKE = 0.2

Payouts = dict[int, int]
"""By seat: what each player collected, without any uncalled bet."""


def payouts_of(hand: WrittenHand, game: GameRecord) -> Payouts | None:
    """None if the file does not say. `game` has the engine's result."""
    written = _from_winnings(hand, game) | _from_stacks(hand, game)
    if not written or not (any(written.values()) or _is_decided(game)):
        return None
    # A player whom the file leaves out gets what the engine gives them, if the pot still has it.
    for seat, amount in _collected(game).items():
        written.setdefault(seat, max(0, min(amount, game.staked - sum(written.values()))))
    return written


def as_paid(game: GameRecord, paid: Payouts) -> GameRecord:
    winners = {each.seat for each in game.still_in if paid[each.seat] > 0}
    if _is_decided(game) and winners == {each.seat for each in game.winners if each.collected}:
        pots = _same_pots(game, paid)
    else:
        pots = (_one_pot(game, {seat: paid[seat] for seat in winners}),)
    winners = {share.seat for pot in pots for share in pot.shares}
    players = (
        replace(
            each,
            money=each.money_before - each.staked + paid[each.seat],
            has_won=each.seat in winners,
        )
        for each in game.players
    )
    return replace(game, players=tuple(players), pots=pots)


def differences(game: GameRecord, paid: Payouts) -> list[str]:
    """Warnings of what rake and odd chips do not explain. `game` has the engine's result."""
    in_words, stakes = game.chip.digits, game.rules.stakes
    total, due = sum(paid.values()), _collected(game)
    rake = game.staked - total
    # A room's smallest chip can be as large as its small blind, and each half may have an odd one.
    halves = sum(1 + pot.is_hi_lo_split for pot in game.pots)
    odd_chips = halves * max(1, stakes.small_blind or stakes.ante)
    unexplained = [
        f"p{seat} collects {in_words(paid[seat])}, not {in_words(due[seat])}"
        for seat in due
        if (paid[seat] > 0) != (due[seat] > 0)
        or not -odd_chips <= due[seat] - paid[seat] <= max(0, rake) + odd_chips
    ]
    if unexplained and _is_decided(game):
        return [f"the file's result is kept, though it differs: {'; '.join(unexplained)}"]
    if not 0 <= rake <= MOST_USUAL_RAKE * game.staked:
        return [f"the file pays out {in_words(total)} of a pot of {in_words(game.staked)}"]
    return []


def _from_stacks(hand: WrittenHand, game: GameRecord) -> Payouts:
    return {
        player.seat: stack - (player.money_before - player.staked)
        for player, stack in zip(game.players, hand.finishing_stacks, strict=True)
        if stack is not None and player.money_before != UNKNOWN_MONEY
    }


def _from_winnings(hand: WrittenHand, game: GameRecord) -> Payouts:
    """Some rooms count an uncalled bet as won. It is taken off if the pot cannot have paid it."""
    won = {seat: amount for seat, amount in enumerate(hand.winnings, 1) if amount is not None}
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
    return all(pot.shares for pot in game.pots)


def _same_pots(game: GameRecord, paid: Payouts) -> tuple[Pot, ...]:
    """A player's side pots are paid in full, and their rake comes out of the lowest pot."""
    left, pots = dict(paid), list(game.pots)
    for number in reversed(range(len(pots))):
        win_more = {share.seat for pot in pots[:number] for share in pot.shares}
        high = {each.seat: each.amount for each in pots[number].shares if each.half is Half.HIGH}
        shares: list[Share] = []
        for share in reversed(pots[number].shares):
            amount = left[share.seat]
            if share.seat in win_more:
                amount = min(share.amount, amount)
            elif share.half is Half.LOW and high.get(share.seat):  # both halves bear the rake
                amount = amount * share.amount // (share.amount + high[share.seat])
            left[share.seat] -= amount
            shares.insert(0, replace(share, amount=amount))
        pots[number] = replace(pots[number], shares=tuple(shares))
    return tuple(pots)


def _one_pot(game: GameRecord, won: Payouts) -> Pot:
    """PHH does not say who won which pot. If the cards do not explain it, the pots are merged."""
    main = game.pots[0]
    shares = [Share(each.seat, won[each.seat]) for each in game.still_in if each.seat in won]
    unpaid = [Share(share.seat, 0) for share in main.shares]
    return Pot(game.staked, tuple(each.seat for each in game.still_in), tuple(shares or unpaid))
