"""Django's admin, under this site's name."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest

MODEL_ORDER = ["Table", "Game", "Round", "Player", "User", "Group"]


class AdminSite(admin.AdminSite):
    site_header = site_title = "Pokersite admin"
    index_title = "Past games"
    enable_nav_sidebar = False  # lists of cards need the width

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        app_list = super().get_app_list(request, app_label)
        for app in app_list:
            app["models"].sort(key=lambda model: MODEL_ORDER.index(model["object_name"]))
        return sorted(app_list, key=lambda app: app["app_label"] != "games")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Logging out empties the session, but should not cost a host their tables."""
        from games.services.guests import SESSION_KEY  # models are not ready when this is imported

        guest = request.session.get(SESSION_KEY)
        response = super().logout(request, extra_context)
        if guest:
            request.session[SESSION_KEY] = guest
        return response


class AdminConfig(apps.AdminConfig):
    default_site = "pokersite.admin_site.AdminSite"
