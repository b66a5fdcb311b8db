from time import monotonic

from games.limits import Rate


class Bucket:
    """A token bucket. Unlike the `limits` library's counters, it needs no lock or thread."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens: float = rate.at_once
        self._filled_at = monotonic()

    def take(self, tokens: int = 1) -> bool:
        now = monotonic()
        earned = (now - self._filled_at) * self._rate.a_second
        self._tokens, self._filled_at = min(self._tokens + earned, self._rate.at_once), now
        if self._tokens < tokens:
            return False
        self._tokens -= tokens
        return True

    def give_back(self, tokens: int = 1) -> None:
        self._tokens += tokens
