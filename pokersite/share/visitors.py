"""What differs for a request that comes through the tunnel: HTTPS only, and no admin.

Django's settings would insist on HTTPS for the host's own browser too. That browser stays at the
plain address, where its guest outlasts each evening's link.
"""

from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from pokersite.share.tunnel import DOMAIN


class TunnelVisitors(MiddlewareMixin):
    def __init__(self, get_response: Any) -> None:
        if not settings.IS_SHARED:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not _is_through_tunnel(request):
            return None
        if not request.is_secure():
            secure = f"https://{request.get_host()}{request.get_full_path()}"
            return HttpResponsePermanentRedirect(secure)
        if request.path_info.startswith("/admin/"):
            return render(request, "errors/admin_not_shared.html", status=403)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


def _is_through_tunnel(request: HttpRequest) -> bool:
    """Cloudflare routes by Host and adds the other header, so a visitor can shed neither."""
    return "X-Forwarded-For" in request.headers or DOMAIN in request.get_host().lower()
