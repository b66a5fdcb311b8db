"""The page that shows the OpenAPI document, with nothing from another site."""

from importlib.resources import files
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

SWAGGER_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}


class OfflineDocs(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        return render(request, "games/api_docs.html")


@gzip_page
def swagger_file(request: HttpRequest, name: str) -> HttpResponse:
    """Ninja ships Swagger UI. As an installed app, it would slow the start of every command."""
    if name not in SWAGGER_FILES:
        raise Http404
    content = (files("ninja") / "static" / "ninja" / name).read_bytes()
    return HttpResponse(content, content_type=f"{SWAGGER_FILES[name]}; charset=utf-8")
