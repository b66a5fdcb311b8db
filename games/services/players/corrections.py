"""The host's corrections to a stack.

A correction counts as a buy-in, or as a buy-in given back. So it changes nobody's net, and the
nets still add up to zero.
"""

from datetime import datetime

from games.engine import Amount, Event
from games.models import LedgerEntry, Seat
from games.models.settings import MAX_MONEY
from games.services.errors import InvalidError
from games.services.play.pacing import save_keeping_deadline
from games.services.players.buy_ins import add_money
from games.services.players.chat import host_name, post_host_notice, post_notice
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_host, require_taken
from games.services.tables.state import TableState
from games.services.validation import require_between, require_chips


def adjust(
    state: TableState,
    now: datetime,
    *,
    by: int | None,
    seat: int,
    amount: Amount | None = None,
    on: bool = True,
) -> list[Event]:
    """Corrects a stack at once or, if it is in play, after the hand. `on=False` undoes that."""
    require_host(state, by, "correct a stack at")
    target = require_taken(state, seat)
    if not on:
        return save_keeping_deadline(state, now, *_defer(state, target, 0, now))
    if not amount:
        raise InvalidError("a correction needs an amount to add, or a negative one to take off")
    require_between("amount", amount, -MAX_MONEY, MAX_MONEY)
    chips = require_chips("amount", amount, state.row.chip) + _pending_for(state, target)
    if obstacle := _obstacle(state, target, chips):
        raise InvalidError(obstacle)
    if state.is_in_play(target):
        return save_keeping_deadline(state, now, *_defer(state, target, chips, now))
    return save_keeping_deadline(state, now, *_correct(state, target, chips, host_name(state), now))


def make_pending_corrections(state: TableState, now: datetime) -> list[Event]:
    """Call it when a hand has ended. The hand may have left too little to take the amount from."""
    pending, state.row.pending_corrections = state.row.pending_corrections, []
    events: list[Event] = []
    for each in pending:
        seat, chips = state.seats[each["seat"]], state.row.chip.chips(each["amount"])
        if obstacle := _obstacle(state, seat, chips):
            events.append(post_notice(state, each["by"], f"made no correction: {obstacle}", now))
        else:
            events += _correct(state, seat, chips, each["by"], now)
    return events


def _pending_for(state: TableState, seat: Seat) -> int:
    pending = state.row.pending_corrections
    return sum(
        state.row.chip.chips(each["amount"]) for each in pending if each["seat"] == seat.number
    )


def _obstacle(state: TableState, seat: Seat, chips: int) -> str:
    stack, chip = state.stack_of(seat), state.row.chip
    if stack + chips < 0:
        taken = f"{chip.text(-chips)} off {seat.name}'s {chip.text(stack)}"
        return f"taking {taken} would leave less than zero"
    if chips > 0 and chip.dollars(stack + chips) > MAX_MONEY:
        return f"a correction cannot bring a stack above ${MAX_MONEY:,}"
    return ""


def _defer(state: TableState, seat: Seat, chips: int, now: datetime) -> list[Event]:
    """Sets all that waits for this seat, which may be nothing."""
    table, had = state.row, _pending_for(state, seat)
    amount = table.chip.dollars(chips)
    others = [each for each in table.pending_corrections if each["seat"] != seat.number]
    own = {"seat": seat.number, "amount": amount, "by": host_name(state)}
    table.pending_corrections = [*others, own] if chips else others
    events: list[Event] = [TableEvent("will_adjust", seat=seat.number, amount=amount)]
    if chips:
        verb = "add" if chips > 0 else "take"
        said = f"will {verb} {_in_words(state, seat, chips)} after this {state.row.deal_noun}"
        events.append(post_host_notice(state, said, now))
    elif had:
        events.append(post_host_notice(state, f"will leave {seat.name}'s stack as it is", now))
    return events


def _correct(state: TableState, seat: Seat, chips: int, by: str, now: datetime) -> list[Event]:
    add_money(state, seat, LedgerEntry.Kind.CORRECTION, chips, by=by)
    said = f"{'added' if chips > 0 else 'took'} {_in_words(state, seat, chips)}"
    event = TableEvent("adjust", seat=seat.number, amount=state.row.chip.dollars(chips))
    return [event, post_notice(state, by, said, now)]


def _in_words(state: TableState, seat: Seat, chips: int) -> str:
    """Such as "$5 to Ann's stack"."""
    return f"{state.row.chip.text(abs(chips))} {'to' if chips > 0 else 'from'} {seat.name}'s stack"
