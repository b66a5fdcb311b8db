"""PHH hand histories. `sections` cuts a file up, `fields` and `steps` read one hand, `replay` plays
it through the engine, and `payouts` gives it the file's result. A PHH "hand" is a `Game` here.
"""

from games.formats.phh.replay import Replay, replay_file, replay_source
from games.formats.phh.sections import MAX_FILE_MEGABYTES

__all__ = ["MAX_FILE_MEGABYTES", "Replay", "replay_file", "replay_source"]
