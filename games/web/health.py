"""/healthz"""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.dealer import dealer
from games.models import Table


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "the database cannot be read"}, status=503)
    if not dealer.is_running:
        return JsonResponse({"status": "the dealer is not running"}, status=503)
    return JsonResponse({"status": "ok"})
