"""Whatever the readers are given, they read or refuse it in time that grows with its length."""

import random
import time
from contextlib import suppress

import pytest

from engine import PositionError, RecordError, RulesError, new_game
from engine.game import fitting_games
from engine.records import list_games, read_record
from engine.variants import parse_rules

KALAH, OWARE = '[Rules "kalah"]\n', '[Rules "oware"]\n'
# Marks of two classes, in the order that normalisation has to turn round.
MARKS = "\u0301\u0316"
GROWTH = 32


def as_record(text):
    with suppress(RecordError):
        list_games(text)
    with suppress(RecordError):
        read_record(text, 1)


def as_file(text):
    with suppress(RecordError):
        read_record(text.encode(), 1)


def as_position(text):
    with suppress(PositionError):
        new_game("oware", text)
    with suppress(PositionError):
        fitting_games(text)


def as_rules(text):
    parse_rules.cache_clear()
    with suppress(RulesError):
        new_game(text)


def cpu_seconds(read, text, times=1):
    began = time.process_time()
    for _ in range(times):
        read(text)
    return (time.process_time() - began) / times


def assert_linear(read, small, large):
    """Quadratic work takes GROWTH times its share. We allow four, and a coarse clock's tick."""
    allowed = 0.0
    # Windows' clock ticks every 16 ms, so there one short reading seems to take no time.
    for times in (1, GROWTH, GROWTH):
        allowed = max(allowed, 4 * GROWTH * cpu_seconds(read, small, times) + 0.05)
        if (took := cpu_seconds(read, large)) < allowed:
            return
    pytest.fail(f"{read.__name__} took {took:.2f} s, not {allowed:.2f} s, on {large[:60]!r}")


def assert_linear_in_repeats(read, head, unit, tail, length):
    count = length // len(unit) // GROWTH
    read(head + unit + tail)  # so that no import is timed
    assert_linear(read, head + unit * count + tail, head + unit * count * GROWTH + tail)


@pytest.mark.parametrize(
    ("read", "head", "unit", "tail"),
    [
        (as_record, "[a “", '"]', ""),
        (as_record, "[a “", "” ]", "”]"),
        (as_file, '[a "b"c', '"]', ""),
        (as_record, '[Rules "a', MARKS, '"]'),
        (as_record, KALAH + '[Variant "a', MARKS, '"]'),
        (as_record, KALAH + '[Result "', "\u0f73", '"]'),
        (as_record, "", "1 76(10) 98X ", ""),
        (as_record, "76 (", " ", ""),
        (as_position, "position ", "moves ", ""),
        (as_rules, "kalah", MARKS, ""),
        (as_rules, "kalah", "\u0301ﾞ", ""),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_a_long_tag_is_not_scanned_again_and_again(read, head, unit, tail):
    assert_linear_in_repeats(read, head, unit, tail, 48_000)


_HEADS = ["", KALAH, KALAH + "C ", OWARE + "F;", "[a “", '[a "', '[Rules "', OWARE + '[FEN "']
_PIECES = [
    *'CFba120-+.,:;=/(){}[]"“”\\!?$%*xs \n①ﷺ',
    *(KALAH, MARKS, '"]', "” ]", '[a "b"]', "f1c2", "C2 ", "1-0", "4,", "4s,", "kalah", "seeds=4,"),
]


@pytest.mark.parametrize("seed", range(2))
def test_any_repeated_jumble_is_read_or_refused_in_linear_time(seed):
    rng = random.Random(seed)
    for _ in range(25):
        unit = "".join(rng.choices(_PIECES, k=rng.randint(1, 3)))
        head, tail = rng.choice(_HEADS), rng.choice(["", '"]', *_PIECES])
        assert_linear_in_repeats(rng.choice([as_record, as_file]), head, unit, tail, 8_000)
        for read in (as_position, as_rules):
            assert_linear_in_repeats(read, rng.choice(["", "kalah:"]), unit, tail, 32_000)


@pytest.mark.parametrize(
    "position",
    [
        "kalah:seeds=4 4,4,0,5,5,5/4,4,4,4,4,4 1-0 s",
        "0-0-3-1-2-5-1-0-4-2-0-2-14-14-N",
        "2S,1,2S,4S,1,S/2,3S,1S,2S,5S 14 14 N 31",
    ],
)
def test_a_position_swollen_anywhere_is_read_or_refused_in_linear_time(position):
    rng = random.Random(position)
    for _ in range(20):
        at, unit = rng.randrange(len(position)), rng.choice(_PIECES)
        head, tail = position[:at], position[at + rng.randrange(2) :]
        # The shorter is about the longest position that is looked at.
        for length in (256, 32_000):
            assert_linear_in_repeats(as_position, head, unit, tail, length)
