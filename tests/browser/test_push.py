"""A message from the server, by way of the stand-in push service, to Chromium's service worker."""

import pytest

from tests.browser.chromium import HOW_TO_GET_CHROMIUM, UNPAINTED, find_whole_chromium
from tests.browser.stored import cached
from tests.support.client import ok
from tests.support.friends import Friend
from tests.support.push import PushService
from tests.support.server import Server, wait_until

pytestmark = pytest.mark.slow

MARKUP = "<img src=x>Gus"
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body, tag }) => ({ title, body, tag }))"
PRESS = """async () => {
  const [notification] = await registration.getNotifications();
  const press = new NotificationEvent("notificationclick", { notification });
  // Only the browser's own events may be waited on.
  press.waitUntil = () => {};
  dispatchEvent(press);
}"""


@pytest.fixture(scope="module")
def browser(playwright):
    path = find_whole_chromium(playwright) or pytest.skip(HOW_TO_GET_CHROMIUM)
    with playwright.chromium.launch(executable_path=path, args=UNPAINTED) as chromium:
        yield chromium


def deliver(table, data):
    devtools, registrations = table.page.context.new_cdp_session(table.page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: table.page.evaluate("true") and registrations, "the registration")
    message = {"origin": table.url, "registrationId": registrations[0]["registrationId"], "data": data}
    devtools.send("ServiceWorker.deliverPushMessage", message)


def test_a_delivered_message_shows_a_notification_that_opens_its_match(new_table, tmp_path):
    with PushService() as service, Server(f"sqlite:///{tmp_path}/game.sqlite3", env=service.settings) as server:
        table = cached(
            new_table(url=server.url, service_workers="allow", permissions=["notifications"]).open_numbered()
        )
        table.watchdog.requests_may_fail = True
        hana, gus, inbox = Friend(server.url, table.token), Friend(server.url, name=MARKUP), service.inbox()
        ok(hana.send(ok(gus.accept(hana.invite()["invite"])), "resign"))
        hana.http.put("/players/me/push", json=inbox.subscription)
        offer = ok(gus.offer())
        [(_, data)] = wait_until(lambda: inbox.received, "the message")

        deliver(table, data.decode())
        [worker] = table.page.context.service_workers
        [shown] = wait_until(lambda: worker.evaluate(SHOWN), "the notification", timeout=20)
        assert (shown["title"], shown["tag"]) == (f"\u2068{MARKUP}\u2069 asks for a match", offer["id"])
        worker.evaluate(PRESS)
        table.page.wait_for_url(f"{server.url}/#/friend/{offer['id']}")
        table.button("Decline").wait_for()
