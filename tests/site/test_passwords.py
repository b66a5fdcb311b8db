"""No way of making the admin leaves a password that could be known in advance."""

import re

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from pokersite.server.startup import _create_admin

pytestmark = pytest.mark.django_db


def logs_in(client, password):
    form = {"username": "admin", "password": password}
    return client.post("/admin/login/", form).status_code == 302


def test_an_empty_variable_gives_a_new_random_password_each_time(client, monkeypatch):
    monkeypatch.setenv("POKERSITE_ADMIN_PASSWORD", "")
    first, second = (re.search(r"Password: (\S{16})\n", _create_admin())[1] for _ in range(2))
    assert [logs_in(client, each) for each in ("", first, second)] == [False, False, True]


def test_a_superuser_made_with_an_empty_password_cannot_log_in(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "")
    call_command("createsuperuser", "--noinput", username="admin", email="admin@poker.example")
    assert not logs_in(client, "")


@pytest.mark.parametrize("weak", ["", " ", "admin", "password"])
def test_changepassword_refuses_a_weak_one(monkeypatch, weak):
    admin = User.objects.create_superuser("admin", password="the one before")
    monkeypatch.setattr("getpass.getpass", lambda prompt: weak)
    with pytest.raises(CommandError):
        call_command("changepassword", "admin")
    assert User.objects.get().password == admin.password
