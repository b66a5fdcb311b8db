"""Which of a club's seasons a page is about. None stands for all time."""

from collections.abc import Sequence

from django.utils import timezone

from games.models import Season
from games.services.errors import InvalidError

ALL_TIME = "all"


def season_named(seasons: Sequence[Season], wanted: str | None) -> Season | None:
    """`seasons` are the club's, latest first. By default it is the one that is running."""
    if wanted is None:
        return next((each for each in seasons if each.starts_at <= timezone.now()), None)
    by_id = {ALL_TIME: None} | {str(each.pk): each for each in seasons}
    if wanted not in by_id:
        raise InvalidError("This club has no such season.")
    return by_id[wanted]
