"""The events of a table, which the API's docs list. The events of a game are the engine's."""

from types import SimpleNamespace
from typing import Literal

from games.engine import DOLLAR, Chip, Event

_OfTable = Literal[
    "start", "pause", "resume", "finish", "speed", "switch", "host", "readmit", "chat"
]
_OfSeat = Literal[
    "sit", "leaving", "stand", "sit_out", "come_back", "time_out", "mute", "seat_link", "seat_moved"
]
_OfMoney = Literal["rebuy", "top_up", "will_top_up", "top_up_cancelled", "wait_for_big_blind"]
_OfHost = Literal["configure", "adjust", "will_adjust", "request"]
_OfTournament = Literal["between_hands"]
_OfOption = Literal["straddle", "bomb_pot", "run_twice_asked", "run_twice", "rabbit"]


class TableEvent(SimpleNamespace, Event):
    """Clients get the type and the fields as they are written here, so amounts are dollars."""

    def __init__(
        self,
        type: _OfTable | _OfSeat | _OfMoney | _OfHost | _OfOption | _OfTournament,
        **fields: object,
    ) -> None:
        super().__init__(type=type, **fields)

    def as_dict(self, chip: Chip = DOLLAR) -> dict[str, object]:
        return dict(vars(self))
