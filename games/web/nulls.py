"""Keeps null characters from the database: PostgreSQL raises if a query holds one."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse


def replace_nulls(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Cleans the path and cookies, which no form checks. An id with a null is then unknown."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.path_info = without_nulls(request.path_info)
        request.COOKIES = {name: without_nulls(value) for name, value in request.COOKIES.items()}
        return get_response(request)

    return middleware


def without_nulls(text: str) -> str:
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")
