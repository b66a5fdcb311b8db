"""The parts of a game that no query searches, packed into one small column."""

import zlib
from pathlib import Path
from typing import Any, NamedTuple, Self

import orjson

from games.models.play.game_json import Actions

# The text that most games repeat, which zlib then need not store. No game can be read without it,
# so it lies beside its migration, and is as fixed as that is.
_DICTIONARY_FILE = Path(__file__).parents[2] / "migrations" / "0032_dictionary.txt"
_DICTIONARY = _DICTIONARY_FILE.read_text("ascii").replace("\n", "").encode()
_NO_HEADER = -12  # and a window of 4 KB, which is quick to set up


class Details(NamedTuple):
    """Each part is in the form that `game_json` gives it."""

    blinds: dict[str, Any] | None
    pots: list[dict[str, Any]]
    hands: dict[str, list[str]]
    """What each seat's cards make, by the seat's number."""
    actions: list[Actions]
    """A list for each round."""

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> Self:
        text = zlib.decompressobj(_NO_HEADER, _DICTIONARY).decompress(packed)
        return cls(*orjson.loads(text))

    def pack(self) -> bytes:
        packer = zlib.compressobj(wbits=_NO_HEADER, memLevel=4, zdict=_DICTIONARY)
        return packer.compress(orjson.dumps(tuple(self))) + packer.flush()

    def actions_in(self, round_number: int) -> Actions:
        """A running game's latest round may have no list until somebody acts."""
        return self.actions[round_number - 1] if round_number <= len(self.actions) else []
