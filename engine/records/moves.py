"""Playing a record's main line, written as letters, squares, numbered pits or pairs of digits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

from engine.errors import IllegalMoveError
from engine.game import Game
from engine.position import Side
from engine.records import pairs
from engine.records.numbers import check_move_numbers, without_false_squares
from engine.records.tokens import PITS, Kind, Token
from engine.remarks import Cause, Remark
from engine.rules import Rules

# Real games of Togyzkumalak, which are the longest, reach about 270 moves.
MAX_MOVES = 2000


def play_line(game: Game, line: list[Token], notes: list[Remark]) -> tuple[Game, Token | None]:
    """Play a line from a game's start. Return the game, and the result that closes the line."""
    rules, width = game.rules, game.rules.pits
    line = list(_without_asides(line, rules))
    numbered = pairs.in_digits(line) if rules.numbered else not any(t.kind in PITS for t in line)
    line, result = _without_result(line, rules, numbered)
    if not numbered:
        line = without_false_squares(line, game.turn)
    else:
        line = pairs.with_labels(line) if rules.numbered else list(_single_numbers(line))
    has_pairs = any(map(pairs.is_pair, line))
    mixed_case = len({token.value.isupper() for token in line if token.kind is Kind.LETTER}) > 1
    move_kinds = (Kind.NUMBERS,) if numbered else PITS
    if excess := [token for token in line if token.kind in move_kinds][MAX_MOVES:]:
        raise excess[0].refusal(Cause.TOO_MANY_MOVES, moves=MAX_MOVES)

    written: list[Token] = []
    before = game
    for token in line:
        move = len(written) + 1
        if token.kind in move_kinds:
            written.append(token)
            if numbered and rules.numbered:
                pit = pairs.pit_index(token, width, has_pairs)
                letter = (ascii_lowercase if game.turn else ascii_uppercase)[pit]
            else:
                letter = _letter(token, width, move)
            if game.is_over:
                continue
            before = game
            game = _play(game, token, letter, move)
            if rules.numbered:
                pairs.check_landing(token, game)
            if mixed_case and letter != game.moves[-1]:
                notes.append(token.remark(Cause.OTHER_CASE, move=move, letter=game.moves[-1]))
        elif token.kind in (Kind.TOTAL, Kind.TUZDYK) and written and rules.numbered:
            if len(written) == len(game.moves) > 0:
                pairs.check_mark(token, game)
        elif token.kind is Kind.CAPTURE and written:
            notes += _check_capture(token, before, game, len(written))
        elif token.kind not in (Kind.LABEL, Kind.NUMBERS) and not (
            token.kind is Kind.GLYPH and written
        ):
            raise token.refusal(Cause.NOT_A_MOVE, move=move)

    notes += check_move_numbers(line, move_kinds, game.start == game.rules.start)
    if numbered and written and not (rules.sows_store or rules.numbered):
        # Where stores are not sown, some writers give them no number.
        notes.append(written[0].remark(Cause.NUMBERING, **_numbering(width)))
    if unread := written[len(game.moves) :]:
        notes.append(unread[0].remark(Cause.PAST_THE_END, move=len(game.moves), unread=len(unread)))
    return game, result


def _without_asides(line: list[Token], rules: Rules) -> Iterator[Token]:
    """Only the game shows whether `; bad idea` could be moves, or `(10)` is a side line."""
    no_pits = set(ascii_lowercase[rules.pits :])
    for token in line:
        if token.kind is Kind.SEMICOLON:
            if no_pits.isdisjoint(re.sub(r"\{[^{}]*\}", "", token.value).lower()):
                raise token.refusal(Cause.UNCLEAR_SEMICOLON)
        elif token.kind is not Kind.TOTAL or rules.numbered:
            yield token


def _without_result(
    line: list[Token], rules: Rules, numbered: bool
) -> tuple[list[Token], Token | None]:
    for index, token in enumerate(line):
        is_last = index == len(line) - 1
        score = token.kind is Kind.NUMBERS and token.value.count("-") == 1
        if score and numbered:
            # 3-6 is a move and its extra move, where 25-23 cannot be.
            score = is_last and max(map(int, token.value.split("-"))) > 2 * rules.pits + 1
            # Straight after a move number, 65-87 is meant as two moves.
            score &= not (rules.numbered and line[index - 1].kind is Kind.LABEL)
        if score or token.kind is Kind.RESULT:
            if not is_last:
                raise line[index + 1].refusal(Cause.AFTER_RESULT)
            return line[:index], token
    return line, None


def _single_numbers(line: list[Token]) -> Iterator[Token]:
    for token in line:
        if token.kind is not Kind.NUMBERS:
            yield token
            continue
        for part in re.finditer(r"\d+", token.value):
            text = token.text[part.start() : part.end()]
            yield replace(token, text=text, value=part[0], column=token.column + part.start())


def _letter(token: Token, width: int, move: int) -> str:
    """The pit that a token names, in lower case if it is North's."""
    south, north = ascii_uppercase[:width], ascii_lowercase[:width]
    if token.kind is Kind.NUMBERS:
        letters = dict(enumerate(south, 1)) | dict(enumerate(north, width + 2))
        if int(token.value) not in letters:
            raise token.refusal(Cause.NO_SUCH_NUMBER, move=move, **_numbering(width))
        return letters[int(token.value)]
    file = north.find(token.value[0].lower())
    if file < 0:
        raise token.refusal(Cause.NOT_A_MOVE, move=move)
    if token.kind is Kind.LETTER:
        return token.value
    return south[file] if token.value[1] == "1" else north[-1 - file]


def _numbering(width: int) -> dict[str, str]:
    return {"south": f"1–{width}", "north": f"{width + 2}–{2 * width + 1}"}


def _play(game: Game, token: Token, letter: str, move: int) -> Game:
    # A letter is the mover's in either case, but a square or a number has a side of its own.
    if token.kind is not Kind.LETTER and letter.isupper() != (game.turn is Side.SOUTH):
        raise token.refusal(Cause.WRONG_SIDE, move=move)
    try:
        return game.play(letter)
    except IllegalMoveError as error:
        legal = tuple(map(game.rules.pit_name, game.legal_moves()))
        raise token.refusal(
            Cause.ILLEGAL_MOVE, move=move, error=error, ban=error.ban, legal=legal
        ) from error


def _check_capture(token: Token, before: Game, after: Game, move: int) -> Iterator[Remark]:
    # Writers differ on whether a sweep counts, or a seed sown into the store.
    if after.is_over or after.rules.sows_store or after.rules.rounds > 1:
        return
    seeds = sum(after.position.stores) - sum(before.position.stores)
    if seeds != int(token.value):
        yield token.remark(Cause.OTHER_CAPTURE, move=move, seeds=seeds)
