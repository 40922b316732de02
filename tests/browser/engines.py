"""Real Firefox and WebKit, driven by Selenium. Chromium's tests use Playwright."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_S = 60
_AIMING_S = 0.7
"""Sooner after the last press, the page may take a press for the second of a double tap, or its target be moving."""
_PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
)
_NOTE_ERRORS = """
const note = (text) => sessionStorage.setItem("errors", `${sessionStorage.getItem("errors") ?? ""}${text}\\n`);
addEventListener("error", ({ message }) => note(message));
addEventListener("unhandledrejection", ({ reason }) => note(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
"""
_FIND = """
const [selector, name] = arguments;
const scope = name === null ? document : ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document);
const nameOf = (element) => (element.getAttribute("aria-label") ?? element.innerText).trim();
return [...scope.querySelectorAll(selector)].find(
  (element) => element.getClientRects().length && (name === null || new RegExp(`^(${name})`).test(nameOf(element))),
);
"""
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}
# MiniBrowser's toolbar would keep the window from being as narrow as a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; font-size: 1px; }"


class Window:
    """One window on the page. Each method waits for what it needs, and `driver` is Selenium's own."""

    def __init__(self, driver, url):
        self.driver = driver
        self.url = url

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what):
        return WebDriverWait(self.driver, PATIENCE_S, 0.1, _PASSING).until(lambda _: condition(), f"No {what}.")

    def visit(self, path="/"):
        self.driver.get(self.url + path)
        self.run(_NOTE_ERRORS)
        return self

    def reload(self):
        # `driver.refresh()` would bypass the service worker.
        self.run("window.isOld = true; location.reload()")
        self.until(lambda: self.run("return !window.isOld && document.readyState === 'complete'"), "reload")
        self.run(_NOTE_ERRORS)
        return self

    def resize(self, width, height):
        """Of the page, not of the window around it."""
        if self.driver.name == "firefox":
            viewport = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)
        else:
            frame_width, frame_height = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
            self.driver.set_window_size(width + frame_width, height + frame_height)
        return self

    def find(self, selector, name=None):
        """The first that is displayed. `name` is a pattern for the start of its name, sought in the top dialog."""
        return self.until(lambda: self.run(_FIND, selector, name), f"{selector} {name or ''}")

    def click(self, selector, name=None):
        def clicked():
            if element := self.run(_FIND, selector, name):
                element.click()
            return element

        self.find(selector, name)
        time.sleep(_AIMING_S)
        self.until(clicked, f"{selector} {name or ''} to click")

    def press(self, name):
        self.click("button:enabled:not([aria-disabled=true])", name)

    def wait_for_phase(self, phase):
        self.find(f'main[data-phase="{phase}"]:not([aria-busy=true])')
        self.until(lambda: self.run("return !document.getAnimations().some((a) => a.playState === 'running')"), "rest")

    def cards(self):
        self.find("[data-hand] [data-card]")
        return self.run("return [...document.querySelectorAll('[data-hand] [data-card]')].map((c) => c.dataset.card)")

    def errors(self):
        return self.run("return sessionStorage.getItem('errors')")


def _program(name, how):
    return shutil.which(name) or pytest.skip(f"{name} is missing: {how}")


@contextmanager
def firefox(_folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox", "`apt install firefox-esr`")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("javascript.options.wasm_optimizingjit", False)  # It would cost more than it saves.
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_program("geckodriver", "conda-forge has it"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _announcing(*command):
    """Runs a daemon that prints its address once it is ready."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
        try:
            yield daemon.stdout.readline().strip()
        finally:
            daemon.terminate()


@contextmanager
def webkit(folder):
    how = "see the packages in .ci/run"
    driver_path, screen, bus = (_program(name, how) for name in ("WebKitWebDriver", "Xvfb", "dbus-daemon"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
    with ExitStack() as stack:
        display = stack.enter_context(_announcing(screen, "-displayfd", "1", "-screen", "0", "1600x1300x24"))
        env = os.environ | {
            "DISPLAY": f":{display}",
            "DBUS_SESSION_BUS_ADDRESS": stack.enter_context(_announcing(bus, "--session", "--print-address")),
            "NO_AT_BRIDGE": "1",
            # Imitating a GPU, and optimising all of Python's WebAssembly, would each cost more than the test itself.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            "JSC_useOMGJIT": "false",
            **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
        }
        yield stack.enter_context(webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_path, env=env)))


@contextmanager
def open_window(engine, url, folder):
    """A fresh profile. An error in the page fails the test."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with {"firefox": firefox, "webkit": webkit}[engine](folder) as driver:
        window = Window(driver, url).resize(1024, 768)
        try:
            yield window
        except TimeoutException as error:
            error.add_note(f"The page shows: {window.run('return document.body.innerText')}\nErrors: {window.errors()}")
            raise
        assert window.errors() is None, window.errors()
