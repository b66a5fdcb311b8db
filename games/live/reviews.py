"""Has worker processes review hands, about a second's worth for each request."""

import logging
import time
from collections.abc import Iterable
from functools import partial
from threading import Lock

from games.engine import Viewer, seen_by
from games.live.connections import release_connection
from games.live.workers import study
from games.models import Hand
from games.review.mistakes import Mistake, mistakes_of
from games.services.errors import DATABASE_TROUBLE
from games.services.history.stored_game import StoredGame
from games.services.history.study import save_review

logger = logging.getLogger(__name__)

SECONDS_A_REQUEST = 1.0
SECONDS_A_HAND = 30.0

# One hand at a time, however many people ask. The other worker stays free for the equity page.
_reviewing = Lock()


def review_hands(hand_ids: Iterable[int]) -> int:
    """Returns how many it tried. That is 0 if other people's reviews kept it waiting."""
    tried, until = 0, time.monotonic() + SECONDS_A_REQUEST
    for hand_id in hand_ids:
        if tried and time.monotonic() > until:
            break
        release_connection()
        if not _reviewing.acquire(timeout=SECONDS_A_REQUEST):
            break
        tried += 1
        try:
            if hand := Hand.objects.select_related("game").filter(pk=hand_id).first():
                save_review(hand_id, hand.game, _mistakes_in(hand))
        except (OSError, EOFError):
            logger.warning("A worker stopped during a review, which will be tried again")
        finally:
            _reviewing.release()
    return tried


def _mistakes_in(hand: Hand) -> list[Mistake] | None:
    """None if the hand cannot be judged. The worker gets only what its player saw."""
    try:
        seat = hand.seat.number
        record = seen_by(Viewer(seat), StoredGame.read(hand.game).record())
        if record.rules.is_house:
            return None
        release_connection()
        return study.submit(partial(mistakes_of, record, seat), SECONDS_A_HAND).result()
    except (*DATABASE_TROUBLE, OSError, EOFError):
        raise
    except Exception:
        where = {"table": hand.game.table_id, "game": hand.game.number}
        logger.exception("It cannot be reviewed", extra=where)
        return None
