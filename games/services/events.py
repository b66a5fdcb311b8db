"""What can happen to a table, beside what happens in its games."""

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
