"""A newcomer's way through /docs. The tab fails the test if it reaches for another origin."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import LIVE, sensible_move
from tests.support.numbers import number_where


def execute(page, operation, body=None, **path):
    block = page.locator(f"[id$='-{operation}'].opblock")
    block.locator(".opblock-summary-control").click()
    for name, value in path.items():
        block.locator(f"tr[data-param-name={name}] input").fill(str(value))
    if body is not None:
        block.locator("textarea").fill(json.dumps(body))
    with page.expect_response("**/api/v1/**") as answered:
        block.get_by_role("button", name="Execute").click()
    reply = answered.value
    assert reply.ok, reply.text()
    expect(block.locator(".live-responses-table .response .response-col_status")).to_have_text(str(reply.status))
    block.locator(".opblock-summary-control").click()
    return reply.json()


@pytest.mark.slow
def test_a_hand_can_be_played_from_the_docs(new_table, server):
    page = new_table().page
    page.goto(f"{server.url}/docs")
    expect(page.get_by_role("heading", name="Play a hand from this page")).to_be_visible()

    token = execute(page, "create_player")["token"]
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".modal-ux .btn-done").click()

    short = number_where(lambda match: match.results[0].turns <= 5)
    match = execute(page, "start_match", {"opponent": "learner", "mode": "numbered", "number": short})
    while match["phase"] in LIVE:
        match = execute(page, *sensible_move(match), match_id=match["id"])
    assert execute(page, "review_hand", match_id=match["id"], hand_number=1)["points"] == match["hands"][0]["points"]
