"""What the engine finds wrong with a move, a position or a record, in the player's language."""

from typing import Any

from bot.chat import text
from bot.games.rules import moves
from bot.i18n import N_, _
from engine import VARIANTS
from engine.errors import Flaw
from engine.remarks import Cause, Remark

_LONGEST_QUOTE = 40


FLAWS = {
    Flaw.SHAPE: N_(
        "Write a position as South's pits, North's pits, the stores and who moves: "
        "`4,4,0,5,5,5/4,4,4,4,4,4 1-0 s`."
    ),
    Flaw.WIDTH: N_("The rows don't have that game's number of pits."),
    Flaw.TOO_MANY_SEEDS: N_("A position holds at most 200 seeds."),
    Flaw.WRONG_TOTAL: N_("A game of several rounds must have all its seeds, and no more."),
    Flaw.ROUNDS: N_("That round, or closed and marked pits, need a game of more rounds."),
    Flaw.UNSWEPT: N_("A finished position has empty pits. End it with `s` or `n` for who moves."),
    Flaw.ENDED: N_("Under that game's rules, this side would not get to move there."),
    Flaw.OTHER_GAME: N_("That position names another game. Leave the `variant` option out."),
    Flaw.TUZDYK: N_(
        "Only Togyzkumalak has tuzdyks (`t`): one in a row at most, never in pit 9, "
        "and not the same pit in both rows."
    ),
}

