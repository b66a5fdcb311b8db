"""What the engine raises. Every message is fit to show to a player."""


class PokerError(ValueError):
    """Something that the rules of poker do not allow."""


class CardError(PokerError):
    """Cards that no deck could deal: unknown, doubled, too few or too many."""


class IllegalActionError(PokerError):
    """An action that is well formed, but not allowed now."""


class RulesError(PokerError):
    """A fault in house rules. The message names their file and line."""
