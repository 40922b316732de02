"""Chromium, and tabs on the page that fail their test if they log an error or reach another origin."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import HOW_TO_GET_CHROMIUM, UNPAINTED, find_chromium
from tests.browser.engines import open_window
from tests.browser.gestures import UNHURRIED
from tests.browser.table import Table
from tests.browser.watchdog import Watchdog

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        if find_chromium(started) is None:
            pytest.skip(HOW_TO_GET_CHROMIUM)
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(executable_path=find_chromium(playwright), args=UNPAINTED) as chromium:
        yield chromium


@pytest.fixture
def new_table(browser, server):
    """Makes a tab in a fresh profile: `new_table(url=…, size=…, **options of Playwright's new_context)`.

    By default nothing moves and no service worker runs, which keeps tests quick. With `is_impatient`, the page is told
    the true time of each press.
    """
    contexts, watchdogs = [], []

    def make(url=server.url, size=(1024, 768), is_impatient=False, database_url=None, **options):
        defaults = {"reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **(defaults | options))
        context.set_default_timeout(PATIENCE_MS)
        if not is_impatient:
            context.add_init_script(UNHURRIED)
        contexts.append(context)
        watchdogs.append(Watchdog(context, url))
        return Table(context.new_page(), url, watchdogs[-1], database_url)

    yield make
    for context in contexts:
        context.close()
    assert [fault for watchdog in watchdogs for fault in watchdog.faults] == []


@pytest.fixture
def table(new_table, server):
    return new_table(database_url=server.database_url)


@pytest.fixture(params=["firefox", "webkit"])
def window(request, server, tmp_path):
    """Runs a test in each of the other two engines."""
    with open_window(request.param, server.url, tmp_path) as opened:
        yield opened


@pytest.fixture
def webkit(server, tmp_path):
    with open_window("webkit", server.url, tmp_path) as opened:
        yield opened
