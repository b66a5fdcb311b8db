"""Django's admin, with this site's front page, a limit on logins, and a cookie for uploads."""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import apps
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

LOGIN_LASTS = timedelta(days=90)
_LOGGED_IN_AT = "logged_in_at"


class AdminSite(admin.AdminSite):
    """Models are not ready when this module is imported, so its methods import what they need."""

    site_header = site_title = "Pokersite admin"
    index_title = "Overview"
    index_template = "admin/games/overview.html"
    enable_nav_sidebar = False  # the top bar leads everywhere

    def get_urls(self) -> list[Any]:
        """Django's "view on site" would tell any staff the link of any game's table."""
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from games.admin.overview import overview

        return super().index(request, overview())

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def has_permission(self, request: HttpRequest) -> bool:
        """An admin's login has its own expiry, because each visit renews the session."""
        if not super().has_permission(request):
            return False
        latest_anywhere = getattr(request.user, "last_login", None) or timezone.now()
        logged_in_at: float = request.session.get(_LOGGED_IN_AT, latest_anywhere.timestamp())
        return logged_in_at > (timezone.now() - LOGIN_LASTS).timestamp()

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        from pokersite.guard import uploads

        @wraps(view)
        def with_upload_pass(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.path == uploads.upload_path() and uploads.UNSENT in request.GET:
                messages.warning(request, "Your login had run out. Choose the files again.")
                return redirect(request.path)
            response = view(request, *args, **kwargs)
            if not cacheable and self.has_permission(request):  # it may just have logged out
                uploads.set_pass(response)
            return response

        for_staff = super().admin_view(with_upload_pass, cacheable)

        @wraps(for_staff)
        def warn_of_lost_post(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            is_change = request.method == "POST" and request.path != reverse("admin:logout")
            if is_change and not self.has_permission(request):
                messages.warning(request, "Nothing was done. Log in, and then try it again.")
            return for_staff(request, *args, **kwargs)

        return warn_of_lost_post

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Attempts count against the address, so that a stranger cannot lock an account."""
        from games.web import quotas
        from pokersite.guard import uploads

        if request.method in ("GET", "HEAD"):
            return super().login(request, extra_context)
        quotas.logins.take(request)
        csrf_secret = request.META.get("CSRF_COOKIE")
        response = super().login(request, extra_context)
        if response.status_code == 302:
            quotas.logins.clear(request)
            uploads.set_pass(response)
            request.session[_LOGGED_IN_AT] = timezone.now().timestamp()
            if csrf_secret:  # a new secret would break the forms in the browser's other tabs
                request.META["CSRF_COOKIE"] = csrf_secret
                get_token(request)  # makes Django write the cookie again
        return response

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from pokersite.guard import uploads

        if request.method != "POST":
            return redirect("admin:index")
        response = super().logout(request, extra_context)
        uploads.delete_pass(response)
        return response


class AdminConfig(apps.AdminConfig):
    default_site = "pokersite.admin_site.AdminSite"
