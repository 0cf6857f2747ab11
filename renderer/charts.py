"""Line charts. Like boards, they hold only digits and shapes."""

import math
from collections.abc import Collection, Sequence
from functools import cache
from itertools import count, pairwise

from PIL import Image, ImageDraw

from engine import Side
from renderer.layout import Point
from renderer.palette import (
    CREAM,
    GOLD,
    HOLLOW,
    PALETTE,
    RAIL,
    RED,
    SIDE_COLOURS,
    TRANSPARENT,
    Colour,
    mix,
    nearest,
)
from renderer.png import encode_png
from renderer.sides import emblem
from renderer.sprite import Sketch, Sprite

_WIDTH, _HEIGHT = 960, 400
_LEFT, _TOP, _RIGHT, _BOTTOM = 124, 36, _WIDTH - 70, _HEIGHT - 70
_DIGIT_WIDTH = 21


def render_ratings(times: Sequence[int], ratings: Sequence[float]) -> bytes:
    """A rating over time, with the latest marked."""
    chart = _Chart(min(ratings), max(ratings), least_step=25, bottom=_HEIGHT - _TOP)
    span = times[-1] - times[0]
    # Half by time and half by game, so that the games of one evening do not pile up.
    shares = [
        (index / (len(times) - 1) + (at - times[0]) / span) / 2
        if span
        else index / (len(times) - 1)
        for index, at in enumerate(times)
    ]
    points = [chart.at(share, rating) for share, rating in zip(shares, ratings, strict=True)]
    for level in chart.levels:
        chart.rule(level, str(level))
    chart.draw.line(points, ink(GOLD), 6, "curve")
    chart.stamp(_dot(CREAM, 20), points[-1])
    return encode_png(chart.image)


def render_lead(
    leads: Sequence[int | None], proven: Sequence[bool], flagged: Collection[int]
) -> bytes:
    """South's lead after each move: solid where proven, dotted where estimated.

    A lead that is None leaves a gap.
    """
    reach = max(2, *(abs(lead or 0) for lead in leads))
    chart = _Chart(-reach, reach, least_step=1, bottom=_BOTTOM)
    last = max(1, len(leads) - 1)
    points = [chart.at(index / last, lead or 0) for index, lead in enumerate(leads)]
    level = chart.at(0, 0)[1]
    steps = [move for move, pair in enumerate(pairwise(leads)) if None not in pair]
    for side, edge, clip in ((Side.SOUTH, _TOP, min), (Side.NORTH, _BOTTOM, max)):
        shade = ink(mix(RAIL, SIDE_COLOURS[side], 0.45))
        for move in steps:
            area = [(x, clip(y, level)) for x, y in _with_crossings(points[move : move + 2], level)]
            chart.draw.polygon([(area[0][0], level), *area, (area[-1][0], level)], shade)
        chart.stamp(_emblem(side), (_RIGHT + 36, (edge + level) // 2))
    for lead in chart.levels:
        chart.rule(lead, str(abs(lead)))
    for move in range(0, last + 1, _round_step(last / 8, 1)):
        chart.number(str(move), (chart.at(move / last, 0)[0], _BOTTOM + 38))

    for move in steps:
        start, end = points[move : move + 2]
        if proven[move] and proven[move + 1]:
            chart.draw.line([start, end], ink(CREAM), 7)
        dots = max(1, round(math.dist(start, end) / 15))
        for dot in range(dots + 1):
            x, y = (round(a + (b - a) * dot / dots) for a, b in zip(start, end, strict=True))
            chart.stamp(_dot(CREAM, 7), (x, y))
    for move in flagged:
        chart.stamp(_dot(CREAM, 26), points[move])
        chart.stamp(_dot(RED, 19), points[move])
    return encode_png(chart.image)


class _Chart:
    def __init__(self, low: float, high: float, least_step: int, bottom: int) -> None:
        step = _round_step((high - low) / 4, least_step)
        first = math.floor(low / step) * step
        self.levels = range(first, max(math.ceil(high / step) * step, first + step) + 1, step)
        self.image = Image.new("P", (_WIDTH, _HEIGHT), TRANSPARENT)
        self.image.putpalette(PALETTE)
        self.draw = ImageDraw.Draw(self.image)
        self.draw.rounded_rectangle((0, 0, _WIDTH - 1, _HEIGHT - 1), 28, ink(RAIL))
        self._bottom = bottom

    def at(self, share: float, value: float) -> Point:
        height = (value - self.levels[0]) / (self.levels[-1] - self.levels[0])
        x, y = _LEFT + share * (_RIGHT - _LEFT), self._bottom - height * (self._bottom - _TOP)
        return round(x), round(y)

    def rule(self, value: int, label: str) -> None:
        y = self.at(0, value)[1]
        self.draw.line([(_LEFT, y), (_RIGHT, y)], ink(mix(HOLLOW, CREAM, 0.15)), 2)
        self.number(label, (_LEFT - 16 - len(label) * _DIGIT_WIDTH // 2, y))

    def number(self, digits: str, centre: Point) -> None:
        for index, digit in enumerate(digits):
            offset = (2 * index - len(digits) + 1) * _DIGIT_WIDTH // 2
            self.stamp(_digit(digit), (centre[0] + offset, centre[1]))

    def stamp(self, sprite: Sprite, centre: Point) -> None:
        self.image.paste(sprite.image, sprite.at(centre).box, sprite.mask)


def _round_step(rough: float, least: int) -> int:
    steps = (least * digit * 10**power for power in count() for digit in (1, 2, 4))
    return int(next(step for step in steps if step >= rough))


def _with_crossings(points: list[Point], level: int) -> list[Point]:
    """The same line, with a point wherever it crosses `level`."""
    line = points[:1]
    for (x0, y0), (x1, y1) in pairwise(points):
        if (y0 - level) * (y1 - level) < 0:
            line.append((round(x0 + (x1 - x0) * (level - y0) / (y1 - y0)), level))
        line.append((x1, y1))
    return line


@cache
def ink(colour: Colour) -> int:
    return nearest(Image.new("RGB", (1, 1), colour)).tobytes()[0]


@cache
def _digit(digit: str) -> Sprite:
    sketch = Sketch(_DIGIT_WIDTH + 5, 36)
    sketch.text(digit, 26, CREAM, widest=_DIGIT_WIDTH - 2)
    return sketch.finish(RAIL)


@cache
def _dot(colour: Colour, size: int) -> Sprite:
    sketch = Sketch(size + 3, size + 3)
    sketch.pill(size, size, colour)
    return sketch.finish(colour)


@cache
def _emblem(side: Side) -> Sprite:
    sketch = Sketch(56, 56)
    emblem(sketch, side, 16, (0, 0))
    return sketch.finish(RAIL)
