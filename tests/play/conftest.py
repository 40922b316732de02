import pytest

from gin_rummy.game.modes import Mode
from gin_rummy.game.players import Player
from gin_rummy.game.record import begin
from gin_rummy.play import matches
from gin_rummy.play.services import Services
from gin_rummy.store import players
from gin_rummy.store.migrate import migrate
from gin_rummy.system import now_ms, random_hex


@pytest.fixture
def url(tmp_path):
    migrate(url := f"sqlite:///{tmp_path}/game.sqlite3")
    return url


@pytest.fixture
def services(url):
    services = Services(url)
    yield services
    services.close()


@pytest.fixture
def start(services):
    """Makes a player with a match, and gives its address."""

    async def start(name):
        await services.database.write(players.add, Player(id=name, name=None, kind="bot", created_at=0), name)
        seated = await matches.start(services, name, begin("learner", Mode.NUMBERED, 1, now_ms(), random_hex))
        return matches.MatchRef(name, seated.record.id)

    return start
