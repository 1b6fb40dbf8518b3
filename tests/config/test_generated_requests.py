"""Schemathesis makes up requests from the OpenAPI document, and checks a real site's answers."""

import os

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from tests.support.commands import make_admin
from tests.support.conformance import check_response
from tests.support.sites import Site

EXAMPLES = int(os.environ.get("INAROW_TEST_EXAMPLES", "6"))
# The site changes with each request, so a failure cannot be shrunk.
FEW = settings(
    max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
)
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.negative_data_rejection,
]


@pytest.mark.timeout(600)
def test_made_up_requests_get_the_documented_answers(tmp_path):
    with (
        Site(tmp_path, INAROW_LIMIT_FACTOR=1000) as site,
        site.client() as stranger,
        site.client() as member,
        site.client() as staff,
    ):
        stranger.get("/api/me/")
        name = member.sign_up()
        staff.sign_in(make_admin(site))
        for client in (member, staff):
            client.socket("/ws/notices/").expect("me")
        # Nothing made up would name a room or a variant, and so get past a route's first line.
        real = {
            "code": member.create_room(seats=["me", "me"]),
            "number": "1",
            "variant": "gomoku",
            "seats": ["me", "open"],
            "pos": "h8 i9",
            "text": "h8 i9",
            "to": name,
            "player": int(member.player["id"].removeprefix("p_")),
        }
        schema = schemathesis.openapi.from_dict(stranger.get("/api/openapi.json").json())
        schema.config.update(base_url=site.url)
        schema.config.generation.update(with_security_parameters=False)
        operations = [each.ok() for each in schema.get_all_operations()]
        # Staff may ban the others, so they act last.
        for operation in sorted(operations, key=lambda each: "dashboard" in each.path):
            fresh = {}
            if operation.path.startswith("/api/challenges/{number}"):
                sent = staff.post("/api/challenges/", {"to": name, "variant": "connect4"})
                fresh = {"number": str(sent.json()["id"])}
            statuses = send_examples(operation, [stranger, member, staff], real | fresh)
            assert min(statuses) < 300, f"{operation.label} refused everything. Add to `real`."


def send_examples(operation, clients, real):
    """Each request is sent by each client. Returns the statuses of the answers."""
    statuses = set()

    def send(case):
        for client in clients:
            headers = {"Cookie": client.cookie_header, "X-CSRFToken": client.cookies["csrftoken"]}
            with requests.Session() as session:
                session.trust_env = False
                response = case.call_and_validate(session=session, headers=headers, checks=CHECKS)
            statuses.add(response.status_code)
            if response.status_code < 300:
                path = operation.path
                check_response(case.method, path, response.status_code, response.content)

    @FEW
    @given(operation.as_strategy(), st.sets(st.sampled_from(list(real))))
    def valid(case, made_up):
        if case.media_type == "multipart/form-data" and isinstance(case.body, dict):
            case.body = {"text": "", "variant": ""} | case.body
        for part in (case.path_parameters, case.query, case.body):
            if isinstance(part, dict):
                part.update({name: real[name] for name in part.keys() & real.keys() - made_up})
        send(case)

    valid()
    if operation.body or operation.query:
        invalid = given(operation.as_strategy(GenerationMode.NEGATIVE))(send)
        FEW(invalid)()
    return statuses
