"""Why one move is better than another: a difference that shows when both lines are played."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, groupby

from engine.game import Game
from engine.steps import Capture, ExtraMove, Move, NewRound, NewTuzdyk, Step, Sweep

# A reason looks no further ahead than this many turns for each player.
MOST_TURNS = 5
# What happens within this many is plain enough to be told before anything else.
_SOON = 3
# A line of this many moves holds those turns, and from the middle of a game usually its end.
LINE_LENGTH = 50
# A reason must account for this part of the cost.
_REAL_PART = 1 / 3
_FEWEST_SEEDS = 2
# A turn of Congkak can go thousands of ways. Past this many moves we claim nothing about it.
_MOST_TRIED = 300


class Kind(Enum):
    TUZDYK = auto()
    CAPTURE = auto()
    EXTRA_MOVE = auto()
    # Seeds that reach a store in any way, over one turn or several.
    SEEDS = auto()
    # Seeds that are sown into the opponent's row, and stay on that side.
    GIFT = auto()
    # Seeds that are still on the board when the game ends, and go to a store then.
    LEFT_OVER = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    """Something that the worse move gives the opponent, or else misses for its own player."""

    kind: Kind
    is_given: bool
    # The letters of each turn that the reason rests on, beginning with the mover's.
    worse: tuple[str, ...]
    better: tuple[str, ...]
    # The seeds that are won in the line where it happens, and in the other line.
    more: int = 0
    fewer: int = 0
    turns: int = 1


class _Line:
    """A line of play cut into turns. The mover has the even ones, and the opponent the odd."""

    def __init__(self, start: Game, letters: str) -> None:
        stages: list[Game] = []
        for stage in accumulate(letters, Game.play, initial=start):
            # A new round empties the stores, so nothing can be compared across it.
            if stages and _last(stage).all(NewRound):
                break
            stages.append(stage)
        self.start, self.end = start, stages[-1]
        self.turns = [list(turn) for _side, turn in groupby(stages[1:], lambda g: _last(g).side)]
        if self.turns and self.end.turn is _last(self.end).side:
            self.turns.pop()

    def reaches(self, count: int) -> bool:
        return len(self.turns) >= count or self.end.is_over

    def after(self, count: int) -> Game:
        return self.turns[:count][-1][-1]

    def letters(self, count: int) -> tuple[str, ...]:
        return tuple("".join(stage.moves[-1] for stage in turn) for turn in self.turns[:count])

    def turn(self, number: int) -> list[Game]:
        return self.turns[number] if number < len(self.turns) else []

    def won(self, count: int, *, by_opponent: bool) -> int:
        assert self.start.turn is not None
        side = self.start.turn.other if by_opponent else self.start.turn
        return self.after(count).position.stores[side] - self.start.position.stores[side]

    def lead(self, count: int) -> int:
        return self.won(count, by_opponent=False) - self.won(count, by_opponent=True)

    def added(self, count: int) -> int:
        """Count how many more seeds the opponent's row holds after so many turns."""
        assert self.start.turn is not None
        side = self.start.turn.other
        return self.after(count).position.seeds_in_row(side) - self.start.position.seeds_in_row(
            side
        )

    def left_over(self, *, for_opponent: bool) -> int:
        """Count the seeds that one player takes from the board when the line ends the game."""
        assert self.start.turn is not None
        side = self.start.turn.other if for_opponent else self.start.turn
        return sum(step.seeds for step in _last(self.end).all(Sweep) if step.side is side)

    def wins_tuzdyk(self, *, by_opponent: bool) -> bool:
        return any(_has(turn, NewTuzdyk) for turn in self.turns[by_opponent : 2 * _SOON : 2])


def reason(game: Game, worse: str, better: str, cost: int) -> Reason | None:
    """Find the plainest difference between two lines that explains a real part of `cost`.

    Each line begins with its move and goes on with good play. None means that no short reason does.
    """
    bad, good = _Line(game, worse), _Line(game, better)
    if not (cost > 0 and bad.turns and good.turns):
        return None
    return next(_reasons(bad, good, cost * _REAL_PART), None)


def _reasons(bad: _Line, good: _Line, needed: float) -> Iterator[Reason]:
    yield from _tuzdyks(bad, good)
    for turns in range(1, MOST_TURNS + 1):
        if bad.reaches(2 * turns) and good.reaches(2 * turns):
            yield from _winnings(bad, good, turns, needed)
            if turns == _SOON:
                yield from _gifts(bad, good, needed)
    if bad.end.is_over and good.end.is_over:
        yield from _largest_first(_left_over(bad, good, needed), max(needed, _FEWEST_SEEDS))


def _winnings(bad: _Line, good: _Line, turns: int, needed: float) -> Iterator[Reason]:
    # Seeds that are paid for at once, or won back on the next turn, explain nothing.
    count = 2 * turns
    next_count = count + 2 if bad.reaches(count + 2) and good.reaches(count + 2) else count
    gain, lasting = (good.lead(each) - bad.lead(each) for each in (count, next_count))
    if gain < needed or lasting <= 0:
        return
    enough = max(needed, _FEWEST_SEEDS)
    if turns == 1:
        yield from _largest_first(_captures(bad, good), enough)
        yield from _largest_first(_extra_moves(bad, good), needed)
    yield from _largest_first(_seeds(bad, good, turns), enough)


