"""Compresses static files as they are served, since no build step does it beforehand."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressStaticFiles(GZipMiddleware):
    """Pages are left alone: the compressed length of one could hint at the cards in it."""

    max_random_bytes = 0

    def process_request(self, request: HttpRequest) -> None:
        # Compressing marks the ETag as weak, and WhiteNoise knows only the strong one.
        if _is_static(request) and (etag := request.META.get("HTTP_IF_NONE_MATCH")):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_whole_file = _is_static(request) and response.status_code == 200
        return super().process_response(request, response) if is_whole_file else response


def _is_static(request: HttpRequest) -> bool:
    return request.method == "GET" and request.path.startswith(settings.STATIC_URL)
