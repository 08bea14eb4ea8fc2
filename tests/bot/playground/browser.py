"""The playground in a child process, and headless Chromium on its page."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
READY = "() => window.simcordPreview?.ready"
ROOT = Path(__file__).parents[3]


class Playground:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list")

    def view_as(self, name):
        with self._action():
            self.page.select_option("#viewer-picker", label=name)

    def slash(self, command):
        """Run a command that needs no options."""
        self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")
        self.page.get_by_role("option", name=re.compile(rf"{command}\b")).first.click()
        with self._action():
            self.page.locator("#send-message").click()

    def type(self, text):
        """Send a message, or a command typed whole with at least one option."""
        self.page.locator("#channel-composer-input").fill(text)
        with self._action():
            self.page.locator("#send-message").click()

    def open_menu(self, shown):
        """The newest menu that shows this placeholder or choice."""
        self.messages.locator(".select-trigger", has_text=shown).last.click()
        self.page.wait_for_function(READY)

    def choose(self, shown, option):
        self.open_menu(shown)
        with self._action():
            self.page.locator(".is-open .select-option", has_text=option).first.click()

    def press(self, label):
        """The newest button with this label."""
        with self._action():
            self.messages.get_by_role("button", name=label).last.click()

    def pictures(self):
        """How many pictures the page shows, once every one of them has loaded."""
        loaded = "() => [...document.querySelectorAll('figure img')].every(i => i.naturalWidth)"
        self.page.wait_for_function(loaded)
        return self.messages.locator("figure img").count()

    def screenshot(self, path):
        self.pictures()
        self.page.locator("#channel-timeline").evaluate("list => list.scrollTo(0, 1e9)")
        self.page.screenshot(path=path)

    @contextmanager
    def _action(self):
        with self.page.expect_response(lambda response: "/api/action" in response.url):
            yield
        self.page.wait_for_function(READY)


@contextmanager
def playground(width=1000, height=1000, flags=()):
    command = [sys.executable, "-m", "bot", "playground", "--no-browser", *flags]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        try:
            address = re.search(r"http://\S+", child.stdout.readline())[0]
            with sync_playwright() as driver:
                browser = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(address)
                page.wait_for_function(READY)
                yield Playground(page)
        finally:
            child.terminate()
    assert child.returncode == 0
