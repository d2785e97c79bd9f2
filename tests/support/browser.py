"""The demo in a real browser, at a phone's width."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-gpu"]


class Phone:
    def __init__(self, page):
        self.page = page
        self.chat = page.locator("#channel-message-list")

    def become(self, name):
        self.wait_until_ready()
        self.page.locator("#viewer-picker").select_option(label=name)
        self.wait_until_ready()

    def wait_until_ready(self):
        for _ in range(1200):
            if self.page.evaluate("window.simcordPreview?.ready"):
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError("The demo's page did not become ready.")

    def send(self, command, first_option=""):
        box = self.page.locator("#channel-composer-input")
        box.click()
        self.page.keyboard.type(f"/{command}")
        self.page.get_by_role("option").filter(has_text=re.compile(f"/{command}")).first.click()
        self.page.keyboard.type(first_option)
        self.page.locator("#send-message").click()

    def press(self, label):
        self.chat.get_by_role("button", name=label, exact=True).last.click()

    def choose(self, placeholder, label, within=None):
        (within or self.chat).get_by_role("combobox", name=placeholder).last.click()
        self.page.get_by_role("option", name=label).last.click()

    def submit(self, **choices):
        form = self.page.get_by_role("dialog").last
        for placeholder, label in choices.items():
            self.choose(placeholder, label, form)
        form.get_by_role("button", name="Submit").click()

    def height_of(self, text):
        """Of the newest message that holds some text."""
        self.sees(text)
        return self.chat.locator("[data-message-id]").filter(has_text=text).last.bounding_box()["height"]

    def sees(self, text):
        expect(self.chat).to_contain_text(text, timeout=60_000)


@contextmanager
def demo_on_a_phone(*arguments, command=(sys.executable, "-m", "bot")):
    with subprocess.Popen([*command, "demo", *arguments], stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
                page = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=2)
                page.goto(address)
                yield Phone(page)
        finally:
            demo.terminate()
    assert demo.returncode == 0
