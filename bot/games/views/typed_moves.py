"""What `/move` suggests, and how it asks which game is meant."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from bot.chat import text
from bot.chat.message import Button, Card, Note, button, in_rows
from bot.games.rules import variants
from bot.games.rules.typed_moves import Candidate
from bot.games.views import lists, position
from bot.i18n import _, ngettext
from storage.agenda import Subject
from storage.games import StoredGame

_MOST_BUTTONS, _LONGEST_LABEL = 25, 100
# A message holds 2,000 characters. The rest is for the first line and the last.
_ROOM_FOR_LINES = 1700


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A pit, with the game or challenge and the position in which it was suggested."""

    letter: str
    subject: Subject
    revision: int

    @property
    def value(self) -> str:
        return f"{self.letter}:{self.subject.kind}:{self.subject.id}:{self.revision}"

    @classmethod
    def read(cls, value: str) -> Self | None:
        parts = re.fullmatch(r"([A-Za-z]):(game|challenge):([0-9]{1,18}):([0-9]{1,18})", value)
        if not parts:
            return None
        subject = Subject("game" if parts[2] == "game" else "challenge", int(parts[3]))
        return cls(parts[1], subject, int(parts[4]))


def suggestions(candidate: Candidate) -> dict[str, Suggestion]:
    """Return the pits that can be sown, each under its label.

    A label names its game and its move, because a client may send it in place of the value.
    """
    if not (state := candidate.state):
        return {}
    where = text.dotted(
        _title(candidate),
        # Translators: A noun: the number of the next move.
        _("move {n}", n=len(state.moves) + 1),
        _summary(candidate, text.bare_name),
    )
    return {
        text.dotted(position.pit_label(state.position, pit, state.rules), where)[:_LONGEST_LABEL]: (
            Suggestion(state.position.letter(pit), candidate.subject, candidate.revision)
        )
        for pit in state.rules.legal_pits(state.position)
    }


def is_label(typed: str) -> bool:
    return "·" in typed


def which(candidates: Sequence[Candidate], user_id: int, pit: str) -> Card:
    """Ask which game is meant, with a button for each that the pit fits. The rest say why not."""
    buttons: list[Button] = []
    lines: list[str] = []
    for each in sorted(candidates, key=lambda each: not each.letter_for(pit)):
        letter = each.letter_for(pit)
        line = text.dotted(_title(each), _summary(each)) if letter else _unfit(each, user_id)
        if len(lines) == _MOST_BUTTONS or len(text.lines(*lines, line)) > _ROOM_FOR_LINES:
            break
        lines.append(line)
        if letter:
            buttons.append(_answer(each, letter))
    if more := len(candidates) - len(lines):
        lines.append(
            # Translators: {n} counts games that are not listed.
            ngettext(
                "There is {n} more. Name a game with the `game` option.",
                "There are {n} more. Name a game with the `game` option.",
                more,
            )
        )
    heading = (
        _("Which game? Press one, or name it with the `game` option.")
        if buttons
        else _("That pit can't be sown in any of your games just now, so nothing was played.")
    )
    return Card([*in_rows(buttons, 5)], alert=Note(text.lines(heading, *lines)))


def _answer(candidate: Candidate, letter: str) -> Button:
    assert candidate.state
    pit, number = variants.pit_name(candidate.state.rules, letter), candidate.row.id
    if isinstance(candidate.row, StoredGame):
        # Translators: A button. {game} is the game's number. {pit} is a pit's name, such as "C"
        # or "#7".
        label, action = _("Sow {pit} in game {game}", pit=pit, game=number), "move"
    else:
        label, action = _("Sow {pit} in challenge {n}", pit=pit, n=number), "first_move"
    return button(label, action, number, candidate.revision, letter)


def _unfit(candidate: Candidate, user_id: int) -> str:
    row = candidate.row
    if state := candidate.state:
        legal = text.listing(variants.pit_name(state.rules, each) for each in state.legal_moves())
        # Translators: {legal} lists pits, such as "A, C, F".
        why = _("you can play {legal}", legal=legal)
    elif not candidate.in_reach:
        # Translators: The game is in another server or chat.
        why = _("played elsewhere")
    elif isinstance(row, StoredGame):
        why = lists.standing(row, user_id)
    else:
        why = _("waiting for an answer") if row.challenger_id == user_id else _("for you to answer")
    link = text.labelled(_title(candidate), text.link(candidate.message))
    return text.small(text.dotted(link, _summary(candidate), why))


def _title(candidate: Candidate) -> str:
    if isinstance(candidate.row, StoredGame):
        return _("Game {game}", game=candidate.row.id)
    # Translators: A noun, with the challenge's number.
    return _("Challenge {n}", n=candidate.row.id)


def _summary(
    candidate: Candidate, name: Callable[[Mapping[int, str], int], str] = text.name
) -> str:
    variant = variants.variant_name(candidate.row.rules.partition(":")[0])
    if candidate.opponent_id is None:
        return text.dotted(variant, _("waiting for anyone"))
    player = name(candidate.names, candidate.opponent_id)
    # Translators: Such as "Oware against Ann".
    return _("{variant} against {player}", variant=variant, player=player)
