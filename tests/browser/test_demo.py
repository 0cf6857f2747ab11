"""A game in the demo, in a real browser at phone width. `make browser-test` runs it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import open_phone


@pytest.fixture
def phone():
    with open_phone() as opened:
        yield opened


def test_two_players_finish_a_game_and_are_on_the_leaderboard(phone):
    channel = phone.channel
    phone.send("challenge", variant="Walak-pussa")
    phone.view_as("Bob")
    phone.press("Accept")

    while mover := re.search(r"(Alice|Bob) to move", channel.inner_text()):
        phone.view_as(mover[1])
        phone.press(re.compile(" · "))
        board = channel.get_by_role("img", name=re.compile("Mancala board"))
        expect(board).to_have_js_property("naturalWidth", 780)

    phone.send("leaderboard", variant="Walak-pussa")
    expect(channel).to_contain_text(re.compile(r"leaderboard.*(Alice.*Bob|Bob.*Alice)", re.DOTALL))


def test_a_clock_counts_down_in_real_time(phone):
    phone.send("challenge", clock="1 minute")
    phone.page.wait_for_timeout(5000)
    phone.view_as("Bob")
    phone.press("Accept")
    for seconds in (r"5\d", r"4\d"):
        expect(phone.channel).to_contain_text(re.compile(f"in {seconds} seconds"), timeout=20_000)
