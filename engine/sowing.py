"""The three families of sowing. Each sows from a pit and returns the place of the last seed."""

from engine.hand import Hand
from engine.steps import LapLimit

MAX_LAPS = 1000


def single_lap(hand: Hand, pit: int) -> int:
    """After one lap the sowing is over."""
    return hand.lap(pit)


def single_lap_past_origin(hand: Hand, pit: int) -> int:
    """One lap, which leaves the pit it came from empty."""
    return hand.lap(pit, skip_origin=True)


def single_lap_leaving_one(hand: Hand, pit: int) -> int:
    """One lap, with a seed left behind. A lone seed steps on instead."""
    return hand.lap(pit, leave=1 if hand.places[pit] > 1 else 0)


def multiple_laps(hand: Hand, pit: int) -> int:
    """Lift the pit that the last seed fell in, unless it was empty."""
    last = hand.lap(pit)
    while not hand.in_store(last) and hand.places[last] > 1:
        last = hand.lap(last)
    return last


def pussa_kanawa(hand: Hand, pit: int) -> int:
    """Lift the pit after the one that the last seed fell in, unless it is empty."""
    for _ in range(MAX_LAPS):
        last = hand.lap(pit)
        pit = hand.after[last]
        if not hand.liftable(pit):
            return last
    hand.steps.append(LapLimit())
    return last
