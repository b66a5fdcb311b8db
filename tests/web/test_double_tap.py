"""A form that is sent twice makes one table."""

import copy
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
from django.db.models import F

from games.models import Player, Submission, Table
from tests.support.tables import finished_table


def form_of(page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/new/", {"who": "friends"}),
        ("/play/", {}),
        ("/play/", {"rules": "holdem"}),
        ("/tables/{bots}/again/", {}),
    ],
)
def test_a_first_visitor_whose_browser_dropped_the_first_answer_hosts_the_one_table(
    client, path, fields
):
    path = path.format(bots=finished_table(n_games=1).row.pk)
    form = form_of(client.get("/"), **fields)
    dropped = copy.deepcopy(client).post(path, form)
    page = client.post(path, form, follow=True)
    assert page.redirect_chain == [(dropped["Location"], 302)]
    assert page.context["view"]["is_host"]
    assert (Table.objects.count(), Player.objects.filter(name="Guest").count()) == (2, 1)


@pytest.mark.django_db
def test_a_fresh_page_other_choices_or_a_later_press_make_another_table(client):
    form = form_of(client.get("/"))
    for each in (form, form | {"n_player": 3}, form_of(client.get("/"))):
        client.post("/new/", each)
    Submission.objects.update(sent_at=F("sent_at") - timedelta(seconds=11))
    client.post("/new/", form)
    assert (Table.objects.count(), Submission.objects.count()) == (4, 1)


def test_taps_that_arrive_together_make_one_table(server):
    lobby = httpx.get(server.url, trust_env=False)
    form = form_of(lobby, who="friends")

    def tap(_):
        return httpx.post(
            f"{server.url}/new/", data=form, cookies=lobby.cookies, trust_env=False, verify=False
        )

    with ThreadPoolExecutor(4) as fingers:
        answers = list(fingers.map(tap, range(4)))
    (path,) = {answer.headers["Location"] for answer in answers}
    for answer in answers:
        view = httpx.get(f"{server.url}/api{path}", cookies=answer.cookies, trust_env=False)
        assert view.json()["is_host"]
