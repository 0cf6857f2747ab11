"""The demo in a real browser, as wide as a phone."""

import re
import shutil
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.demo import running_demo

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def open_phone(height=860):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    assert browser, "Install Chromium, and put it on PATH."
    with running_demo(sys.executable) as url, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser, args=QUIET)
        page = chromium.new_page(viewport={"width": 390, "height": height})
        page.goto(url)
        yield Phone(page)


class Phone:
    def __init__(self, page):
        self.page, self.channel = page, page.get_by_role("log")

    def pause(self):
        """The page gives no sign of having taken a step in, and a tick of the demo is 250 ms."""
        self.page.wait_for_timeout(600)

    def view_as(self, player):
        self.page.get_by_label("Viewing as").select_option(label=player)
        self.pause()

    def send(self, command, **options):
        """An option is picked from its list. Given in a list, it is typed instead."""
        page, menu = self.page, self.page.get_by_role("listbox")
        page.get_by_role("textbox", name="Message").press_sequentially(f"/{command}")
        self.pause()
        page.keyboard.press("Enter")
        for option, value in options.items():
            if not menu.get_by_role("option", name=option).count():
                page.get_by_role("button", name=re.compile(r"\+\d+ ")).click()
            menu.get_by_role("option", name=option).first.click()
            if isinstance(value, list):
                page.keyboard.type(*value)
            else:
                menu.get_by_role("option", name=value).first.click()
            self.pause()
        page.get_by_role("button", name="Send", exact=True).click()
        self.pause()

    def press(self, label):
        """Press the lowest button of that name, and wait for the channel to change."""
        before = self.channel.inner_text()
        self.channel.get_by_role("button", name=label, disabled=False).last.click()
        expect(self.channel).not_to_have_text(before, use_inner_text=True, timeout=20_000)
        self.pause()

    def pick(self, menu, option):
        """Open the lowest menu with that placeholder, and pick an option or a person."""
        self.channel.get_by_role("combobox", name=menu).last.click()
        self.pause()
        self.page.get_by_role("listbox").get_by_role("option", name=option).first.click()
        self.pause()

    def sow(self, pit):
        self.press(re.compile(f"{pit} · "))

    def shoot(self, path, words=""):
        """Save a picture of the lowest message with those words, once its animation has ended."""
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.activeElement.blur()")
        self.page.wait_for_timeout(8000)
        self.channel.get_by_role("article").filter(has_text=words).last.screenshot(path=path)
