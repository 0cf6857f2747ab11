"""Seethaipandi. The buttons carry the whole state: the first pit and the laps so far."""

from functools import partial

from bot.chat import text
from bot.chat.message import Button, Card, Part, Picture, Row, Style, button
from bot.games.views import phrases, position
from bot.i18n import _, ngettext
from engine import Side
from engine.solitaire import START, Halt, Solitaire
from engine.sowing import MAX_LAPS
from renderer import render_solitaire, render_solitaire_move
from storage.people import BoardStyle


def invitation(style: BoardStyle) -> Card:
    def make(pit: int) -> Button:
        label = position.pit_label(START, pit)
        return button(label, "solitaire", pit, 0, 1, style=Style.primary)

    rows: list[Part] = []
    for side in reversed(Side):
        # Its picture has no coloured letters for the buttons to match.
        pits = position.pit_rows(START, side, True, make, style="text")
        rows += [text.small(phrases.side_name(side)), *pits]
    how = _(
        "A solitaire from Tamil Nadu. Sow a pit clockwise, then lift the pit after your last "
        "seed, and so on. An empty pit stops you. Can you find a start that brings every seed home?"
    )
    return Card([_title(), _board(Solitaire(), style), how, *rows])


def progress(solitaire: Solitaire, first: int, style: BoardStyle) -> Card:
    assert solitaire.next_pit is not None
    laps, upcoming = solitaire.laps, _pit(solitaire.next_pit)
    # Translators: A lap is one handful sown. {pit} is such as "South's C".
    so_far = ngettext("{n} lap from {pit}.", "{n} laps from {pit}.", laps, pit=_pit(first))
    state = {
        None: _("Next to lift: {pit}.", pit=upcoming),
        # Translators: {pit} is such as "South's C".
        Halt.EMPTY_PIT: _("{pit} is empty, so the sowing stops. Try another start.", pit=upcoming),
        Halt.HOME: "🏆 " + _("Every seed is home again!"),
    }
    onward: Row = [
        button(_("Next lap"), "solitaire", first, laps, 1, style=Style.primary),
        button(_("Run to the end"), "solitaire", first, laps, MAX_LAPS),
    ]
    again = button(_("Start again"), "solitaire_again")
    return Card(
        [
            _title(),
            _board(solitaire, style),
            text.sentences(so_far, state[solitaire.halt]),
            [again] if solitaire.halt else [*onward, again],
        ]
    )


def _pit(pit: int) -> str:
    return phrases.pits(START, [pit], [phrases.side_name(side) for side in Side])


def _title() -> str:
    return "### " + _("Seethaipandi")


def _board(solitaire: Solitaire, style: BoardStyle) -> Part:
    words = text.lines(
        *(
            # Translators: {side} is "South" or "North". {pits} lists its pits and their seeds.
            _(
                "{side}: {pits}.",
                side=phrases.side_name(side),
                pits=position.row_in_words(solitaire.position, side),
            )
            for side in Side
        )
    )
    if style == "text":
        return words
    moving = style == "animated" and solitaire.last_move
    motion = partial(render_solitaire_move, solitaire) if moving else None
    return Picture(words, partial(render_solitaire, solitaire), motion)
