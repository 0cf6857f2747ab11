"""A game in progress: immutable, so a move returns a new game."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rpds import HashTrieSet

from engine import rounds
from engine.errors import (
    Flaw,
    GameOverError,
    IllegalMoveError,
    MalformedMoveError,
    PositionError,
)
from engine.hand import Hand
from engine.notation import format_position, named_rules, parse_position
from engine.position import Position, Side
from engine.rules import Rules
from engine.steps import End, EndReason, ExtraMove, Move, NewRound, Pass
from engine.text import normalised, quoted
from engine.variants import every_rules, parse_rules

_NOTHING_SEEN: "HashTrieSet[Position]" = HashTrieSet()


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a draw; `reason` is None for a game that was set up already over."""

    winner: Side | None
    reason: EndReason | None


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    start: Position
    position: Position
    moves: str = ""
    last_move: Move | None = field(default=None, compare=False)
    outcome: Outcome | None = None
    # Earlier positions that could still return: those since a store last changed. A persistent
    # set shares them with the game before, where a frozenset would copy them all at each move.
    seen: "HashTrieSet[Position]" = field(default=_NOTHING_SEEN, compare=False)

    def __repr__(self) -> str:
        return f"<Game {self.named_notation()}>"

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def turn(self) -> Side | None:
        return self.position.turn

    def notation(self) -> str:
        return format_position(self.position)

    def named_notation(self) -> str:
        """The position with its game in front, so that it cannot be taken for another's."""
        return f"{self.rules} {self.notation()}"

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(map(self.position.letter, self.rules.legal_pits(self.position)))

    def history(self) -> Iterator["Game"]:
        """The game as it stood at the start and after each move."""
        game = _begin(self.rules, self.start)
        yield game
        for letter in self.moves:
            game = game.play(letter)
            yield game

    def rewind(self, number: int) -> "Game":
        """Return the game as it stood after its first `number` moves."""
        if number >= len(self.moves):
            return self
        return _begin(self.rules, self.start).play_all(self.moves[:number])

    def last_moves(self, count: int) -> list[Move]:
        """The last `count` moves, or as many as there have been."""
        # The history is played again from the start, which one move can do without.
        stages = [self] if count == 1 else deque(self.history(), maxlen=count)
        return [stage.last_move for stage in stages if stage.last_move]

    def play_all(self, moves: Iterable[str | int]) -> "Game":
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def play(self, move: str | int) -> "Game":
        """Sow the mover's pit with this letter, in either case, or number, if the game has them."""
        rules, before, side = self.rules, self.position, self.turn
        if side is None:
            raise GameOverError("The game is over, so no more moves can be played.")
        pit = self._legal_pit(move, side)

        hand = Hand(before, side, sows_store=rules.sows_store)
        last = rules.sowing(hand, pit)
        rules.capture(hand, last)
        next_side = side if hand.in_store(last) else side.other
        after = hand.position(next_side)

        scored = after.stores != before.stores
        repeats = not scored and (after == before or after in self.seen)
        can_move = bool(rules.legal_pits(after))
        reason = rules.ending(after, can_move) or (EndReason.REPETITION if repeats else None)
        outcome = None
        if reason:
            after, outcome = self._end_round(hand, next_side, reason)
        elif not can_move:
            hand.steps.append(Pass(next_side))
            after = replace(after, turn=next_side.other)
        elif next_side is side:
            hand.steps.append(ExtraMove())

        played = Move(before, pit, tuple(hand.steps))
        seen = _NOTHING_SEEN if scored or reason else self.seen.insert(before)
        return Game(rules, self.start, after, self.moves + played.letter, played, outcome, seen)

    def _legal_pit(self, move: str | int, side: Side) -> int:
        name = normalised(str(move)).upper()
        first = "1" if self.rules.numbered and name.isdecimal() else "A"
        index = ord(name) - ord(first) if len(name) == 1 else -1
        if not 0 <= index < self.rules.pits:
            raise MalformedMoveError(f"{quoted(str(move))} is not a pit. {self._way_out()}")
        pit = self.position.row(side)[index]
        if ban := self.rules.ban(self.position, pit):
            raise IllegalMoveError(
                f"Pit {self.rules.pit_name(pit)} cannot be played: {ban.value}. {self._way_out()}",
                self.position.letter(pit),
                ban,
            )
        return pit

    def _way_out(self) -> str:
        return f"Play one of {', '.join(map(self.rules.pit_name, self.legal_moves()))}."

    def _end_round(
        self, hand: Hand, next_side: Side, reason: EndReason
    ) -> tuple[Position, Outcome | None]:
        hand.steps.append(End(reason))
        hand.sweep(across=self.rules.sweeps_across)
        swept = hand.position(next_side)
        if swept.round < self.rules.rounds:
            if min(swept.stores) >= rounds.FEWEST_TO_GO_ON:
                fresh = rounds.lay_out(swept, self.rules.seeds)
                hand.steps.append(NewRound(swept.stores, fresh))
                return fresh, None
            reason = EndReason.TOO_FEW_SEEDS
        return Position(swept.pits, swept.stores, None), Outcome(_leader(swept), reason)


def new_game(rules: str = "kalah", position: str | None = None) -> Game:
    """Start a game of `rules`, from the usual start or from `position`."""
    parsed = parse_rules(rules)
    return _begin(parsed, parsed.start if position is None else parse_position(position, parsed))


def fitting_games(position: str | None, like: str = "") -> list[Game]:
    """Start each game that allows a position, with the plainest options that do.

    `like` keeps to one game, and to rules that only add to its options.
    """
    base = parse_rules(like) if like else None
    named = named_rules(position or "")
    candidates = [
        each
        for each in map(parse_rules, every_rules())
        if not base or (each.name == base.name and set(base.options) <= set(each.options))
    ]
    games: dict[str, Game] = {}
    errors: list[PositionError] = []
    for rules in [each for each in candidates if str(each) == named] or candidates:
        try:
            games.setdefault(rules.name, new_game(str(rules), position))
        except PositionError as error:
            errors.append(error)
    if not games:
        raise next((error for error in errors if error.flaw is not Flaw.WIDTH), errors[0])
    return list(games.values())


def _begin(rules: Rules, start: Position) -> Game:
    outcome = Outcome(_leader(start), None) if start.turn is None else None
    return Game(rules, start, start, outcome=outcome)


def _leader(position: Position) -> Side | None:
    south, north = position.stores
    if south == north:
        return None
    return Side.SOUTH if south > north else Side.NORTH
