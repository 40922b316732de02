"""A player outlasts the browser's script storage, and a key can be taken back."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.stored import notice
from tests.support.friends import Friend

pytestmark = pytest.mark.slow

NO_SCRIPTS = "/licenses.txt"
CLEAR_SCRIPT_STORAGE = """async () => {
  localStorage.clear();
  sessionStorage.clear();
  await new Promise((done) => { indexedDB.deleteDatabase("gin-rummy").onsuccess = done; });
  for (const worker of await navigator.serviceWorker.getRegistrations()) await worker.unregister();
  for (const name of await caches.keys()) await caches.delete(name);
  return document.cookie;
}"""
READ_TOKEN = """async () => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("gin-rummy"));
  const record = await done(database.transaction("records").objectStore("records").get("player"));
  database.close();
  return JSON.parse(record.text).value.tokens[0];
}"""
ASK_FOR_THE_KEY = """async (url) => {
  const ask = (headers) => fetch(url, { method: "POST", body: "{}", credentials: "include", headers })
    .then((reply) => reply.text(), () => "refused");
  const attempts = [{}, { "Content-Type": "application/json", "Gin-Rummy-Client": "2" }].map(ask);
  return [document.cookie, ...await Promise.all(attempts)];
}"""


def join_a_friend(server, token):
    Friend(server.url, name="Gus").accept(Friend(server.url, token).invite()["invite"])


def test_with_script_storage_cleared_the_player_is_back_unasked(table, server):
    table.open_numbered().draw()
    join_a_friend(server, table.token)
    assert table.visit(NO_SCRIPTS).page.evaluate(CLEAR_SCRIPT_STORAGE) == ""

    expect(table.visit().way("Match 7 against Careful")).to_be_visible()
    table.way("Go to the table").click()
    table.wait_for_phase("draw")


def test_in_the_other_engines_too(window, server):
    def call(script):
        return window.driver.execute_async_script(f"({script})().then(arguments[0])")

    window.visit("/?match=7&opponent=careful").wait_for_phase("draw")
    join_a_friend(server, call(READ_TOKEN))
    # Unlike a page that is left for another, one that is replaced isn't kept alive with its database open.
    window.run("location.replace(arguments[0])", NO_SCRIPTS)
    window.until(lambda: window.run("return !document.querySelector('main')"), "page with no scripts")
    assert call(CLEAR_SCRIPT_STORAGE) == ""

    window.visit().find("button", "Match 7 against Careful")
    window.press("Go to the table")
    window.wait_for_phase("draw")


@contextmanager
def another_site():
    """A page on another port, which notes the cookies that it is sent."""
    cookies = []

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers["Cookie"])
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port, cookies
        site.shutdown()


def test_a_page_on_another_port_or_host_gains_nothing_from_the_cookie(table, server):
    table.open_numbered().draw()
    [cookie] = table.page.context.cookies()
    assert (cookie["value"], cookie["httpOnly"], cookie["sameSite"]) == (table.token, True, "Strict")

    with another_site() as (port, cookies_sent):
        for host in ("127.0.0.1", "localhost"):
            page = table.page.context.new_page()
            page.goto(f"http://{host}:{port}/")
            assert table.token not in str(page.evaluate(ASK_FOR_THE_KEY, f"{server.url}/api/v1/browser/key"))
    assert set(cookies_sent) == {None}
    table.watchdog.faults.clear()  # The other site's refusals.


def test_a_recovery_link_opens_the_player_at_another_address_and_the_lost_device_is_signed_out(new_table, server):
    old = new_table().open_numbered(8, "learner")
    old.watchdog.requests_may_fail = True
    old.fast_forward()
    notice(old, "recovery").get_by_role("button", name="Get the link").click()
    code = old.page.locator(".link-code strong").inner_text().replace("\n", "")

    new = new_table(url=server.url.replace("127.0.0.1", "localhost")).link(code)
    expect(new.visit("/#/games").page.locator("[data-match]")).to_contain_text("Match 8")
    expect(new.visit().your_player().locator(".you-device")).to_have_count(2)
    new.button("Sign out the others").click()
    new.button("Sign out").click()
    expect(new.panel("you").locator(".you-device")).to_have_count(1)

    expect(old.page.locator("main.lobby")).to_be_attached()
    expect(old.visit("/#/games").page.locator("main")).to_contain_text("No matches yet")


def test_a_new_device_takes_a_recovery_code_from_the_first_screen(table, new_table):
    code = table.open_numbered(8, "learner").api("POST", "/players/me/recovery-code")["code"]
    new = new_table().visit()
    new.button("Get my games back").click()
    new.page.get_by_label("The code").fill(code)
    new.button("Link").click()
    new.button("Yes, link").click()
    new.button("See your matches").click()
    expect(new.page.locator("[data-match]")).to_contain_text("Match 8")


def test_an_erased_player_is_cleared_from_a_linked_device_and_its_cookie(table, new_table):
    table.open_numbered().draw()
    other = new_table().link(table.api("POST", "/players/me/link-codes")["code"])
    table.watchdog.requests_may_fail = other.watchdog.requests_may_fail = True
    other.visit().way("Match 7").click()
    other.wait_for_cards()

    table.your_player()
    table.button("Erase my matches and records").click()
    table.button("Erase").click()
    expect(notice(other, "signed_out")).to_be_visible()
    expect(other.page.locator("main.lobby")).to_be_visible()
    other.page.reload()
    other.page.get_by_role("radio", name="Learner").wait_for()
    assert other.page.context.cookies() == []
