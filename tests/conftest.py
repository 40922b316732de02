import os
from collections import Counter

# As in a server. With more threads BLAS rounds its sums otherwise, and it reads this as numpy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest
from hypothesis import HealthCheck, settings
from xdist.scheduler import LoadFileScheduling

from tests.support.postgres import Postgres
from tests.support.server import Server
from tools import page

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Builds the page if its source has changed, once, before any worker starts."""
    if not hasattr(session.config, "workerinput"):
        try:
            page.install(checkers=True)
            page.build()
        except page.BuildFailed as failure:
            pytest.exit(str(failure))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server process on a SQLite file, with its rate limits off."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('server') / 'game.sqlite3'}") as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files of mostly slow tests go first, so that no worker is left with a long one at the end."""
    slow = Counter(item.path for item in items if item.get_closest_marker("slow"))
    every = Counter(item.path for item in items)
    items.sort(key=lambda item: -slow[item.path] / every[item.path])


class _ByFile(LoadFileScheduling):
    """The training tests stay on one worker, as each that runs any of them takes a minute to compile the simulator."""

    def _split_scope(self, nodeid):
        return "tests/training" if nodeid.startswith("tests/training/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _ByFile(config, log)


def _fail_skip_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI may skip nothing. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skip_in_ci((yield))
