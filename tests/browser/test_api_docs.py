import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_the_api_docs_work_with_nothing_from_another_site(server, visit):
    visitor = visit(server)
    page, requested = visitor.page, []
    # Whatever is meant for elsewhere is noted, and goes nowhere.
    page.route(lambda url: not url.startswith(f"{server.url}/"), lambda route: route.abort())
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/docs")

    page.get_by_text("Open a table").click()
    expect(page.get_by_text("there is neither a token nor a cookie")).to_be_visible()
    visitor.press("Try it out")
    visitor.press("Execute")
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")

    assert f"{server.url}/api/openapi.json" in requested
    assert [url for url in requested if not url.startswith(f"{server.url}/")] == []
