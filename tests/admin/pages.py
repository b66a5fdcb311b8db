"""Reading the admin's pages."""

import html
import re

from django.contrib.auth.models import Permission, User
from django.test import Client


def url_of(row, page="change"):
    return f"/admin/games/{row._meta.model_name}/{row.pk}/{page}/"


def text_of(response):
    return html.unescape(" ".join(re.sub(r"<[^>]+>", " ", response.text).split()))


def cards_drawn(response):
    return set(re.findall(r'class="card[^>]*aria-label="([^"]+)"', response.text))


def listed(client, model="game", **query):
    page = client.get(f"/admin/games/{model}/", query)
    assert page.status_code == 200, text_of(page)
    return page.context["cl"].result_list


def staff_who_may(*permissions):
    user = User.objects.create(username="+".join(permissions) or "nobody", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client()
    client.force_login(user)
    return client
