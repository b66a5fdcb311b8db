"""Schemathesis makes requests from the API's own OpenAPI document, and holds the answers to it."""

from collections import Counter

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from games.formats.exports import FORMATS
from games.services.clubs import membership
from tests.fuzz.rows import rolled_back, writes_noted
from tests.fuzz.stock import TOKEN, stock_the_site
from tests.fuzz.trials import scaled
from tests.support.clubhouse import Clubhouse
from tests.support.room import stored_rows

pytestmark = pytest.mark.long

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_every_answer_is_as_the_document_says(open_connection):
    stock, club = stock_the_site(), Clubhouse()
    club.players["Ann"] = stock.room.id_of("Ann")
    membership.join(club_id=club.id, player=club.player("Ann"), invitation=club.row.invitation)
    document = schemathesis.openapi.from_wsgi("/api/openapi.json", get_wsgi_application())
    operations = [each.ok() for each in document.get_all_operations()]
    assert len(operations) >= 7
    for operation in operations:
        statuses = Counter()
        for number in range(1, 6):  # a short run may need another seed to find a valid request
            if not (statuses[200] or statuses[201]):
                statuses += try_out(operation, stock, club.row, number)
        print(f"\n{operation.label}: {statuses.total():,} requests, {dict(statuses)}")
        assert statuses[200] or statuses[201], f"{operation.label} was only ever refused"


def try_out(operation, stock, club, number):
    statuses, rows = Counter(), stored_rows()

    @seed(number)
    @settings(max_examples=scaled(20), suppress_health_check=list(HealthCheck))
    @given(
        case=st.one_of([operation.as_strategy(mode) for mode in GenerationMode]),
        table=st.sampled_from([*stock.tables, None]),
        format=st.sampled_from([*FORMATS, None]),
        has_token=st.sampled_from([True, True, True, False]),
    )
    def ask(case, table, format, has_token):
        if table and "table_id" in case.path_parameters:
            case.path_parameters["table_id"] = table
        if table and "tournament_id" in case.path_parameters:
            case.path_parameters["tournament_id"] = stock.tournament
        if table and "club_id" in case.path_parameters:
            case.path_parameters["club_id"] = club.pk
            if isinstance(case.body, dict) and isinstance(case.body.get("invitation"), str):
                case.body["invitation"] = club.invitation
        if format and "format" in case.query:
            case.query["format"] = format
        headers = {"Authorization": f"Bearer {TOKEN}"} if has_token else {}
        with rolled_back(), writes_noted() as writes:
            response = case.call_and_validate(headers=headers, checks=CHECKS)
            if writes and response.status_code >= 400:
                assert stored_rows() == rows
        statuses[response.status_code] += 1

    ask()
    return statuses
