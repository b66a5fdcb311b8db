"""What the engine raises. Every message is fit to show to a player."""


class PokerError(ValueError):
    """Something that the rules of poker do not allow."""


class CardError(PokerError):
    """Cards that no deck could deal: unknown, doubled, too few or too many."""


class IllegalActionError(PokerError):
    """An action that is well formed, but not allowed now."""


class RulesError(PokerError):
    """A fault in house rules. The message names their file and line, and is for their author."""

    def __init__(self, message: str, summary: str = "", trace: str = "") -> None:
        super().__init__(message)
        self.summary = summary or message
        """For the players: it names no card and no folder."""
        self.trace = trace
