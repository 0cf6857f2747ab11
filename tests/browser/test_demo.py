"""A game in the demo, in a real browser at phone width. `make browser-test` runs it."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.demo import running_demo

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def page():
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    assert browser, "Install Chromium, and put it on PATH."
    with running_demo(sys.executable) as url, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser, args=QUIET)
        page = chromium.new_page(viewport={"width": 390, "height": 860})
        page.goto(url)
        yield page


def pause(page):
    """The page gives no sign of having taken a step in, and a tick of the demo is 250 ms."""
    page.wait_for_timeout(600)


def send(page, command, **options):
    page.get_by_role("textbox", name="Message").press_sequentially(f"/{command}")
    pause(page)
    page.keyboard.press("Enter")
    menu = page.get_by_role("listbox")
    for option, choice in options.items():
        if not menu.get_by_role("option", name=option).count():
            page.get_by_role("button", name=re.compile(r"\+\d+ ")).click()
        for name in (option, choice):
            menu.get_by_role("option", name=name).first.click()
        pause(page)
    page.get_by_role("button", name="Send", exact=True).click()
    pause(page)


def view_as(page, player):
    page.get_by_label("Viewing as").select_option(label=player)
    pause(page)


def test_two_players_finish_a_game_and_see_their_ratings(page):
    channel = page.get_by_role("log")
    send(page, "challenge", variant="Walak-pussa")
    view_as(page, "Bob")
    channel.get_by_role("button", name="Accept").click()
    expect(channel).to_contain_text("to move")

    while mover := re.search(r"(Alice|Bob) to move", channel.inner_text()):
        view_as(page, mover[1])
        before = channel.inner_text()
        channel.get_by_role("button", name=re.compile(" · "), disabled=False).first.click()
        expect(channel).not_to_have_text(before, use_inner_text=True)
        pause(page)
        board = channel.get_by_role("img", name=re.compile("Mancala board"))
        expect(board).to_have_js_property("naturalWidth", 780)

    send(page, "leaderboard", variant="Walak-pussa")
    expect(channel).to_contain_text(re.compile(r"leaderboard.*\d{4}\?.*\d{4}\?", re.DOTALL))


def test_a_clock_counts_down_in_real_time(page):
    channel = page.get_by_role("log")
    send(page, "challenge", clock="1 minute")
    page.wait_for_timeout(5000)
    view_as(page, "Bob")
    channel.get_by_role("button", name="Accept").click()
    for seconds in (r"5\d", r"4\d"):
        expect(channel).to_contain_text(
            re.compile(f"runs out in {seconds} seconds"), timeout=20_000
        )
