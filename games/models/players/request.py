from dataclasses import dataclass
from typing import Literal

from games.engine import Amount


@dataclass(frozen=True)
class Request:
    """A seat or money that a guest has asked for, and must wait for. `Table.requests` stores it.

    It is removed once it has been carried out. One that is declined, or that lapses, stays until
    its asker withdraws it or asks again, so that they get the answer after a reload too.
    """

    player_id: int
    kind: Literal["sit", "rebuy", "top_up", "move"]
    name: str
    amount: Amount | None = None
    """In dollars: the buy-in, or the stack to top up to. None stands for the default."""
    seat: int | None = None
    is_program: bool = False
    link_hash: str = ""
    """For a move to another device, the link that was used."""
    id: int = 0
    approved_by: str = ""
    held_until: float | None = None
    """The time until which a free seat is kept for an asker who is away."""
    outcome: Literal["", "declined", "lapsed"] = ""
    reason: str = ""
