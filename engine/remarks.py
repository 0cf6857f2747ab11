"""What the reader of game records has to say: why it refused one, or what it noticed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from engine.text import quoted


class Cause(Enum):
    """Each value is the English sentence. Its fields, but for `text`, are in `Remark.details`."""

    # Refusals.
    TOO_LARGE = "A record is at most {kilobytes} kB, and this is larger."
    TOO_MANY_MOVES = "A game may have at most {moves} moves. Start it from a later position."
    NOT_TEXT = "This is not a text file. Save the record as plain text."
    NOT_A_RECORD = "This is not a game record. A record has moves, such as 1.C 2.F or 1. 76 98."
    EMPTY = "The file holds no game. Export or save it again."
    SEVERAL_GAMES = "A second game begins here. The file holds {games}: choose one by its number."
    NO_SUCH_GAME = "There is no game {number}: the file holds {games}."
    BAD_TAG = '{text} is not a tag like [Name "value"].'
    REPEATED_TAG = "{text} repeats an earlier tag. Keep one."
    CONFLICTING_TAGS = "{text} disagrees with {other}. Keep one."
    NO_RULES = 'The record names no rules. Begin it with a line like [Rules "kalah"].'
    BAD_RULES = "The record cannot start: {error}"
    BAD_POSITION = "The record cannot start from its position: {error}"
    UNCLOSED = "This {text} is never closed. Close it, or take it out."
    STRAY_BRACKET = "This {text} closes nothing. Take it out."
    EARLY_SIDE_LINE = "A side line in (parentheses) must follow a move. Put comments in {{braces}}."
    UNCLEAR_SEMICOLON = (
        "{text} could be a comment or more moves. Put a comment in {{braces}}, or take out the ';'."
    )
    NOT_A_MOVE = "Move {move}: {text} is not a pit. Put comments in {{braces}}."
    STRAY_NUMBER = (
        "{text} is not the next move's number. Write all pits as letters, or all as numbers."
    )
    NO_SUCH_NUMBER = "Move {move}: there is no pit {text}. South's are {south}, North's {north}."
    WRONG_SIDE = "Move {move}: {text} is the other side's pit. Check the rules and earlier moves."
    ILLEGAL_MOVE = "Move {move}: {error}"
    NOT_A_PAIR = (
        "{text} is not a move. Write the pit played and the pit of the last seed, each 1 to {pits}."
    )
    WRONG_LANDING = (
        "The record says {text}, but that pit plays {played}. Check this move and earlier ones."
    )
    WRONG_TOTAL = (
        "The record says {text}, but the store then holds {total}. Check it and the moves before."
    )
    NO_TUZDYK = "{text} marks a tuzdyk, but the move wins none. Check this move and earlier ones."
    AFTER_RESULT = "{text} comes after the result. Begin each game with its own tags."
    BAD_RESULT = "{text} is not a result. Write 1-0, 0-1, 1/2-1/2, * or the final seeds."
    TWO_RESULTS = "The record gives two results, {other} and {text}. Keep one."
    WRONG_RESULT = (
        "The moves end in {result}, but the record says {text}. Correct the result or the moves."
    )

    # Notes on a record that was read.
    PAST_THE_END = "Under our rules the game ends at move {move}. Moves left unread: {unread}."
    OTHER_RESULT = "The record says {text}, but where our rules end the game it is {result}."
    OTHER_CASE = "Move {move}: {text} has the other side's case, and was read as {letter}."
    OTHER_CAPTURE = "Move {move}: the record says {text}, but the move captures {seeds}."
    ODD_NUMBER = "The move number {text} is out of step. A move may be missing or repeated."
    NUMBERING = "The pits were taken to be {south} for South and {north} for North."
    CUT_SHORT = "The record says {text}, but its moves stop before the end. It may be cut short."
    GUESSED_LETTERS = (
        "The letters in {text} are a guess. If they are wrong, save the file as UTF-8."
    )
    UNUSED_POSITION = "{text} was not used. To start there, name the tag Position."


@dataclass(frozen=True, slots=True)
class Remark:
    """`text` is as the file has it. `line` and `column` count from 1; 0 means the whole file."""

    cause: Cause
    line: int = 0
    column: int = 0
    text: str = ""
    details: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        sentence = self.cause.value.format(text=quoted(self.text), **self.details)
        column = f", column {self.column}" if self.column > 1 else ""
        return f"Line {self.line}{column}: {sentence}" if self.line else sentence
