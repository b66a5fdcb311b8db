"""What can go wrong between a bot and its table."""

from games.engine import PokerError


class RemoteError(PokerError):
    """`code` is the server's error code, or empty if the error did not come from the server."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class UnreachableError(RemoteError):
    """No answer came from a Pokersite server. Trying again may help."""


class BusyError(UnreachableError):
    """The server has asked to be tried again in `seconds`."""

    def __init__(self, message: str, code: str, seconds: int) -> None:
        super().__init__(message, code)
        self.seconds = seconds
