"""PHH hand histories. `sections` cuts a file up, `fields` and `steps` read one hand, and `replay`
plays it through the engine. A PHH "hand" is what this project calls a game.
"""

from games.formats.phh.replay import Replay, replay_file
from games.formats.phh.sections import MAX_FILE_MEGABYTES

__all__ = ["MAX_FILE_MEGABYTES", "Replay", "replay_file"]