CAUSES = {
    Cause.TOO_LARGE: N_("A record is at most {kilobytes} kB, and this file is larger."),
    # Translators: {moves} is always a round number of thousands.
    Cause.TOO_MANY_MOVES: N_(
        "A game may have at most {moves} moves. Start it from a later position."
    ),
    Cause.NOT_TEXT: N_("This is not a text file. Save the record as plain text."),
    Cause.NOT_A_RECORD: N_(
        "This is not a game record. A record has moves, such as `1.C 2.F` or `1. 76 98`."
    ),
    Cause.EMPTY: N_("The file holds no game. Export or save it again."),
    Cause.SEVERAL_GAMES: N_("A second game begins here. Attach several games as a `record`."),
    # Translators: {games} is how many games the file has, in digits.
    Cause.NO_SUCH_GAME: N_("There is no game {number}: the file holds {games}."),
    Cause.BAD_TAG: N_('{text} is not a tag like `[Name "value"]`.'),
    Cause.REPEATED_TAG: N_("{text} repeats an earlier tag. Keep one."),
    Cause.CONFLICTING_TAGS: N_("{text} disagrees with {other}. Keep one."),
    Cause.NO_RULES: N_("The record does not name its game. Send it again with a `variant`."),
    # Translators: {text} is a quotation from the file, as in all these messages. {known} lists
    # games.
    Cause.BAD_RULES: N_("{text} names a game or an option that I don't know. I know {known}."),
    # Translators: {flaw} is a whole sentence that says why.
    Cause.BAD_POSITION: N_("The game cannot start from {text}. {flaw}"),
    # Translators: {text} is a bracket, in quotation marks.
    Cause.UNCLOSED: N_("This {text} is never closed. Close it, or take it out."),
    Cause.STRAY_BRACKET: N_("This {text} closes nothing. Take it out."),
    Cause.EARLY_SIDE_LINE: N_(
        "A side line in (parentheses) must follow a move. Put comments in {{braces}}."
    ),
    Cause.UNCLEAR_SEMICOLON: N_(
        "{text} could be a comment or more moves. Put a comment in {{braces}}, or take out the `;`."
    ),
    Cause.NOT_A_MOVE: N_("Move {move}, {text}, is not a pit. Put comments in {{braces}}."),
    Cause.STRAY_NUMBER: N_(
        "{text} is not the next move's number. Write all pits as letters, or all as numbers."
    ),
    # Translators: {south} and {north} are ranges of numbers.
    Cause.NO_SUCH_NUMBER: N_(
        "Move {move}, {text}, is not a pit. South's are {south}, and North's {north}."
    ),
    Cause.WRONG_SIDE: N_(
        "Move {move}, {text}, is the other side's pit. Check the game and the earlier moves."
    ),
    # Translators: {move} is a number, {text} a quotation, {ban} a whole sentence, and {legal} a
    # list of pits.
    Cause.ILLEGAL_MOVE: N_("Move {move}, {text}, can't be played. {ban} The choice was {legal}."),
    Cause.NOT_A_PAIR: N_(
        "{text} is not a move. Write the pit played and the pit of the last seed, each 1 to {pits}."
    ),
    # Translators: {played} is the move as it should be written, such as 76.
    Cause.WRONG_LANDING: N_(
        "The record says {text}, but that pit plays {played}. Check this move and earlier ones."
    ),
    # Translators: {total} is a number of seeds, in digits.
    Cause.WRONG_TOTAL: N_(
        "The record says {text}, but the store then holds {total}. Check it and the moves before."
    ),
    Cause.NO_TUZDYK: N_(
        "{text} marks a tuzdyk, but the move wins none. Check this move and earlier ones."
    ),
    Cause.AFTER_RESULT: N_("{text} comes after the result. Begin each game with its own tags."),
    Cause.BAD_RESULT: N_(
        "{text} is not a result. Write `1-0`, `0-1`, `1/2-1/2`, `*` or the final seeds."
    ),
    Cause.TWO_RESULTS: N_("The record gives two results, {other} and {text}. Keep one."),
    Cause.WRONG_RESULT: N_(
        "The moves end in {result}, but the record says {text}. Correct the result or the moves."
    ),
    # Translators: {move} is a move's number, and {unread} a count.
    Cause.PAST_THE_END: N_(
        "Under our rules the game ends at move {move}. Moves left unread: {unread}."
    ),
    Cause.OTHER_RESULT: N_(
        "The record says {text}, but where our rules end the game it is {result}."
    ),
    # Translators: Case is upper or lower case. {letter} is a pit.
    Cause.OTHER_CASE: N_(
        "Move {move}, {text}, has the other side's case, and was read as {letter}."
    ),
    # Translators: {move} is a move's number, and {seeds} a number of seeds, in digits.
    Cause.OTHER_CAPTURE: N_("The record says {text} for move {move}, but it captures {seeds}."),
    Cause.ODD_NUMBER: N_(
        "The move number {text} is out of step. A move may be missing or repeated."
    ),
    # Translators: {south} and {north} are ranges of numbers.
    Cause.NUMBERING: N_("The pits were taken to be {south} for South and {north} for North."),
    Cause.CUT_SHORT: N_(
        "The record says {text}, but its moves stop before the end. It may be cut short."
    ),
    Cause.GUESSED_LETTERS: N_(
        "The letters in {text} are a guess. If they are wrong, save the file as UTF-8."
    ),
    Cause.UNUSED_POSITION: N_("{text} was not used. To start there, name the tag `Position`."),
}


def tell(remark: Remark) -> str:
    details: dict[str, Any] = dict(remark.details)
    if "ban" in details:
        details |= {"ban": _(moves.BANS[details["ban"]]), "legal": text.listing(details["legal"])}
    if "flaw" in details:
        details["flaw"] = _(FLAWS[details["flaw"]])
    # Translators: Use your language's quotation marks.
    quoted = _("“{text}”", text=as_typed(remark.text))
    said = _(CAUSES[remark.cause], text=quoted, known=text.listing(VARIANTS), **details)
    if not remark.line:
        return said
    # Translators: A place in a file. {said} is a whole sentence.
    return _(
        "Line {line}, column {column}: {said}", line=remark.line, column=remark.column, said=said
    )


def as_typed(piece: str) -> str:
    """Cut a piece of someone's file short, and escape it for a message."""
    return text.escape(piece if len(piece) <= _LONGEST_QUOTE else piece[: _LONGEST_QUOTE - 1] + "…")
