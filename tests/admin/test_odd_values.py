"""Addresses and forms that no page of the admin makes."""

import pytest
from django.contrib.auth.models import Group, User

from tests.admin.pages import text_of


@pytest.mark.parametrize("path", ["table/%00/change/", "table/export/?format=csv&id=%00"])
def test_an_id_with_a_null_finds_nothing(admin_client, path):
    page = text_of(admin_client.get(f"/admin/games/{path}", follow=True))
    assert "no such table" in page or "no finished hand" in page


@pytest.mark.parametrize(
    "query",
    ["q=%00", "q=" + "a+" * 2000, "username__regex=(", f"groups__id__exact={2**64}", "id__in=1"],
    ids=lambda query: query[:20],
)
def test_the_list_of_staff_refuses_what_its_page_never_asks(admin_client, query):
    assert admin_client.get(f"/admin/auth/user/?{query}").status_code == 400


@pytest.mark.parametrize("model", ["user", "group"])
@pytest.mark.parametrize("id", ["x", "\0", 2**64], ids=ascii)
def test_a_ticked_row_needs_a_real_id(admin_client, model, id):
    form = {"action": "delete_selected", "index": 0, "_selected_action": id}
    assert admin_client.post(f"/admin/auth/{model}/", form).status_code == 400


def test_staff_can_still_be_searched_filtered_and_deleted(admin_client):
    ann = User.objects.create(username="ann")
    group = ann.groups.create(name="Readers")
    for query in ("q=ann", "is_staff__exact=0", f"groups__id__exact={group.pk}"):
        assert list(admin_client.get(f"/admin/auth/user/?{query}").context["cl"].result_list) == [
            ann
        ]
    form = {"action": "delete_selected", "_selected_action": group.pk, "post": "yes"}
    admin_client.post("/admin/auth/group/", form)
    assert not Group.objects.exists()
