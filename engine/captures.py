"""Ways to capture. Each is handed the place of the last seed sown."""

from engine.hand import Hand
from engine.steps import CaptureRule, Spared


def nothing(hand: Hand, last: int) -> None:
    """Seeds are won only by sowing them into the store."""


def opposite(hand: Hand, last: int) -> None:
    """A seed that ends in an empty pit of one's own takes the seeds opposite, if there are any."""
    if _alone_at_home(hand, last) and hand.places[hand.before.opposite(last)]:
        opposite_always(hand, last)


def opposite_always(hand: Hand, last: int) -> None:
    """As `opposite`, but the seed is won even with nothing opposite."""
    if _alone_at_home(hand, last):
        hand.capture(last, CaptureRule.OPPOSITE)
        if hand.places[facing := hand.before.opposite(last)]:
            hand.capture(facing, CaptureRule.OPPOSITE)


def twos_and_threes(hand: Hand, last: int) -> None:
    """Take the run of 2s and 3s that ends at the last seed, unless it is all the opponent has."""
    row = hand.before.row(hand.side.other)
    run = []
    while last in row and hand.places[last] in (2, 3):
        run.append(last)
        last -= 1
    if run and not any(hand.places[pit] for pit in row if pit not in run):
        hand.steps.append(Spared())
        return
    for pit in run:
        hand.capture(pit, CaptureRule.TWOS_AND_THREES)


def even(hand: Hand, last: int) -> None:
    """A seed that makes an even number in an opponent's pit takes that pit."""
    seeds = hand.places[last]
    if last in hand.before.row(hand.side.other) and seeds and seeds % 2 == 0:
        hand.capture(last, CaptureRule.EVEN)


def even_or_tuzdyk(hand: Hand, last: int) -> None:
    """As `even`, and a seed that makes three there wins the pit itself, where that is allowed."""
    board = hand.before
    if last in board.row(hand.side.other) and hand.places[last] == 3 and board.may_claim(last):
        hand.claim(last)
    else:
        even(hand, last)


def even_or_opposite(hand: Hand, last: int) -> None:
    """`even` in the opponent's row, and `opposite` in one's own."""
    even(hand, last)
    opposite(hand, last)


def beyond_the_gap(hand: Hand, last: int) -> None:
    """Eat the pit beyond one empty pit, and again for as long as the pattern goes on."""
    while not hand.liftable(gap := hand.after[last]) and hand.liftable(last := hand.after[gap]):
        hand.capture(last, CaptureRule.EATING)


def beyond_any_gap(hand: Hand, last: int) -> None:
    """As `beyond_the_gap`, but looking past any number of empty pits."""
    while not hand.liftable(last := hand.after[last]) and any(map(hand.liftable, hand.after)):
        while not hand.liftable(last):
            last = hand.after[last]
        hand.capture(last, CaptureRule.EATING)


def _alone_at_home(hand: Hand, last: int) -> bool:
    return last in hand.before.row(hand.side) and hand.places[last] == 1
