"""An export as a file to download, sent while it is being made."""

import codecs
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from itertools import chain

from channels.db import database_sync_to_async
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.engine import GameRecord
from games.live.dealer.priority import give_way
from games.models import Game
from games.selectors.history.exports import Export

CHUNK_LENGTH = 2**18
MAX_FILENAME_LENGTH = 80


class _Stream(StreamingHttpResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Makes one chunk at a time on the request's thread. Django would read all first."""
        chunks = iter(self)
        # Each call returns its connection to the pool, so a slow download holds none.
        next_chunk = database_sync_to_async(lambda: next(chunks, None))
        while (chunk := await next_chunk()) is not None:
            yield chunk


def download(
    games: QuerySet[Game],
    format_name: str,
    *,
    seen: Callable[[Game], GameRecord],
    filename: str,
    player_id: int | None = None,
) -> StreamingHttpResponse:
    """`filename` is any text, and gets the format's suffix. `player_id` is the reader, if known.

    Raises RefusedError if the format is unknown or can hold none of the games.
    """
    export = Export(games, format_name, seen=seen, player_id=player_id)
    format_ = export.format
    chunks = _in_chunks(chain(export.text(), _closing_note(export)))
    first = next(chunks)  # if this fails, there is still time for an error page
    response = _Stream(
        codecs.iterencode(chain([first], chunks), format_.download_encoding),
        content_type=f"{format_.media_type}; charset=utf-8",
    )
    stem = slugify(filename, allow_unicode=True)[:MAX_FILENAME_LENGTH] or "games"
    disposition = content_disposition_header(True, f"{stem}.{format_.suffix}")
    response["Content-Disposition"] = str(disposition)
    add_never_cache_headers(response)  # the file can hold the reader's own cards
    return response


def _closing_note(export: Export) -> Iterator[str]:
    """Only PHH and PokerStars text leave games out. Readers of both skip a comment line."""
    if export.notice:
        yield f"# {export.notice}\n"


def _in_chunks(pieces: Iterable[str]) -> Iterator[str]:
    chunk = ""
    for piece in pieces:
        give_way()
        chunk += piece
        if len(chunk) >= CHUNK_LENGTH:
            yield chunk
            chunk = ""
    yield chunk
