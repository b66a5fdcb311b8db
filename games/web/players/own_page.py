"""A player's own page: their name, their devices and their recovery link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.live.site_time import site_time
from games.live.sockets.open_devices import open_devices
from games.models import Device
from games.selectors.players.belongings import belongings_of
from games.selectors.tables.invite_links import invitation
from games.services.errors import InvalidError
from games.services.players import devices, guests
from games.services.validation import require_player_name
from games.web.players.link_device import code_path, next_path

DEVICES_PER_PAGE = 20


def _for_a_device(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the browser's device to the view. A browser that is nobody is asked for a code."""

    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        device = guests.device_by_session(request.session)
        return view(request, device, **arguments) if device else redirect("link-device")

    return checked


@require_safe
@_for_a_device
def own_page(request: HttpRequest, device: Device) -> HttpResponse:
    return _render(request, device, guests.chosen_name(device.player))


@require_POST
@_for_a_device
def rename(request: HttpRequest, device: Device) -> HttpResponse:
    typed = request.POST.get("name", "")
    try:
        guests.rename(device.player, require_player_name(typed))
    except InvalidError as refusal:
        return _render(request, device, typed, refusal.message)
    messages.success(request, "Your name is saved. A seat that you have now keeps its name.")
    return redirect("me")


@require_POST
@_for_a_device
def device_code(request: HttpRequest, device: Device) -> HttpResponse:
    code, then = devices.issue_code(device, site_time.now()), next_path(request.POST)
    return JsonResponse(_link(request, code, then) | {"minutes": devices.CODE_MINUTES})


@require_POST
@_for_a_device
def recovery_link(request: HttpRequest, device: Device) -> HttpResponse:
    code = devices.renew_recovery(device.player, site_time.now())
    return JsonResponse(_link(request, code) | {"reach": "anywhere"})  # pasted, at any address


@require_POST
@_for_a_device
def drop_device(request: HttpRequest, device: Device, device_id: int) -> HttpResponse:
    dropped = get_object_or_404(device.player.devices, pk=device_id)
    devices.drop(dropped)
    open_devices.close_sockets_of(dropped.pk)
    if dropped == device:
        return redirect("lobby")
    messages.success(request, f"{dropped} is dropped.")
    if device.player.recovery_hash:
        messages.warning(request, "If somebody else had it, renew your recovery link too.")
    return redirect("me")


def _link(request: HttpRequest, code: str, then: str = "") -> dict[str, object]:
    return {"code": code, **invitation(request.get_host(), code_path(code, then))}


def _render(request: HttpRequest, device: Device, name: str, problem: str = "") -> HttpResponse:
    pages = Paginator(devices.devices_of(device.player), DEVICES_PER_PAGE)
    context = {
        "guest": device.player,
        "name": name,
        "problem": problem,
        "this_device": device,
        "page": pages.get_page(request.GET.get("devices")),
        "belongings": belongings_of(device.player),
    }
    return render(request, "games/people/own_page.html", context, status=400 if problem else 200)
