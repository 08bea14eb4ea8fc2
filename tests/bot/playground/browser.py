"""The playground in a child process, and headless Chromium on its page.

with chromium() as browser, playground() as address:
    alice = Tab(browser, address, "Alice", width=390)
    alice.type("/blob practice")
    alice.go("Alice vs")
    alice.press("Walk Forward")
    alice.sees("turn 2")
    alice.screenshot("turn.png")
"""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
ROOT = Path(__file__).parents[3]
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@contextmanager
def chromium():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, "--disable-gpu"])


@contextmanager
def playground(*flags):
    """Yields the page's address."""
    command = [sys.executable, "-m", "bot", "playground", "--no-browser", *flags]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield re.search(r"http://\S+", child.stdout.readline())[0]
        finally:
            child.terminate()
    assert child.returncode == 0


class Tab:
    def __init__(self, browser, address, viewer="Alice", width=1440, height=900):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.log = self.page.get_by_role("log")
        self.box = self.page.get_by_label("Message", exact=True)
        self.page.goto(f"{address}#viewer={viewer}")
        self._loaded()

    def view_as(self, name):
        self.page.get_by_label("Viewing as").select_option(label=name)
        self._loaded()

    def go(self, place):
        """Open the first place whose name holds these words. Threads come newest first."""
        places = self.page.get_by_label("Place", exact=True)
        places.select_option(places.locator("option", has_text=place).first.get_attribute("value"))
        self._loaded()

    def type(self, text, file=None):
        """Send a message or a whole command."""
        if file:
            self.page.locator("#files").set_input_files(file)
        self.box.fill(text)
        with self._answered():
            self.box.press("Enter")

    def press(self, label):
        """Press the newest button with this label."""
        with self._answered():
            self.log.get_by_role("button", name=label, exact=True).last.click()

    def choose(self, placeholder, option):
        """Pick from the newest menu with this placeholder."""
        menu = self.log.get_by_label(placeholder).last
        value = menu.locator("option:not([value=''])", has_text=option).first.get_attribute("value")
        with self._answered():
            menu.select_option(value)

    def submit(self, fields):
        """Fill in the open form's text boxes, by their labels, and send it."""
        form = self.page.get_by_role("dialog")
        for label, text in fields.items():
            form.get_by_label(label).fill(text)
        with self._answered():
            form.get_by_role("button", name="Submit").click()

    def menu(self, words, item):
        """Use the menu of the newest message that holds these words."""
        message = self.log.locator(".message", has_text=words).last
        message.get_by_label("More", exact=True).click()
        message.locator(".more").get_by_role("button", name=item).click()

    def sees(self, words):
        expect(self.log).to_contain_text(words)

    def screenshot(self, path):
        self.page.wait_for_function("() => [...document.images].every(image => image.complete)")
        self.page.screenshot(path=path)

    def _loaded(self):
        expect(self.log).to_have_attribute("aria-busy", "false")

    def _answered(self):
        return self.page.expect_response(
            lambda r: r.url.endswith("/act") and r.request.post_data_json["do"] != "suggest"
        )
