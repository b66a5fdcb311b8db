"""The events of a table. The events of a game are the engine's."""

from dataclasses import dataclass

from games.engine import Event


class Started(Event):
    type = "start"


class Paused(Event):
    type = "pause"


class Resumed(Event):
    type = "resume"


@dataclass(frozen=True)
class SpeedChanged(Event):
    type = "speed"
    speed: float


class Finished(Event):
    type = "finish"


@dataclass(frozen=True)
class Switched(Event):
    """The host turned `locked`, `watchers` or `last_game` on or off."""

    type = "switch"
    name: str
    on: bool


@dataclass(frozen=True)
class Chatted(Event):
    type = "chat"
    number: int
    name: str
    text: str
    notice: bool


class Readmitted(Event):
    type = "readmit"


@dataclass(frozen=True)
class SeatEvent(Event):
    seat: int


class SatDown(SeatEvent):
    type = "sit"


class Leaving(SeatEvent):
    type = "leaving"


class StoodUp(SeatEvent):
    type = "stand"


class SatOut(SeatEvent):
    type = "sit_out"


class CameBack(SeatEvent):
    type = "come_back"


class TimedOut(SeatEvent):
    type = "time_out"


class LinkIssued(SeatEvent):
    type = "seat_link"


class SeatMoved(SeatEvent):
    type = "seat_moved"


@dataclass(frozen=True)
class HostChanged(Event):
    type = "host"
    seat: int | None


@dataclass(frozen=True)
class Muted(SeatEvent):
    type = "mute"
    on: bool


@dataclass(frozen=True)
class Rebought(SeatEvent):
    type = "rebuy"
    amount: int


class ToppedUp(Rebought):
    type = "top_up"


class WillTopUp(SeatEvent):
    type = "will_top_up"


class TopUpCancelled(SeatEvent):
    type = "top_up_cancelled"


@dataclass(frozen=True)
class WillWait(SeatEvent):
    type = "wait_for_big_blind"
    on: bool
