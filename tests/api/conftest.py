"""Every test that takes `api` runs against a real server twice: on SQLite, and on PostgreSQL."""

import pytest

from tests.support.client import Player, connect
from tests.support.server import Server


@pytest.fixture(scope="session")
def postgres_server(postgres):
    with Server(postgres.new_database()) as running:
        yield running


@pytest.fixture(
    scope="session",
    params=["server", pytest.param("postgres_server", marks=pytest.mark.slow)],
    ids=["sqlite", "postgresql"],
)
def api(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def player(api):
    return Player(api.url)


@pytest.fixture
def anyone(api):
    with connect(api.url) as http:
        yield http
