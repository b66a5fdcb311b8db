"""/healthz, for a monitor or a load balancer."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.dealer.loop import dealer


@never_cache
@require_safe
async def health(request: HttpRequest) -> HttpResponse:
    if not dealer.is_running:
        return _answer("stopped", "The dealer is not running.", status=503)
    if trouble := await dealer.check_database():
        return _answer("held", f"All tables are on hold: {trouble}.", status=503)
    if dealer.relay and dealer.relay.is_down:  # play goes on, so the answer is still 200
        return _answer("degraded", "Redis cannot be reached, so updates are late.")
    return JsonResponse({"status": "ok"})


def _answer(word: str, message: str, *, status: int = 200) -> HttpResponse:
    return JsonResponse({"status": word, "message": message}, status=status)
