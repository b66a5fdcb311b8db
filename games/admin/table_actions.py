"""Pausing, resuming, closing and deleting a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.live.dealer.batch import Step
from games.live.dealer.orders import command
from games.live.site_time import site_time
from games.models import Table
from games.services.errors import RefusedError
from games.services.tables import admin_actions

TableView = Callable[[HttpRequest, Table], HttpResponse]


def _table_action(permission: str) -> Callable[[TableView], Callable[..., HttpResponse]]:
    """Checks the permission, finds the table, and turns a refusal into a message."""

    def decorate(view: TableView) -> Callable[..., HttpResponse]:
        @wraps(view)
        def checked(request: HttpRequest, table_id: str) -> HttpResponse:
            if not request.user.has_perm(permission):
                raise PermissionDenied
            table = Table.objects.filter(pk=table_id).first()
            if table is None:
                messages.info(request, "That table has been deleted.")
                return redirect("admin:games_table_changelist")
            try:
                return view(request, table)
            except RefusedError as refusal:
                messages.error(request, refusal.message)
                return _back(request, table)

        return checked

    return decorate


@_table_action("games.change_table")
def pause(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method == "POST":  # after a login page, the browser comes back with a GET
        _apply(table, admin_actions.pause, is_done=lambda: table.status == Table.Status.PAUSED)
        messages.success(request, f"You have paused {table}.")
    return _back(request, table)


@_table_action("games.change_table")
def resume(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method == "POST":
        _apply(table, admin_actions.resume, is_done=lambda: table.status == Table.Status.RUNNING)
        messages.success(request, f"You have resumed {table}.")
    return _back(request, table)


@_table_action("games.change_table")
def close(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        if table.is_finished:
            raise RefusedError("wrong_status", "This table has finished already.")
        is_mid_game = table.games.filter(finished_at=None).exists()
        return _confirm(request, "close", table, is_mid_game=is_mid_game)
    step = admin_actions.call_off if "call_off" in request.POST else admin_actions.close
    try:
        _apply(table, step, is_done=lambda: table.is_finished or table.is_closing)
    except RefusedError as refusal:
        if refusal.code != "table_failed":
            raise
        events = admin_actions.force_close(table_id=table.pk, now=site_time.now())
        with suppress(RefusedError):  # the table has ended, even if the broadcast fails
            command(table.pk, lambda state, now: events)
    table.refresh_from_db()
    when = "" if table.is_finished else f" It ends after this {table.deal_noun}."
    messages.success(request, f"You have closed {table}.{when}")
    return _back(request, table)


@_table_action("games.delete_table")
def delete(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method != "POST":
        admin_actions.require_deletable(table)
        return _confirm(request, "delete", table, n_seats=table.seats.count())
    admin_actions.delete(table=table)
    messages.success(request, f"You have deleted {table}.")
    return redirect("admin:games_table_changelist")


def _apply(table: Table, step: Step, *, is_done: Callable[[], bool]) -> None:
    """An action that finds its work done, as after a double tap, is not an error."""
    try:
        command(table.pk, step)
    except RefusedError as refusal:
        if refusal.code != "wrong_status":
            raise
        table.refresh_from_db()
        if not is_done():
            raise


def _confirm(request: HttpRequest, verb: str, table: Table, **more: Any) -> HttpResponse:
    context = {"title": f"{verb.capitalize()} {table}?", "row": table, "opts": table._meta, **more}
    template = f"admin/games/table/{verb}.html"
    return render(request, template, admin.site.each_context(request) | context)


def _back(request: HttpRequest, table: Table) -> HttpResponse:
    if "from_overview" in request.POST:
        return redirect("admin:index")
    return redirect("admin:games_table_change", table.pk)
