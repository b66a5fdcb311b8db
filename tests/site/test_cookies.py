"""A browser stays the same guest, whatever else happens to its cookies."""

import re
import shutil
from datetime import timedelta

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from tests.support.site import ADMIN_PASSWORD, PATIENCE, Site, session_cookie


def open_table(browser):
    return browser.post("/play/")["Location"]


def is_host(browser, table):
    return browser.get(f"/api{table}").json()["is_host"]


def is_admin(browser):
    return browser.get("/admin/").status_code == 200


def log_in(browser, username="admin"):
    form = {"username": username, "password": "password"}
    assert browser.post("/admin/login/", form).status_code == 302


def with_cookies_of(browser):
    other = Client()
    other.cookies.load({name: each.value for name, each in browser.cookies.items()})
    return other


@pytest.fixture
def let_days_pass(monkeypatch):
    def let_days_pass(days):
        then = timezone.now() + timedelta(days=days)
        monkeypatch.setattr("django.utils.timezone.now", lambda: then)

    return let_days_pass


@pytest.mark.django_db
@pytest.mark.parametrize("route", ["/", "{}", "/api{}"])
def test_each_visit_gives_a_guest_another_year(client, let_days_pass, route):
    table = open_table(client)
    assert "sessionid" not in client.get(route.format(table)).cookies  # once a day is enough
    for _ in range(3):
        let_days_pass(360)
        assert client.get(route.format(table)).cookies["sessionid"]["max-age"] == 365 * 86400
    assert is_host(client, table)
    let_days_pass(366)
    assert not is_host(client, table)


def test_an_admins_login_runs_out_however_often_their_guest_plays(
    client, admin_user, let_days_pass
):
    table = open_table(client)
    log_in(client)
    let_days_pass(89)
    assert is_admin(client)
    let_days_pass(2)
    assert (is_admin(client), is_host(client, table)) == (False, True)
    log_in(client)
    assert is_admin(client)


@pytest.mark.parametrize("change", ["password", "logout", "another login"])
def test_a_guest_outlasts_the_login_in_their_browser(client, admin_user, django_user_model, change):
    table = open_table(client)
    before_login = with_cookies_of(client)
    log_in(client)
    logged_in = with_cookies_of(client)
    if change == "password":
        admin_user.set_password("a new one")
        admin_user.save()
    elif change == "logout":
        client.post("/admin/logout/")
    else:
        django_user_model.objects.create_superuser("other", password="password")
        log_in(client, "other")
    assert (is_admin(client), is_host(client, table)) == (change == "another login", True)
    # A second tap, or another tab, may still come with a cookie from before.
    for late in (before_login, logged_in):
        assert (is_admin(late), is_host(late, table)) == (False, True)


def token_in(page):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}


def test_a_form_that_is_open_in_another_tab_outlasts_a_login(admin_user):
    browser = Client(enforce_csrf_checks=True)
    token = token_in(browser.get("/"))
    for _ in range(2):
        form = token | {"username": "admin", "password": "password"}
        assert browser.post("/admin/login/", form).status_code == 302
    assert browser.post("/play/", token).status_code == 302


@pytest.fixture
def browser():
    """Like a real one, it sends a host's cookies to all of its ports."""
    with httpx.Client(trust_env=False, timeout=PATIENCE) as browser:
        yield browser


def table_on(site, browser):
    token = token_in(browser.get(f"{site.url}/"))
    return browser.post(f"{site.url}/play/", data=token).headers["Location"]


def hosts_on(site, browser, table):
    """By the API, and by a socket."""
    cookies = "; ".join(f"{each.name}={each.value}" for each in browser.cookies.jar)
    with site.socket(table.split("/")[2], {"Cookie": cookies, "Origin": site.url}) as socket:
        views = [socket.next(), browser.get(f"{site.url}/api{table}").json()]
    return all(view["is_host"] for view in views)


def test_another_django_site_on_the_host_neither_takes_our_cookies_nor_loses_its_own(
    server, browser
):
    table, token = table_on(server, browser), token_in(browser.get(f"{server.url}/"))
    theirs = {"sessionid": "s" * 32, "csrftoken": "c" * 32, "messages": "theirs"}
    for name, value in theirs.items():
        browser.cookies.set(name, value, domain="127.0.0.1")
    assert hosts_on(server, browser, table)
    form = token | {"username": "admin", "password": ADMIN_PASSWORD}
    assert browser.post(f"{server.url}/admin/login/", data=form).status_code == 302
    page = browser.get(f"{server.url}/admin/games/table/none/change/", follow_redirects=True)
    assert "There is no such table" in page.text
    assert {name: browser.cookies[name] for name in theirs} == theirs


def test_a_cookie_under_the_usual_name_works_and_gets_the_sites_own(server, browser):
    table = table_on(server, browser)
    own = session_cookie(browser.cookies)
    browser.cookies.clear()
    browser.cookies.set("sessionid", own.partition("=")[2], domain="127.0.0.1")
    assert hosts_on(server, browser, table)
    assert session_cookie(browser.cookies) == own


@pytest.mark.long
def test_two_sites_on_one_host_keep_their_guests_apart_and_so_does_a_copy(site, tmp_path, browser):
    site.serve("--no-demo")
    site.kill()
    with Site(shutil.copytree(site.folder, tmp_path / "copy")) as copy:
        sites = (site, copy)
        for each in sites:
            each.serve("--no-demo")
        tables = [table_on(each, browser) for each in sites]
        assert all(map(hosts_on, sites, [browser] * 2, tables))
    with Site(shutil.move(copy.folder, tmp_path / "moved")) as moved:
        moved.serve("--no-demo")
        assert hosts_on(moved, browser, tables[1])
