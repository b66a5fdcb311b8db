"""Makes every refusal under /api/ a `{"code", "message"}` with a 4xx status."""

import json
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games import limits
from games.formats.json_errors import describe_problem
from games.services.errors import RefusedError

STATUSES = {
    "bad_token": 401,
    "unauthorized": 401,
    "bad_code": 403,
    "csrf": 403,
    "not_host": 403,
    "removed": 403,
    "no_watchers": 403,
    "not_member": 403,
    "bad_invitation": 403,
    "not_found": 404,
    "unknown_club": 404,
    "unknown_table": 404,
    "unknown_tournament": 404,
    "unknown_game": 404,
    "wrong_method": 405,
    **dict.fromkeys(("already_entered", "entry_closed", "no_re_entry", "tournament_full"), 409),
    **dict.fromkeys(("name_taken", "too_few_players", "wrong_status", "tournament_failed"), 409),
    **dict.fromkeys(("club_full", "import_running", "storage_full"), 409),
    "game_running": 409,
    "table_failed": 409,
    "too_large": 413,
    "too_many": 429,
    "unavailable": 503,
}


class TooManyError(RefusedError):
    """The client has reached a limit, and may try again in `seconds`."""

    def __init__(self, message: str, seconds: int = limits.RETRY_SECONDS) -> None:
        super().__init__("too_many", message)
        self.seconds = seconds


def status_of(code: str) -> int:
    return STATUSES.get(code, 400)


def refusal_response(refusal: RefusedError) -> JsonResponse:
    status = status_of(refusal.code)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(refusal, TooManyError):
        headers["Retry-After"] = str(refusal.seconds)
    return JsonResponse(refusal.as_dict(), status=status, headers=headers)


def add_error_handlers(api: NinjaAPI) -> None:
    @api.exception_handler(RefusedError)
    def refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
        return refusal_response(error)

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        problem = error.errors[0]
        # The path starts with where the value came from and, in a body, the argument's name.
        skip = 2 if problem["loc"][0] == "body" else 1
        message = describe_problem(problem, subject="The body", skip=skip)
        return refusal_response(RefusedError("invalid", message))

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
        message = f"The body is not valid JSON: {error.__cause__ or error}"
        return refusal_response(RefusedError("malformed", message))

    @api.exception_handler(RequestDataTooBig)
    def too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
        message = f"A body has at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes."
        return refusal_response(RefusedError("too_large", message))


def api_errors_as_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for the errors that arise before any API route is reached.

    A download is the one route that people open, so a browser gets its refusal as a page.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if isinstance(response, JsonResponse) and _is_browsers_download(request):
            return _as_page(request, response)
        if not request.path.startswith("/api/") or isinstance(response, JsonResponse):
            return response
        # Django redirects to add a missing slash, and a redirected POST loses its body.
        if response.status_code == 404 or (response.status_code, request.method) == (301, "POST"):
            message = "There is no such route. Routes end with a slash."
            return refusal_response(RefusedError("not_found", message))
        if response.status_code == 405:
            message = f"This route takes {response['Allow']}."
            refusal = refusal_response(RefusedError("wrong_method", message))
            refusal["Allow"] = response["Allow"]
            return refusal
        return response

    return middleware


def _is_browsers_download(request: HttpRequest) -> bool:
    is_download = request.resolver_match and request.resolver_match.view_name == "api:export"
    wanted = is_download and request.get_preferred_type(["application/json", "text/html"])
    return wanted == "text/html" and "Authorization" not in request.headers


def _as_page(request: HttpRequest, refusal: HttpResponse) -> HttpResponse:
    assert request.resolver_match
    context = json.loads(refusal.content) | request.resolver_match.kwargs
    refusal.content = render_to_string("errors/no_download.html", context)
    refusal["Content-Type"] = "text/html; charset=utf-8"
    refusal["Content-Length"] = len(refusal.content)
    return refusal
