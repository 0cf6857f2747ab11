"""Take the manual's screenshots in the demo: `python -m docs.images.screens`."""

from pathlib import Path

from tests.browser.phone import open_phone

HERE = Path(__file__).parent


def player(phone):
    phone.send("help")
    phone.press("Play a friend")
    phone.pick("Pick a friend", "Bob")
    phone.shoot(HERE / "card.png")
    phone.press("Send the challenge")
    for pit in "CF":
        phone.sow(pit)
    phone.view_as("Bob")
    phone.shoot(HERE / "challenge.png")
    phone.press("Accept")
    phone.sow("d")
    phone.view_as("Alice")
    phone.sow("A")
    phone.view_as("Bob")
    phone.shoot(HERE / "phone.png", "to move")
    phone.press("Why?")
    phone.shoot(HERE / "why.png")
    phone.send("puzzle")
    phone.shoot(HERE / "puzzle.png")


def manager(phone):
    phone.send("server", channel="mancala", timezone=["Tokyo"])
    phone.shoot(HERE / "server.png", "Tokyo")
    phone.shoot(HERE / "panel.png", "Mancala club")


if __name__ == "__main__":
    with open_phone(height=1400) as opened:
        player(opened)
        manager(opened)