def _gifts(bad: _Line, good: _Line, needed: float) -> Iterator[Reason]:
    """Find seeds that are handed over for good, in a game where a row's seeds go to its owner."""
    more, fewer = bad.added(1), max(good.added(1), 0)
    held = [line.added(2 * _SOON) + line.won(2 * _SOON, by_opponent=True) for line in (bad, good)]
    is_real = min(more - fewer, held[0] - held[1]) >= max(needed, _FEWEST_SEEDS)
    if is_real and not bad.start.rules.sweeps_across:
        yield Reason(Kind.GIFT, True, bad.letters(1), good.letters(1), more, fewer)


def _left_over(bad: _Line, good: _Line, needed: float) -> Iterator[Reason]:
    """Compare who takes the seeds left at the end, if the better line really ends better."""
    if good.lead(len(good.turns)) - bad.lead(len(bad.turns)) < needed:
        return
    for is_given, lines in ((True, (bad, good)), (False, (good, bad))):
        more, fewer = (line.left_over(for_opponent=is_given) for line in lines)
        worse, better = (line.letters(len(line.turns)) for line in (bad, good))
        yield Reason(Kind.LEFT_OVER, is_given, worse, better, more, fewer)


def _largest_first(reasons: Iterator[Reason], enough: float) -> list[Reason]:
    large = (each for each in reasons if each.more - each.fewer >= enough)
    return sorted(large, key=lambda each: each.fewer - each.more)


def _tuzdyks(bad: _Line, good: _Line) -> Iterator[Reason]:
    """Find a tuzdyk that only one line has. It pays all game, so it needs no count of seeds."""
    if _has(bad.turn(1), NewTuzdyk) and not good.wins_tuzdyk(by_opponent=True):
        replies = _replies(good)
        if replies is not None and not any(_has(each, NewTuzdyk) for each in replies):
            yield Reason(Kind.TUZDYK, True, bad.letters(2), good.letters(1))
    if _has(good.turn(0), NewTuzdyk) and not bad.wins_tuzdyk(by_opponent=False):
        yield Reason(Kind.TUZDYK, False, bad.letters(1), good.letters(1))


def _captures(bad: _Line, good: _Line) -> Iterator[Reason]:
    if (given := _captured(bad.turn(1))) and (replies := _replies(good)) is not None:
        most = max(map(_captured, replies), default=0)
        yield Reason(Kind.CAPTURE, True, bad.letters(2), good.letters(1), given, most)
    more, fewer = _captured(good.turn(0)), _captured(bad.turn(0))
    yield Reason(Kind.CAPTURE, False, bad.letters(1), good.letters(1), more, fewer)


def _extra_moves(bad: _Line, good: _Line) -> Iterator[Reason]:
    if _has(bad.turn(1)[:1], ExtraMove):
        replies = _replies(good)
        if replies is not None and not any(_has(each[:1], ExtraMove) for each in replies):
            more, fewer = (line.won(2, by_opponent=True) for line in (bad, good))
            yield Reason(Kind.EXTRA_MOVE, True, bad.letters(2), good.letters(1), more, fewer)
    if _has(good.turn(0)[:1], ExtraMove) and not _has(bad.turn(0)[:1], ExtraMove):
        more, fewer = (line.won(1, by_opponent=False) for line in (good, bad))
        yield Reason(Kind.EXTRA_MOVE, False, bad.letters(1), good.letters(1), more, fewer)


def _seeds(bad: _Line, good: _Line, turns: int) -> Iterator[Reason]:
    for is_given, lines in ((True, (bad, good)), (False, (good, bad))):
        count = 2 * turns if is_given else 2 * turns - 1
        more, fewer = (line.won(count, by_opponent=is_given) for line in lines)
        if is_given and turns == 1 and _could_win(good) > fewer:
            # A prize that the opponent merely passes over is no difference between the moves.
            continue
        worse, better = bad.letters(count), good.letters(count)
        yield Reason(Kind.SEEDS, is_given, worse, better, more, fewer, turns)


def _could_win(line: _Line) -> float:
    """Find the most that the opponent's store could gain by the end of their first turn."""
    assert line.start.turn is not None
    side, replies = line.start.turn.other, _replies(line)
    if replies is None:
        return math.inf
    stores = (turn[-1].position.stores[side] for turn in replies)
    return max(stores, default=0) - line.start.position.stores[side]


def _replies(line: _Line) -> list[list[Game]] | None:
    """List every turn that the opponent could answer with, or None if there are too many."""
    start = line.after(1)
    begun = [[start.play(pit)] for pit in start.legal_moves()]
    whole: list[list[Game]] = []
    for _ in range(_MOST_TRIED):
        if not begun:
            return whole
        turn = begun.pop()
        if turn[-1].turn is start.turn:
            begun += [[*turn, turn[-1].play(pit)] for pit in turn[-1].legal_moves()]
        else:
            whole.append(turn)
    return None


def _last(game: Game) -> Move:
    assert game.last_move
    return game.last_move


def _has(turn: list[Game], kind: type[Step]) -> bool:
    return any(_last(stage).all(kind) for stage in turn)


def _captured(turn: list[Game]) -> int:
    return sum(step.seeds for stage in turn for step in _last(stage).all(Capture))
