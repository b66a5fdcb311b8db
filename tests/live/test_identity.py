import pytest

from games.live.identity import identify


@pytest.mark.django_db
def test_a_session_cookie_with_a_null_is_a_strangers(django_assert_num_queries):
    headers = {"host": "den", "origin": "http://den", "cookie": r'sessionid="abcdefgh\000"'}
    with django_assert_num_queries(0):  # PostgreSQL would raise
        assert identify(headers) is None
